#!/usr/bin/env bash
# Turns the inputs of action.yml into a call of `whyfail ci`.
set -euo pipefail

# The build gets the job's own environment, and nothing of the action's.
export -n WHYFAIL_{GITHUB_TOKEN,COMMAND,FROM,PROJECT,COMMENT,COMMENT_LABEL,BASELINE,FAIL_ON,REPORT,ARGS}

flags=(--project "$WHYFAIL_PROJECT" --comment-key "$WHYFAIL_COMMENT_LABEL")

# The workflow's author wrote these inputs as shell words, with quotes and globs, as in a `run` step.
add_words() {
  eval "flags+=($1
  )"
}

if [ "$WHYFAIL_COMMENT" = true ]; then flags+=(--comment); fi
if [ -n "$WHYFAIL_REPORT" ]; then flags+=(--format json --output "$WHYFAIL_REPORT"); fi

if [ -z "$WHYFAIL_BASELINE" ]; then
  flags+=(--fail-on "$WHYFAIL_FAIL_ON")
elif [ -e "$WHYFAIL_BASELINE" ]; then
  flags+=(--fail-on "$WHYFAIL_FAIL_ON" --baseline "$WHYFAIL_BASELINE")
else
  echo "::notice title=whyfail::There is no baseline yet, so every finding counts as new."
fi

add_words "$WHYFAIL_ARGS"
if [ -n "$WHYFAIL_FROM" ]; then add_words "--from $WHYFAIL_FROM"; fi
if [ -n "$WHYFAIL_COMMAND" ]; then add_words "-- $WHYFAIL_COMMAND"; fi

# whyfail keeps this variable from the programs that it starts.
WHYFAIL_GITHUB_TOKEN=$WHYFAIL_GITHUB_TOKEN exec node "$GITHUB_ACTION_PATH/dist/whyfail.cjs" ci "${flags[@]}"

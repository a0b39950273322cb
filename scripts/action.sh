#!/usr/bin/env bash
# Turns the inputs of action.yml into a call of `whyfail ci`.
# The comment's key is in WHYFAIL_COMMENT_LABEL because whyfail would redact the value of a variable named ..._KEY.
set -euo pipefail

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

exec node "$GITHUB_ACTION_PATH/dist/whyfail.cjs" ci "${flags[@]}"

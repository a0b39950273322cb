name: whyfail
description: Runs or reads a build, and shows on the pull request what failed, where, why, and how to reproduce it.

inputs:
  command:
    description: The build's command, such as `./mvnw verify`. Without it, whyfail reads what an earlier step left.
    default: ""
  from:
    description: Saved JSON reports to publish instead, such as `reports/*.json`.
    default: ""
  project:
    description: The project's folder.
    default: "."
  comment:
    description: "`true` keeps one comment on the pull request current."
    default: "false"
  comment-key:
    description: Tells this comment from those of other jobs.
    default: default
  baseline:
    description: A saved JSON report of the base branch. While that file does not exist, every finding fails the step.
    default: ""
  fail-on:
    description: "`any` finding fails the step, or only a `new` one."
    default: any
  report:
    description: A file to save the JSON report in.
    default: ""
  args:
    description: More flags for `whyfail ci`.
    default: ""
  token:
    description: For reading the pull request and commenting. It is not passed on to the build's command.
    default: ${{ github.token }}

outputs:
  result:
    description: "`passed`, `failed` or `unknown`."
    value: ${{ steps.whyfail.outputs.result }}
  findings:
    description: The number of findings.
    value: ${{ steps.whyfail.outputs.findings }}
  new-findings:
    description: How many of them the baseline lacks; all of them without a baseline.
    value: ${{ steps.whyfail.outputs.new-findings }}
  flaky:
    description: The number of tests that failed and then passed.
    value: ${{ steps.whyfail.outputs.flaky }}

runs:
  using: composite
  steps:
    - name: Build whyfail
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f dist/whyfail.cjs ]; then
          node scripts/ci-build.js
        fi
    - name: Run whyfail
      id: whyfail
      shell: bash
      env:
        WHYFAIL_GITHUB_TOKEN: ${{ inputs.token }}
        WHYFAIL_COMMAND: ${{ inputs.command }}
        WHYFAIL_FROM: ${{ inputs.from }}
        WHYFAIL_PROJECT: ${{ inputs.project }}
        WHYFAIL_COMMENT: ${{ inputs.comment }}
        WHYFAIL_COMMENT_LABEL: ${{ inputs.comment-key }}
        WHYFAIL_BASELINE: ${{ inputs.baseline }}
        WHYFAIL_FAIL_ON: ${{ inputs.fail-on }}
        WHYFAIL_REPORT: ${{ inputs.report }}
        WHYFAIL_ARGS: ${{ inputs.args }}
      run: |
        exec bash "$GITHUB_ACTION_PATH/scripts/action.sh"

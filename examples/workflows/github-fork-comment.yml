name: Comment
on:
  workflow_run:
    workflows: [Build]
    types: [completed]

permissions:
  actions: read
  checks: read
  pull-requests: write

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-latest
    steps:
      # This job can write, so it never checks out or runs the pull request's code.
      - uses: actions/download-artifact@v5
        with:
          name: whyfail
          path: ${{ runner.temp }}/report
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: YOUR-ORG/whyfail@main
        # The build has failed already if there are findings.
        continue-on-error: true
        with:
          from: '"$RUNNER_TEMP/report/whyfail.json"'
          comment: true

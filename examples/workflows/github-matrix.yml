name: Test
on: pull_request

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        partition: [1, 2, 3]
    env:
      MIX_TEST_PARTITION: ${{ matrix.partition }}
    steps:
      - uses: actions/checkout@v5
      - uses: erlef/setup-beam@v1
        with:
          otp-version: "28"
          elixir-version: "1.19"
      - run: mix deps.get
      - uses: YOUR-ORG/whyfail@main
        with:
          command: mix test --partitions 3
          report: partition-${{ matrix.partition }}.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: whyfail-${{ matrix.partition }}
          path: partition-${{ matrix.partition }}.json

  report:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      checks: read
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: whyfail-*
          merge-multiple: true
      - uses: YOUR-ORG/whyfail@main
        with:
          # Named one by one, so that a job that saved no report is an error and not a pass.
          from: partition-{1,2,3}.json
          comment: true

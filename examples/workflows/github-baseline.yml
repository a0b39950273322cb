name: Build
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  checks: read
  pull-requests: write

env:
  # Maven must go on after a failed test: a build that skipped modules never passes.
  BUILD: ./mvnw -B verify -Dmaven.test.failure.ignore

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
          cache: maven

      - if: github.event_name == 'push'
        uses: YOUR-ORG/whyfail@main
        with:
          command: ${{ env.BUILD }}
          report: baseline.json
      - if: github.event_name == 'push' && !cancelled()
        uses: actions/cache/save@v4
        with:
          path: baseline.json
          key: whyfail-${{ github.sha }}

      - if: github.event_name == 'pull_request'
        uses: actions/cache/restore@v4
        with:
          path: baseline.json
          key: whyfail-${{ github.event.pull_request.base.sha }}
          restore-keys: whyfail-
      - if: github.event_name == 'pull_request'
        uses: YOUR-ORG/whyfail@main
        with:
          command: ${{ env.BUILD }}
          baseline: baseline.json
          fail-on: new
          comment: true

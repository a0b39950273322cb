name: Build
on: pull_request

permissions:
  contents: read
  checks: read
  pull-requests: write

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
      - uses: YOUR-ORG/whyfail@main
        with:
          command: ./mvnw -B verify
          comment: true

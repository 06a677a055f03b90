name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: scripts/test
      - run: ./nsg demo
      - name: Package the jars and the command-line archive
        run: mvn --batch-mode --no-transfer-progress -Prelease -DskipTests -pl cli -am package

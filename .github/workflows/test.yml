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
      - name: Install Maven 3.10
        working-directory: ${{ runner.temp }}
        run: |
          mvn --batch-mode --quiet dependency:unpack -Dartifact=org.apache.maven:apache-maven:3.10.3:tar.gz:bin \
            -DoutputDirectory="$PWD"
          echo "$PWD/apache-maven-3.10.3/bin" >>"$GITHUB_PATH"
      - run: scripts/test
      - run: ./nsg demo
      - name: Package the jars and the command-line archive
        run: mvn --batch-mode --no-transfer-progress -Prelease -DskipTests -pl cli -am package

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: ci/test

  example-operator:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
      - id: crdtrim
        uses: ./
        with:
          paths: testdata/example-operator
      - if: ${{ !cancelled() && steps.crdtrim.outputs.sarif-file }}
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: ${{ steps.crdtrim.outputs.sarif-file }}

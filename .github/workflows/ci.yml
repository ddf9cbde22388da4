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
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      # The job is not root, so cargo xtask cannot install these itself.
      - run: sudo apt-get update -qq && sudo apt-get install -qq --yes webkit2gtk-driver xvfb
      - run: .ci/run

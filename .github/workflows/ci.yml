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
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      # The job is not root, so cargo xtask cannot install these itself.
      - run: sudo apt-get update -qq && sudo apt-get install -qq --yes webkit2gtk-driver xvfb
      - run: .ci/run

  package:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo package --workspace --exclude faultline-web --exclude faultline-testkit --exclude xtask

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    # .ci/run installs Debian's Chromium, Firefox and WebKit, as root. Ubuntu has Chromium only as a snap.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # A test builds the pocket edition of an earlier release.
      - uses: actions/setup-node@v6
        with:
          node-version: 24 # A test builds the pocket edition under this and under 22, and compares them.
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

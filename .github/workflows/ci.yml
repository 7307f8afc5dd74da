name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # The runner has Chrome, and Ubuntu's Chromium is a snap.
      TICKHOST_CHROMIUM: google-chrome
      TICKHOST_LONG: 1
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: .ci/run

  packages:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: scripts/package

  oldest-rust:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.90 --profile minimal
      - run: cargo +1.90 check --locked --workspace --no-default-features

  # Each game must reach the hashes that were committed from Linux.
  determinism:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: cargo test --locked -p tickhost-city -p tickhost-wilds -p tickhost-raid --test city --test wilds --test raid -- determinism

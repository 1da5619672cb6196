name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  everything:
    runs-on: ubuntu-24.04
    # The scripts install Debian's packages, as root.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v7
        with:
          # Cargo cannot install from a shallow clone, and .ci/released reads the last release.
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: rustup component add clippy rustfmt
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked -p faxsprite-cli -p faxsprite-files -p faxsprite -p faxsprite-capi

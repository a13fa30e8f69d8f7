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
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --component rustfmt --component clippy && rustup override set 1.95.0
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/samesay
            ~/.cargo/registry
          key: ${{ hashFiles('Cargo.lock') }}
      - run: bash .ci/run

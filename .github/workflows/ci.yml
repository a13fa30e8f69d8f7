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
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y python3-venv
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/samesay
            /usr/local/cargo/registry
          key: ${{ hashFiles('Cargo.lock') }}
      - run: bash .ci/run

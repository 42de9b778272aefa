# The Makefile's own targets, on hosted runners. It is linted by `make lint`, and has never run.
name: check

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: make demo
      - run: make test

  # The Makefile needs a POSIX shell, so Windows calls CMake and Cargo as it does.
  windows:
    strategy:
      fail-fast: false
      matrix:
        toolset: [v143, ClangCL]
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - run: cmake -S . -B build/c -T ${{ matrix.toolset }}
      - run: cmake --build build/c --config Release
      - run: cargo test --release --locked -p tercel -- --skip outside_

  everything:
    runs-on: ubuntu-24.04
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - uses: actions/setup-go@v5
        with: { go-version: "1.24" }
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 25 }
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$PWD"
      - run: rustup component add clippy rustfmt
      - run: .ci/run
      - run: make test-cross test-ct test-packaging

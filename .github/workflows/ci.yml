name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          # The API is compared with the last release.
          fetch-depth: 0
      - run: .ci/run

  test:
    strategy:
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: cargo test --locked

  archive:
    if: github.ref_type == 'tag'
    needs: [linux, test]
    # An archive built on an older system works with more versions of glibc.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/archive
      - uses: actions/upload-artifact@v4
        with:
          name: archive
          path: target/archive/*.tar.gz

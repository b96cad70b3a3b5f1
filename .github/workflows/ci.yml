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
      - uses: actions/checkout@v7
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
      - uses: actions/checkout@v7
      - run: cargo test --locked

  archive:
    if: github.ref_type == 'tag'
    # The oldest supported runner gives libraries that work with the most versions of glibc.
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: .ci/archive
      - uses: actions/upload-artifact@v7
        with:
          name: archive
          path: target/archive/*.tar.gz
          if-no-files-found: error

  wheel:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: .ci/wheel
        shell: bash
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: target/wheels/*.whl
          if-no-files-found: error

  release:
    needs: [linux, test, archive, wheel]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: target/files
          merge-multiple: true
      - run: .ci/release "$GITHUB_REF_NAME" target/files/*
        env:
          GH_TOKEN: ${{ github.token }}

name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # A new version of clippy could block a release. Only these jobs are pinned, and no user's build.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  linux:
    runs-on: ubuntu-24.04
    # Debian 12 with rustup. Its glibc gives a static program that starts in a judge's sandbox.
    container: rust:bookworm
    steps:
      - uses: actions/checkout@v7
        with:
          # The API is compared with the last release.
          fetch-depth: 0
      - run: git config --global safe.directory '*'
      - run: rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        if: github.ref_type == 'tag'
        with:
          name: linux
          path: |
            target/archive/*
            target/wheels/*
          if-no-files-found: error

  others:
    strategy:
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - run: rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
      - run: cargo test --locked
      - run: .ci/wheel
        if: github.ref_type == 'tag'
      - uses: actions/upload-artifact@v7
        if: github.ref_type == 'tag'
        with:
          name: ${{ matrix.os }}
          path: target/wheels/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, others]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: target/files
          merge-multiple: true
      - run: find target/files -type f -exec .ci/release "$GITHUB_REF_NAME" {} +
        env:
          GH_TOKEN: ${{ github.token }}

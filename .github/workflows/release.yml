name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/dist/kata.html

  command:
    strategy:
      matrix:
        include:
          # An older Linux, since a binary needs the C library that it was built with, or a later one.
          - { runner: ubuntu-22.04, name: linux-x86_64, binary: kata }
          - { runner: macos-latest, name: macos-arm64, binary: kata }
          - { runner: windows-latest, name: windows-x86_64, binary: kata.exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: cargo build --locked --release
      - run: test "$(target/release/${{ matrix.binary }} eval XXXXXXXXXXXX)" = 300
      # An archive keeps the permission to run.
      - run: tar -czf kata-${{ matrix.name }}.tar.gz -C target/release ${{ matrix.binary }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: kata-${{ matrix.name }}.tar.gz

  draft:
    needs: [page, command]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." files/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

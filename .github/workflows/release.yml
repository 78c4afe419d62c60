# Builds the program and the .vsix for each platform. A tag such as v0.1.0 also drafts a release with them.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { platform: linux-arm64, target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { platform: darwin-x64, target: x86_64-apple-darwin, runner: macos-15-intel }
          - { platform: darwin-arm64, target: aarch64-apple-darwin, runner: macos-15 }
          - { platform: win32-x64, target: x86_64-pc-windows-msvc, runner: windows-2025, exe: .exe }
          - { platform: win32-arm64, target: aarch64-pc-windows-msvc, runner: windows-11-arm, exe: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/referent${{ matrix.exe }}
    steps:
      - name: Keep line endings as they are committed, since the word lists are embedded
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install a C compiler for musl
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --release --locked --package referent --target "$TARGET"
      - name: Resolve the sample
        run: |
          "$PROGRAM" resolve samples/harbour.md | grep --fixed-strings 'she [Ann Lee]'
      - name: Package
        run: |
          mkdir packages
          npm --prefix editors/vscode ci
          node editors/vscode/scripts/package.mjs --binary "$PROGRAM" --target "$PLATFORM" \
            --out "packages/referent-$PLATFORM.vsix"
          tar -czf "packages/referent-$PLATFORM.tar.gz" LICENSE-MIT LICENSE-APACHE docs/credits.md \
            -C "$(dirname "$PROGRAM")" "$(basename "$PROGRAM")"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: packages

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum referent-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag referent-* SHA256SUMS

name: Release

on:
  push:
    tags: ["v*"]
  # A rehearsal: the archives are left as an artifact, and no release is made.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - target: x86_64-unknown-linux-gnu
            os: ubuntu-latest
            glibc: "2.17"
          - target: x86_64-pc-windows-msvc
            os: windows-latest
            suffix: .exe
            # Or it would need the Visual C++ Redistributable.
            rustflags: -Ctarget-feature=+crt-static
          - target: aarch64-apple-darwin
            os: macos-latest
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      GLIBC: ${{ matrix.glibc }}
      RUSTFLAGS: ${{ matrix.rustflags }}
      PROGRAM: target/${{ matrix.target }}/dist/mode13h${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - name: Build
        if: ${{ !matrix.glibc }}
        run: cargo build --locked --profile dist --target "$TARGET"
      - name: Build for an old glibc, and see that it needs no newer one
        if: ${{ matrix.glibc }}
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          PATH=$RUNNER_TEMP/zig/bin:$PATH
          pip install cargo-zigbuild==0.24.0 ziglang==0.17.1
          cargo zigbuild --locked --profile dist --target "$TARGET.$GLIBC"
          objdump -T "$PROGRAM" | grep -oP 'GLIBC_\K[0-9.]+' | sort -V | tail -n 1 | grep -Fx "$GLIBC"
      - name: See that the tag is its version
        if: github.ref_type == 'tag'
        run: |
          "$PROGRAM" --version | grep -Fx "mode13h ${GITHUB_REF_NAME#v}"
      - name: Play the whole show
        run: |
          "$PROGRAM" --fps 1 --output show.gif
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: ${{ env.PROGRAM }}
          if-no-files-found: error

  pack:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - uses: taiki-e/install-action@86f7a0ffb25f40114606501a311ebcfaf882ea32 # v2.88.0
        with:
          tool: cargo-about@0.9.3
      - uses: actions/download-artifact@v8
        with:
          pattern: "*-*-*"
          path: programs
      - name: Pack each program
        run: |
          for program in programs/*/*; do
            packaging/archive "$(basename "$(dirname "$program")")" "$program"
          done
      - uses: actions/upload-artifact@v7
        with:
          name: archives
          path: dist
          if-no-files-found: error

  # Only this job can write, and it runs nothing from the repository or its dependencies.
  draft:
    if: github.event_name == 'push'
    needs: pack
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: archives
      - run: sha256sum --check -- *.sha256
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes -- *
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  desktop:
    strategy:
      matrix:
        include:
          # An old C library, so that the program runs on old systems too.
          - { os: ubuntu-latest, container: "ubuntu:22.04", name: linux-x86_64, program: fourfold }
          - { os: macos-latest, name: macos-arm64, program: fourfold }
          - { os: windows-latest, name: windows-x86_64, program: fourfold.exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - name: Build, and check that it runs
        run: scripts/play --version
      - name: Save a game, and load it again
        env:
          FOURFOLD_DATA_DIR: saved-by-the-check
        run: |
          printf 'opponent human\nd\nc\n' | target/release/${{ matrix.program }} play --save
          echo 'copy moves' | target/release/${{ matrix.program }} play --save | grep 'Moves: dc'
      - run: tar -czf fourfold-${{ matrix.name }}.tar.gz README.md -C assets/fonts OFL.txt -C ../../target/release ${{ matrix.program }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: fourfold-*.tar.gz

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: scripts/web build
      - run: tar -czf fourfold-web.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: fourfold-web.tar.gz

  python:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, container: "ubuntu:22.04" }
          - { os: macos-latest }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - run: scripts/bindings python
      - name: Install the wheel, and solve a position
        run: |
          source scripts/needs.sh
          need_python packages/*.whl
          "$python" -I -c 'import fourfold; assert fourfold.Solver().solve("4455") == 18'
      - uses: actions/upload-artifact@v4
        with:
          name: python-${{ matrix.os }}
          path: packages/*.whl

  javascript:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: scripts/bindings js
      - uses: actions/upload-artifact@v4
        with:
          name: javascript
          path: packages/*.tgz

  # The packages are attached to the release, and go to no registry.
  publish:
    needs: [desktop, web, python, javascript]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes fourfold-*
        env:
          GH_TOKEN: ${{ github.token }}

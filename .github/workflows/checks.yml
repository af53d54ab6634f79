# Tests on Linux, Windows and macOS. For a tag such as v1.0.0, also builds the downloads into a draft release.
name: Checks

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  UV_PYTHON: "3.11"
  LINUX_LIBRARIES: >-
    fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libgl1 libgl1-mesa-dri libglib2.0-0
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0

jobs:
  lint:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - run: uv run ruff check
      - run: uv run ruff format --check
      - run: uv run mypy
      - run: uv run lint-imports

  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - name: Keep line endings, which the sample files depend on
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - name: Install Linux's libraries and tools
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs sudo apt-get install -y --no-install-recommends <<< "$LINUX_LIBRARIES
            desktop-file-utils espeak-ng ffmpeg libglib2.0-bin nsis poppler-utils shared-mime-info strace
            webkit2gtk-driver xauth xvfb"
          # The test of privacy runs the app in a network namespace, which Ubuntu forbids to plain users.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          echo "FACETOP_CHROMIUM=$(command -v google-chrome)" >> "$GITHUB_ENV"
      # The real faces are not in the repository. With CI unset, the tests that need them skip.
      - run: env -u CI uv run pytest --numprocesses logical --maxprocesses 4 --dist worksteal

  downloads:
    if: github.ref_type == 'tag'
    needs: [lint, test]
    strategy:
      matrix:
        system: [linux, windows]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(uv version --short)"
      - name: Install the packers
        run: |
          sudo apt-get update
          xargs sudo apt-get install -y --no-install-recommends <<< "$LINUX_LIBRARIES nsis xz-utils"
      - run: uv run python -m facetop.lab package ${{ matrix.system }} --out dist
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: dist/facetop-*
          if-no-files-found: error

  release:
    needs: downloads
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release, for a person to publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cd dist
          sha256sum facetop-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "facetop ${GITHUB_REF_NAME#v}" ./*

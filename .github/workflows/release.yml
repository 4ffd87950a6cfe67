name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs the glibc that built it, so this is the oldest Ubuntu on offer.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    env:
      UV_PYTHON: "3.11"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: uv sync

      - name: Build, install and try the .deb and the archive
        if: runner.os == 'Linux'
        run: |
          uv run packaging/build_linux.py
          sudo apt-get update
          sudo apt-get install --yes xvfb ./dist/understudy_amd64.deb
          xvfb-run -a uv run packaging/smoke.py --kernels /usr/bin/understudy
          tar -xzf dist/understudy-linux-x86_64.tar.gz -C "$RUNNER_TEMP"
          xvfb-run -a uv run packaging/smoke.py --kernels "$RUNNER_TEMP/understudy/understudy"

      - name: Install NSIS
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          choco install nsis --yes --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"

      - name: Build, install and try Understudy-Setup.exe
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          uv run packaging/build_windows.py
          Start-Process dist\Understudy-Setup.exe /S -Wait
          $folder = "$env:LOCALAPPDATA\Programs\Understudy"
          uv run packaging/smoke.py --kernels "$folder\understudy.exe" --window "$folder\understudy-window.exe"

      - name: Build, mount and try the disk image
        if: runner.os == 'macOS'
        run: |
          uv run packaging/build_macos.py
          hdiutil attach dist/*.dmg -readonly -nobrowse -mountpoint "$RUNNER_TEMP/disk"
          codesign --verify --deep --strict "$RUNNER_TEMP/disk/Understudy.app"
          uv run packaging/smoke.py --kernels "$RUNNER_TEMP/disk/Understudy.app/Contents/MacOS/understudy"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.exe
            dist/*.dmg

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * | tee "$RUNNER_TEMP/SHA256SUMS"
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./* "$RUNNER_TEMP/SHA256SUMS"

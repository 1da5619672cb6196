name: Release

# A tag such as v0.1.0 drafts a release. A run by hand only builds the archives and wheels.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-2025
            system: windows-x86_64
            exe: .exe
            shared: faxsprite_c.dll
            linked: faxsprite_c.dll.lib faxsprite_c.lib
          - os: macos-15
            system: macos-arm64
            shared: libfaxsprite_c.dylib
            linked: libfaxsprite_c.a
          - os: macos-15-intel
            system: macos-x86_64
            shared: libfaxsprite_c.dylib
            linked: libfaxsprite_c.a
          - os: ubuntu-24.04
            # So that the programs ask for an old C library.
            container: ubuntu:22.04
            system: linux-x86_64
            shared: libfaxsprite_c.so
            linked: libfaxsprite_c.a
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      NAME: faxsprite-${{ matrix.system }}
      EXE: ${{ matrix.exe }}
      SHARED: ${{ matrix.shared }}
      LINKED: ${{ matrix.linked }}
      CARGO_PROFILE_RELEASE_STRIP: debuginfo
    steps:
      - name: Fill the container
        if: runner.os == 'Linux'
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            build-essential ca-certificates curl git libasound2-dev pkg-config python-is-python3 python3-venv
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        if: runner.os != 'Linux'
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95

      - name: Build the programs
        env:
          # So that they start on a Windows with no Visual C++ runtime installed.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
        run: cargo build --release --locked -p faxsprite-cli -p faxsprite-workbench --features faxsprite-workbench/alsa
      - name: Build the C library
        run: cargo build --release --locked -p faxsprite-capi

      - name: Build the wheel, and test it outside the checkout
        run: |
          # A checkout on Windows may have no symbolic links.
          rm crates/python/{LICENSE-APACHE,LICENSE-MIT,NOTICE}
          cp LICENSE-APACHE LICENSE-MIT NOTICE crates/python
          python -m venv "$RUNNER_TEMP/venv"
          scripts=$RUNNER_TEMP/venv/bin
          [[ -d $scripts ]] || scripts=$RUNNER_TEMP/venv/Scripts
          "$scripts/pip" install maturin==1.17.3 pytest==9.2.0
          "$scripts/maturin" build --release --manifest-path crates/python/Cargo.toml --out archives
          "$scripts/pip" install "$(echo archives/*.whl)[gym]"
          "$scripts/pytest" crates/python/tests

      - name: Gather the files
        run: |
          mkdir -p "$NAME/c/lib"
          cp "target/release/faxsprite$EXE" "target/release/faxsprite-workbench$EXE" "$NAME"
          cp -R README.md ARCHITECTURE.md LICENSE-APACHE LICENSE-MIT NOTICE docs movies scenes "$NAME"
          cp -R crates/capi/include crates/capi/examples "$NAME/c"
          for library in $SHARED $LINKED; do
            cp "target/release/$library" "$NAME/c/lib"
          done
      - name: Let the shared library be found beside its host
        if: runner.os == 'macOS'
        run: |
          install_name_tool -id "@rpath/$SHARED" "$NAME/c/lib/$SHARED"
          codesign --force --sign - "$NAME/c/lib/$SHARED"

      - name: Try them
        run: |
          if [[ $GITHUB_REF_TYPE == tag ]]; then
            test "$("$NAME/faxsprite" --version | tr -d '\r')" = "faxsprite ${GITHUB_REF_NAME#v}"
          fi
          "$NAME/faxsprite" test "$NAME/scenes"
          python -c 'import ctypes as c, sys; sys.exit(c.CDLL(sys.argv[1]).fax_game_starter(c.byref(c.c_void_p())))' \
            "./$NAME/c/lib/$SHARED"

      - name: Pack them
        run: |
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: archives
          if-no-files-found: error

  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - working-directory: editors/vscode
        run: npm ci && npm run lint && npm run package
      - uses: actions/upload-artifact@v7
        with:
          name: vscode
          path: editors/vscode/faxsprite-*.vsix
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [build, extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum faxsprite-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes faxsprite-* SHA256SUMS

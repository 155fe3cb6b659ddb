# Builds every package and image. For a tag such as v0.2.0, it also attaches them to a draft release.
name: Release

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
  packages:
    runs-on: ubuntu-24.04
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        package: [linux, arm64, debian, windows]
    steps:
      - name: Install what the other steps need
        run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -F "project(skerry VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - if: matrix.package == 'linux'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Unpack the prefix with ENet and libnatpmp that the repository's variables name
        if: matrix.package == 'windows'
        env:
          URL: ${{ vars.WINDOWS_PREFIX_URL }}
          SHA256: ${{ vars.WINDOWS_PREFIX_SHA256 }}
        run: |
          : "${URL:?set the variable WINDOWS_PREFIX_URL, as docs/contributors/packages.md says}"
          : "${SHA256:?set the variable WINDOWS_PREFIX_SHA256, as docs/contributors/packages.md says}"
          cd "$RUNNER_TEMP"
          curl --fail --location --output prefix.tar.gz "$URL"
          echo "$SHA256  prefix.tar.gz" | sha256sum --check
          mkdir -p /opt/skerry-windows
          tar -xf prefix.tar.gz -C /opt/skerry-windows
          echo SKERRY_WINDOWS_PREFIX=/opt/skerry-windows >>"$GITHUB_ENV"
      - run: scripts/package ${{ matrix.package }}
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.package }}
          path: build/dist/*
          if-no-files-found: error

  # The images install the packages above, so nothing is compiled under emulation.
  images:
    needs: packages
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        program: [server, relay]
        architecture: [amd64, arm64]
    env:
      PROGRAM: ${{ matrix.program }}
      ARCHITECTURE: ${{ matrix.architecture }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: package-{arm64,debian}
          path: build/dist
          merge-multiple: true
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - name: Build the image, and check that it starts
        run: |
          docker buildx build --load --file docker/Dockerfile --target "$PROGRAM" --platform "linux/$ARCHITECTURE" \
            --build-context build=build/dist --tag "skerry-$PROGRAM" .
          docker run --rm --platform "linux/$ARCHITECTURE" "skerry-$PROGRAM" --version
          docker save "skerry-$PROGRAM" | gzip >"skerry-$PROGRAM-image-$ARCHITECTURE.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: image-${{ matrix.program }}-${{ matrix.architecture }}
          path: skerry-*-image-*.tar.gz
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [packages, images]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: "{package,image}-*"
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum skerry* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --title "Skerry ${GITHUB_REF_NAME#v}" \
            --notes "CHANGELOG.md says what is new, and docs/players/installing.md says which file to download." \
            skerry* SHA256SUMS

# docs/releasing.md names the variables and secrets. Started by hand, this publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: {persist-credentials: false}
      - if: github.event_name == 'push'
        env:
          REGISTRY: ${{ vars.REGISTRY }}
        run: |
          ci/release-assets check "$GITHUB_REF_NAME"
          : "${REGISTRY:?set this repository variable to the host that gets the image}"

  linux:
    needs: check
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: {persist-credentials: false}
      - run: ci/test
      - name: Install micromamba
        run: |
          "$CONDA/bin/conda" create --yes --prefix "$RUNNER_TEMP/mamba" \
            --override-channels --channel conda-forge micromamba
      # The libraries' sources come from Debian, and the .deb must suit its oldest release.
      - name: Build and test the release in Debian 12
        run: |
          docker run --rm --volume "$PWD:/crdtrim" --workdir /crdtrim \
            --volume "$RUNNER_TEMP/mamba/bin/micromamba:/usr/local/bin/micromamba:ro" \
            debian:12 bash -ec '
              apt-get update && apt-get install --yes ca-certificates
              ci/release linux-amd64 linux-arm64 deb
              ci/release-test linux-amd64 linux-arm64 deb'
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with: {name: dist-linux, path: dist, if-no-files-found: error}

  macos:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        include:
          - {target: darwin-arm64, runner: macos-15}
          - {target: darwin-amd64, runner: macos-15-intel}
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: {persist-credentials: false}
      - run: ci/test
      - run: ci/release "$TARGET"
      - run: ci/release-test "$TARGET"
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with: {name: "dist-${{ matrix.target }}", path: dist, if-no-files-found: error}

  assets:
    needs: [linux, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: {persist-credentials: false}
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with: {pattern: dist-*, path: built}
      - run: ci/release-assets gather "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" assets built/*
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with: {name: assets, path: assets, if-no-files-found: error}

  release:
    if: github.event_name == 'push'
    needs: assets
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with: {name: assets, path: assets}
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.server_url }}/${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes assets/*

  image:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    env:
      REGISTRY: ${{ vars.REGISTRY }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: {persist-credentials: false}
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with: {name: assets, path: dist}
      - name: Build the image
        run: |
          for arch in amd64 arm64; do
            buildah build --manifest crdtrim --platform "linux/$arch" --file ci/Containerfile \
              --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
          done
      - name: Push the image
        env:
          REGISTRY_USER: ${{ vars.REGISTRY_USER }}
          REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          [[ $REGISTRY_USER ]] || REGISTRY_USER=$GITHUB_ACTOR REGISTRY_PASSWORD=$GITHUB_TOKEN
          buildah login --username "$REGISTRY_USER" --password-stdin "$REGISTRY" <<<"$REGISTRY_PASSWORD"
          buildah manifest push --all crdtrim "docker://$REGISTRY/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}"

  # One repository can be both a Homebrew tap and a krew index.
  tap:
    if: vars.TAP_REPOSITORY != ''
    needs: release
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: ${{ vars.TAP_REPOSITORY }}
          token: ${{ secrets.TAP_TOKEN }}
          path: tap
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with: {name: assets, path: assets}
      - name: Commit the formula and the manifest
        working-directory: tap
        run: |
          install -D -m 644 ../assets/crdtrim.rb Formula/crdtrim.rb
          install -D -m 644 ../assets/crdtrim.yaml plugins/crdtrim.yaml
          git add Formula plugins
          git diff --cached --quiet ||
            git -c user.name="$GITHUB_ACTOR" -c user.email= commit --message "crdtrim $GITHUB_REF_NAME"
          git push

  action:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with: {persist-credentials: false}
      - uses: ./
        with:
          paths: testdata/example-operator
          download: ${{ github.server_url }}/${{ github.repository }}/releases/download

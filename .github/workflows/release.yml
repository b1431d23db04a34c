# Builds the release of a tag, and leaves it as a draft. See docs/install.md.
name: release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - run: go run ./internal/tools/release -version "$GITHUB_REF_NAME"
        env:
          RELEASE_HOME: ${{ github.server_url }}/${{ github.repository }}
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag dist/*
        env:
          GH_TOKEN: ${{ github.token }}

# Publishes the explorer on GitHub Pages. docs/explorer.md says how to turn that on.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
      - name: Build the site, with any packs in leaderboard/
        env:
          RUSTUP_TOOLCHAIN: stable
        run: |
          shopt -s nullglob
          scripts/build-site target/pages leaderboard/*.bmn
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/pages

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

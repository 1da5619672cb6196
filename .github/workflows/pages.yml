# Publishes the workbench's web page. In the repository's settings, set the source of Pages to
# "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo run --locked -p faxsprite-workbench --no-default-features --features build-web --bin build-web
      - name: Use the page in a browser
        working-directory: crates/workbench/web
        run: npm ci && CHROMIUM="$(command -v google-chrome)" npm test
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

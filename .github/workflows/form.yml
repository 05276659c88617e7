name: Form

# Publishes the form at this repository's GitHub Pages address, which can then be given as form-url.
# First choose "GitHub Actions" as the source under Settings > Pages.
on:
  push:
    branches: [main]
    paths: [dist/form.html, .github/workflows/form.yml]
  workflow_dispatch:

permissions: {}

concurrency: pages

jobs:
  publish:
    name: Publish the form
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pages: write # to publish
      id-token: write # to show Pages which branch this is
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5 # zizmor: ignore[unpinned-uses] GitHub's own action
        with:
          persist-credentials: false
      - name: Lay out the site
        run: |
          mkdir _site
          cp dist/form.html dist/licenses.txt _site
          cp dist/form.html _site/index.html
      - uses: actions/upload-pages-artifact@v4 # zizmor: ignore[unpinned-uses] as above
      - id: pages
        uses: actions/deploy-pages@v4 # zizmor: ignore[unpinned-uses] as above

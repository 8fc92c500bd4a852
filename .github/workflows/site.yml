# Publishes the games and the lessons on GitHub Pages. docs/teaching.md has the steps.
name: Publish the site

# Only by hand, so that a push never changes the site in the middle of a class.
on:
  workflow_dispatch:
    inputs:
      student:
        description: Leave out the answers
        type: boolean
        default: true

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest # which has Node.js and pipx
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
      - run: pipx run uv run --locked --extra site puzzlewidgets site public ${{ inputs.student && '--student' || '' }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: public

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

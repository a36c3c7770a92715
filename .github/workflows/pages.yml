name: Publish the pocket edition

# Phones update themselves from this site, so only a commit on main that has passed CI is published.
on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    # Runs of CI can end in any order. Here github.sha is the tip of main when this one ended.
    if: >-
      github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
      && github.event.workflow_run.head_sha == github.sha
    # This is on the job, so that a run that is skipped cannot take the place of one that is waiting.
    concurrency:
      group: pages
      cancel-in-progress: false
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: python3 scripts/run.py pocket _site
      - uses: actions/upload-pages-artifact@v5
      # An old run that is started again keeps its old github.sha, so ask where main is now.
      - id: main
        run: |
          tip=$(git ls-remote --exit-code origin refs/heads/main)
          echo "sha=${tip:0:40}" >> "$GITHUB_OUTPUT"
      - id: deploy
        if: steps.main.outputs.sha == github.sha
        uses: actions/deploy-pages@v5

# Fails when a file is over its budget in golf.toml, and reports how a pull request changes each size.
# Copy this file to .github/workflows/ in your repository, and list html-golf in requirements.txt.
name: Size

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write # For the comment. Without that step, remove this line.

jobs:
  size:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --against needs the base commit.
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # Pin the versions there: another compressor release may give other sizes.
      - run: pip install --requirement requirements.txt

      # If the files are not committed, build them here.

      - name: Check sizes
        shell: bash # With pipefail, so that tee does not hide a failure.
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        # Add --fresh if golf builds the pages, and --max-growth 2% to limit each change.
        run: |
          golf check ${BASE:+--against "$BASE"} --format markdown |
            tee --append "$GITHUB_STEP_SUMMARY" "$RUNNER_TEMP/sizes.md"

      # A pull request from a fork may not comment, so it has only the job summary.
      - name: Comment
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          if [ -s "$RUNNER_TEMP/sizes.md" ]; then
            gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/sizes.md" --edit-last --create-if-none
          fi

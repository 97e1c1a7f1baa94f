# Fails when a file is over its budget in golf.toml, and reports how a pull request changes each size.
# Copy this file to .github/workflows/ in your repository, and set GOLF below.
name: Size

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write # For the comment. Without that step, remove this line.

env:
  # html-golf is on no package index, so give its repository's address, and a commit or tag.
  GOLF: git+https://example.invalid/html-golf.git@REVISION

jobs:
  size:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --against needs the base commit.
          lfs: true # Otherwise, files in Git LFS are only pointers.
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # Another compressor release may give other sizes. To pin them, add --constraint FILE.
      - run: pip install "$GOLF"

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
          # Other workflows comment under the same name, so this marks the comment to replace.
          MARKER: <!-- golf check -->
        shell: bash
        run: |
          [ -s "$RUNNER_TEMP/sizes.md" ] || exit 0
          body="$MARKER"$'\n\n'"$(cat "$RUNNER_TEMP/sizes.md")"
          ours='.[] | select(.user.login == "github-actions[bot]")'
          ours+=' | select(.body | startswith(env.MARKER)) | .id'
          id=$(gh api --paginate "repos/$GH_REPO/issues/$NUMBER/comments" --jq "$ours" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "repos/$GH_REPO/issues/comments/$id" --raw-field body="$body"
          else
            gh api --silent "repos/$GH_REPO/issues/$NUMBER/comments" --raw-field body="$body"
          fi

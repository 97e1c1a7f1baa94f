name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # The runner comes with Chromium, Firefox and their drivers.
      - name: Install the other browsers
        run: |
          sudo apt-get update
          sudo apt-get install --yes webkit2gtk-driver xvfb w3m lynx links fonts-noto-color-emoji
      - run: .ci/run

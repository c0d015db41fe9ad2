name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  all-checks:
    name: Every check, on Debian
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container:
      image: python:3.11-bookworm
      # The sandbox needs user namespaces, and an init process reaps what the tests kill.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  tests:
    name: Tests on ${{ matrix.os }}, Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.13" }
          - { os: windows-latest, python: "3.12" }
          - { os: macos-latest, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python .ci/check_install.py .
      - run: python -m pip install ".[dev]"
      # Without CI, a test whose browser or sandbox is missing is skipped. The job above has them.
      - run: env -u CI python -m pytest -q -n auto --dist worksteal tests

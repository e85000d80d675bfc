name: tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      # A hosted runner has no photographs, so their tests skip here. .ci/run requires them.
      - run: python start.py test
      - if: runner.os == 'Linux'
        run: .venv/bin/ruff check . && .venv/bin/mypy

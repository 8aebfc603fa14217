# Runs the tests on three systems, and the emulated-chip tests with MicroPython's official image.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'macOS'
        run: brew install micropython
      - run: python tests/run.py

  everything:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # The checks of the board need Debian 12's KiCad.
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - run: bash .ci/run

  emulated-chip:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Download MicroPython for the Pico
        run: >-
          curl --fail --location --output "$RUNNER_TEMP/pico.uf2"
          https://micropython.org/resources/firmware/RPI_PICO-20260406-v1.28.0.uf2
      - run: >-
          python tests/run.py tests/device/chip tests/blinks/test_on_chip.py
          tests/tools/deploy/test_watchdog.py
        env:
          HEXTILES_UF2: ${{ runner.temp }}/pico.uf2

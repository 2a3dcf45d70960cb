name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: cargo test --locked

  list:
    runs-on: ubuntu-24.04
    outputs:
      commands: ${{ steps.read.outputs.commands }}
    steps:
      - uses: actions/checkout@v7
      - id: read
        run: echo "commands=$(jq -Rnc '[inputs]' .ci/checks .ci/more-checks)" >>"$GITHUB_OUTPUT"

  check:
    needs: list
    strategy:
      fail-fast: false
      matrix:
        command: ${{ fromJSON(needs.list.outputs.commands) }}
    runs-on: ubuntu-24.04
    # The emulators are tested on Debian 12; Ubuntu's ROM for Bochs does not boot. The limits on
    # instruction counts were measured with this compiler.
    container: rust:1.95-bookworm
    env:
      GUEST_KERNEL: /opt/tools/kernel/vmlinuz
    steps:
      - uses: actions/checkout@v7
      # The checkout belongs to another user than the container's.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add clippy rust-src rustfmt
      - run: bash .ci/install-debian /opt/tools
      - if: contains(matrix.command, 'minimum-rust')
        run: rustup toolchain install 1.89 --profile minimal
      - if: contains(matrix.command, 'package')
        run: cargo install --locked "cargo-deny@$(cat .ci/cargo-deny-version)"
      - run: ${{ matrix.command }}

name: Set up
description: Installs Rust for WebAssembly and Node.js, and keeps the tools of cargo xtask between runs.
runs:
  using: composite
  steps:
    - run: rustup default 1.95 && rustup component add clippy rustfmt && rustup target add wasm32-unknown-unknown
      shell: bash
    - uses: actions/setup-node@v4
      with:
        node-version: 22
        cache: npm
    - uses: mamba-org/setup-micromamba@v2
      with:
        micromamba-binary-path: /home/runner/.local/bin/micromamba
        init-shell: none
    - uses: actions/cache@v4
      with:
        path: ~/.cache/faultline/tools
        key: tools-${{ runner.os }}-${{ github.job }}-${{ hashFiles('crates/xtask/src/tools/*.rs') }}
    - uses: Swatinem/rust-cache@v2

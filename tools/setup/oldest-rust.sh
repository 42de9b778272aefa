#!/bin/sh
# Installs the oldest Rust that Cargo.toml names, beside the usual one, with the sources of `core`.
set -eu

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
prefix=build/env/rust
[ -d "$prefix/lib/rustlib/src" ] && "$prefix/bin/rustc" --version 2>/dev/null | grep -qF "rustc $version." && exit 0
if ! command -v micromamba > /dev/null; then
    echo "setup: micromamba is needed to install Rust $version from conda-forge" >&2
    exit 1
fi
micromamba create --yes --quiet --prefix "$PWD/$prefix" --channel conda-forge "rust=$version" "rust-src=$version"

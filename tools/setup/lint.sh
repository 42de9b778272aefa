#!/bin/sh
# Installs the linter of GitHub workflows.
set -eu

prefix=build/env/actionlint
[ -x "$prefix/bin/actionlint" ] ||
    micromamba create --yes --quiet --prefix "$PWD/$prefix" --channel conda-forge 'actionlint=1.7'

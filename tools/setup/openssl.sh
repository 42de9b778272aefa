#!/bin/sh
# Installs a current OpenSSL beside the system's, to test the provider's TLS and CMS.
set -eu

prefix=build/env/openssl
[ -x "$prefix/bin/openssl" ] && exit 0
if ! command -v micromamba > /dev/null; then
    echo "setup: micromamba is needed to install OpenSSL 4.0 from conda-forge" >&2
    exit 1
fi
micromamba create --yes --quiet --prefix "$PWD/$prefix" --channel conda-forge openssl=4.0

#!/bin/sh
# Installs an nginx whose OpenSSL is new enough for a provider's TLS signatures. Debian 12's is not.
set -eu

prefix=build/env/nginx
[ -x "$prefix/bin/nginx" ] ||
    micromamba create --yes --quiet --prefix "$PWD/$prefix" --channel conda-forge nginx=1.31 openssl=3.5

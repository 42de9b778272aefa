#!/bin/bash
# Fetches Bouncy Castle, noble and liboqs, and builds a small program over each in build/interop.
set -euo pipefail
peers=$PWD/tests/interop/libraries/peers
mkdir -p build/interop
cd build/interop
command -v npm >/dev/null || { echo "setup: the interop tests need npm" >&2; exit 1; }

mvn --batch-mode --quiet org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy \
    -Dartifact=org.bouncycastle:bcprov-jdk18on:1.87 -DoutputDirectory=. -Dmdep.stripVersion
javac -Xlint:all,-path -Werror -cp bcprov-jdk18on.jar -d . "$peers/BouncyCastle.java"

cp "$peers/noble.mjs" .
npm install --silent --prefix . --no-audit --no-fund --ignore-scripts @noble/post-quantum@0.8.0

# The oqs-sys crate only serves to deliver liboqs's sources.
crate=$(cargo metadata --quiet --locked --format-version 1 --manifest-path "$peers/liboqs/Cargo.toml" |
    grep -oE '"manifest_path":"[^"]*/oqs-sys-[^"]*"' | cut -d '"' -f 4)
cmake -S "$(dirname "$crate")/liboqs" -B liboqs-build -Wno-dev --log-level=ERROR \
    -DOQS_BUILD_ONLY_LIB=ON -DOQS_USE_OPENSSL=OFF -DOQS_DIST_BUILD=OFF -DOQS_OPT_TARGET=generic \
    -DOQS_MINIMAL_BUILD='SIG_falcon_512;SIG_falcon_1024;SIG_falcon_padded_512;SIG_falcon_padded_1024' \
    -DCMAKE_BUILD_TYPE=Debug >/dev/null
cmake --build liboqs-build --parallel "${JOBS:-2}" >/dev/null
warnings=(-std=c11 -Wall -Wextra -Werror)
cc "${warnings[@]}" -isystem liboqs-build/include "$peers/liboqs.c" liboqs-build/lib/liboqs.a -o liboqs
cc "${warnings[@]}" "$peers/openssl_pkcs8.c" -lcrypto -o openssl_pkcs8
touch ready

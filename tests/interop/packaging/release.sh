# The ways of run.sh for what `make dist` builds, which is in $dist.

# Leaves only the named programs on the path, so that no install can reach a compiler.
only() {
    local folder program
    folder=$(mktemp -d "$outside/path.XXXXXX")
    for program in "$@"; do ln -s "$(command -v "$program")" "$folder"; done
    export PATH=$folder
}

# Unpacks an archive of the release into a new folder, and goes there.
unpack() {
    cd "$(mktemp -d "$outside/unpacked.XXXXXX")"
    cmake -E tar xf "$dist"/$1
    cd ./*
}

# The arguments start the tool.
use_tool() {
    echo text >message
    "$@" keygen --no-passphrase -o key
    "$@" sign -k key.key message
    "$@" verify -p key.pub message
    echo other >message
    local status=0
    "$@" verify -p key.pub message || status=$?
    [ $status = 1 ]
}

# The arguments are the compiler, and what starts its programs.
use_library() {
    "$1" -Iinclude "$source/examples/sign_and_verify.c" lib/libtercel.a -o static
    "$1" -Iinclude "$source/examples/sign_and_verify.c" -Llib -ltercel -o shared
    "${@:2}" ./static
    LD_LIBRARY_PATH=lib "${@:2}" ./shared
}

# On the module path, and with the provider found as a service. The arguments start Java.
use_jar() {
    cd "$(mktemp -d "$outside/java.XXXXXX")"
    cp "$dist"/*.jar "$checkout/build/java/bcprov-jdk18on.jar" .
    "$("$checkout/tools/find_jdk.sh")/bin/javac" --release 17 -d classes "$here/Check.java"
    only
    "$@" --module-path . --add-modules ALL-MODULE-PATH --enable-native-access=tercel -cp classes Check
}

released_tool() { unpack 'tercel-*-linux-x86_64.tar.gz'; only; use_tool ./tercel; }

released_library() { unpack 'libtercel-*-linux-x86_64.tar.gz'; use_library cc; }

released_wheel() {
    python3 -m venv --clear --without-pip environment
    only
    "$checkout/build/venv/bin/pip" --python environment/bin/python install --no-index \
        --only-binary :all: --find-links "$dist" tercel
    environment/bin/python "$here/check.py"
}

released_jar() {
    for jdk in $("$checkout/tools/find_jdk.sh" --oldest-and-newest); do (use_jar "$jdk/bin/java"); done
}

released_crate() {
    cp -r "$here/crate" .
    mkdir crate/tercel
    tar -C crate/tercel --strip-components 1 -xf "$dist"/tercel-*.crate
    cargo run --release --manifest-path crate/Cargo.toml
    cargo build --release --manifest-path crate/Cargo.toml --example no_std
}

released_sdist() { python_from "$dist/tercel-$version.tar.gz"; }

# As an ES module, as CommonJS, in Jest, through a bundler, and in each of TypeScript's modes.
released_npm() {
    local bin=$checkout/node_modules/.bin
    mkdir npm-program && cd npm-program
    example_of guide/javascript.md js | tee example.mts example.cts example.ts >example.mjs
    sed -E 's/^import (.*) from (".*");/const \1 = require(\2);/' example.mjs >example.cjs
    echo 'test("the example runs", () => void require("./example.cjs"));' >example.test.js
    only node npm sh
    npm init -y
    npm install --offline "$dist"/tercel-*.tgz
    node example.mjs
    node --no-experimental-require-module example.cjs
    "$checkout/build/jest/node_modules/.bin/jest" --no-cache --no-watchman example.test.js
    "$bin/esbuild" --bundle --platform=node --outfile=bundle.cjs example.mjs
    node bundle.cjs
    while read -r module resolution files; do
        "$bin/tsc" --strict --noEmit --esModuleInterop --target es2022 --module "$module" \
            --moduleResolution "$resolution" --typeRoots "$checkout/node_modules/@types" --types node \
            --skipDefaultLibCheck $files
    done <<'END'
commonjs node10 example.ts
node16 node16 example.mts example.cts
nodenext nodenext example.mts example.cts
esnext bundler example.ts
END
}

arm=$checkout/build/env/aarch64
qemu=("$(command -v qemu-aarch64 || true)" -L "$arm")

released_for_aarch64() {
    [ -x "$arm/usr/bin/python3" ] || "$here/fetch_aarch64.sh" "$arm"
    (unpack 'tercel-*-linux-aarch64.tar.gz'; use_tool "${qemu[@]}" ./tercel)
    (unpack 'libtercel-*-linux-aarch64.tar.gz'; use_library aarch64-linux-gnu-gcc "${qemu[@]}")
    (use_jar "${qemu[@]}" "$arm/usr/lib/jvm/java-17-openjdk-arm64/bin/java" -Xint)
    "$checkout/build/venv/bin/pip" install --no-index --only-binary :all: --find-links "$dist" \
        --platform manylinux2014_aarch64 --target arm-site tercel
    PYTHONPATH=$PWD/arm-site "${qemu[@]}" "$arm/usr/bin/python3" "$here/check.py" "$PWD/arm-site"
}

# Rust's library draws from a DLL that Windows 10 has, and that Debian 12's Wine lacks.
supply_process_prng() {
    x86_64-w64-mingw32-gcc -shared -x c - -ladvapi32 -o bcryptprimitives.dll <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(void *out, SIZE_T len) { return RtlGenRandom(out, (ULONG)len); }
END
}

released_for_windows() {
    export WINEPREFIX=$outside/wine WINEDEBUG=-all
    (unpack 'tercel-*-windows-x86_64.zip'; supply_process_prng; use_tool wine tercel.exe)
    unpack 'libtercel-*-windows-x86_64.zip'
    x86_64-w64-mingw32-gcc -Iinclude "$source/examples/sign_and_verify.c" bin/libtercel.dll -o bin/shared.exe
    wine bin/shared.exe
    wineserver --wait
}

#!/bin/bash
# Installs Tercel in each of the ways that users do, outside the checkout, then signs and verifies.
#
# The sources are a new git repository of the checkout's files. Only Cargo's compiled third-party
# crates are shared with the checkout, to save time. The arguments are the folder of a release, and
# its version.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../../.." && pwd)
here=$checkout/tests/interop/packaging
dist=$(realpath "$1") version=$2
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
unset TERCEL_LIB_DIR PYTHONPATH
export CARGO_BUILD_BUILD_DIR=$checkout/target CARGO_TARGET_DIR=$outside/target
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1 PIP_QUIET=1
# What is tested is that the sources are all there. Optimising them again would triple the time.
if [ -n "${LONG:-}" ]; then optimisation=-O2; else optimisation=-O0; fi

source=$outside/tercel
mkdir "$source"
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    tar -C "$checkout" --null --ignore-failed-read -T - -c | tar -C "$source" -x
git -C "$source" init -q
git -C "$source" add -A
git -C "$source" -c user.name=test -c user.email=test@invalid commit -qm 'Copy the checkout'
cd "$outside"

# Runs the install commands on some pages, into private places.
as_documented() {
    PATH=$outside/environment/bin:$PATH CARGO_INSTALL_ROOT=$outside/tool TERCEL_SOURCE=$source \
        "$checkout"/tests/interop/docs/run.sh packaging "$@"
}

c_with_cmake() {
    cmake -S "$here/cmake" -B c-program -DCMAKE_PREFIX_PATH="$outside/prefix" \
        -DEXAMPLE="$source/examples/sign_and_verify.c"
    cmake --build c-program
    c-program/with_static
    c-program/with_shared
}

c_with_pkg_config() {
    local folder
    folder=$(dirname "$(find "$outside/prefix" -name tercel.pc)")
    read -ra flags < <(PKG_CONFIG_PATH=$folder pkg-config --cflags --libs tercel)
    cc "$source/examples/sign_and_verify.c" "${flags[@]}" -o shared
    LD_LIBRARY_PATH=$folder/.. ./shared
    read -ra flags < <(PKG_CONFIG_PATH=$folder pkg-config --static --cflags --libs tercel)
    cc -static "$source/examples/sign_and_verify.c" "${flags[@]}" -o static
    ./static
}

make_install() {
    prefix/bin/tercel --version
    grep -q '^.TH' prefix/share/man/man1/tercel.1
    bash -n prefix/share/bash-completion/completions/tercel
    openssl list -provider-path prefix/lib/ossl-modules -provider tercel -signature-algorithms |
        grep -i falcon
}

# A parent with no build type gets an optimised library, and installs none of it.
c_as_subproject() {
    mkdir parent
    printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(parent C)' \
        "add_subdirectory($source tercel)" >parent/CMakeLists.txt
    CFLAGS='' cmake -S parent -B parent/build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    test "$(grep '"command"' parent/build/compile_commands.json | grep -vc ' -O2 ')" = 0
    cmake --install parent/build --prefix parent/prefix
    test ! -e parent/prefix
}

tool_from_git() {
    as_documented docs/guide/tool.md
    grep -F 'git+file://' tool/.crates.toml
    echo text >message
    tool/bin/tercel keygen --no-passphrase -o key
    tool/bin/tercel sign -k key.key message
    tool/bin/tercel verify -p key.pub message
}

# Each environment has the same path, since PyO3 is compiled again for a new one.
python_from() {
    python3 -m venv --clear --without-pip environment
    "$checkout/build/venv/bin/pip" --python environment/bin/python install "$1"
    environment/bin/python "$here/check.py"
}

python_from_git() {
    python3 -m venv --clear environment
    as_documented docs/guide/python.md
    grep -F '"vcs": "git"' environment/lib/*/site-packages/tercel-*/direct_url.json
    environment/bin/python "$here/check.py"
}

. "$here/bindings.sh"
. "$here/release.sh"

other_documented_commands() {
    local pages
    mapfile -t pages < <(cd "$checkout" && grep -rl '```sh packaging' README.md docs |
        grep -vE '^docs/guide/(tool|python|javascript|go|java).md$')
    python3 -m venv --clear environment
    as_documented "${pages[@]}"
}

make -C "$checkout" install DESTDIR="$outside" PREFIX=/prefix >/dev/null
TIMEFORMAT='%0U s of user time'
ways='make_install c_with_cmake c_with_pkg_config c_as_subproject tool_from_git released_tool
    released_library released_crate released_wheel released_sdist released_npm released_jar go_from_zip
    other_documented_commands'
[ -z "${LONG:-}" ] || ways+=' python_from_git npm_from_git go_from_git java_from_maven
    released_for_aarch64 released_for_windows'
for way in ${WAYS:-$ways}; do
    # Flags of its own make each way compile its own copy of the sources, whatever their dates.
    export CFLAGS="$optimisation -DPACKAGED_BY=$way"
    # As a background job, because bash ignores `set -e` in a command whose status is tested.
    { time $way >log 2>&1; } 2>seconds &
    wait $! || { tail -n 40 log; echo "FAILED: $way"; exit 1; }
    echo "ok: $way ($(cat seconds))"
done

#!/bin/bash
# Runs the examples in README.md and docs/:  tests/interop/docs/run.sh [GROUP [PAGE...]]
#
# A fence names its language, and then its group if it needs more than `make test` has:
# ```sh openssl. The default group is `core`, or `python` for Python. Each page starts in a new
# folder that holds README.md and LICENSE, with `tercel` on the path and the checkout in
# $TERCEL_SOURCE.
#
#   sh       The page's blocks run as one script. In a block of `make` lines alone, which CI runs
#            in their own right, the targets must exist.
#   c        A whole program, which must compile without warnings and exit with 0.
#   rust     A doctest.
#   python   The page's blocks run as one program.
#   js, go, java, xml   Saved as example.mjs, example.go, Example.java and pom.xml, for the page's
#            script to run.
#
# Blocks in other languages, such as `text`, are not examples.
set -euo pipefail
cd "$(dirname "$0")/../../.."
group=${1:-core}
if [ $# -gt 1 ]; then pages=("${@:2}"); else mapfile -t pages < <(find README.md docs -name "*.md" | sort); fi
export TERCEL_SOURCE=${TERCEL_SOURCE:-$PWD} TERCEL_PASSPHRASE=example PATH=$PWD/target/release:$PATH
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Writes each block to DIRECTORY/LINE.GROUP.LANGUAGE, without the fence's indentation.
extract() {
    awk -v directory="$2" '
        !file && match($0, /^ *```/) {
            indent = RLENGTH - 3
            if (!split(substr($0, RLENGTH + 1), info, " ")) {
                print FILENAME ":" FNR ": a fence must name its language" >"/dev/stderr"
                exit 1
            }
            language = info[1] ~ /^(bash|shell|console)$/ ? "sh" : info[1]
            group = 2 in info ? info[2] : language == "python" ? "python" : "core"
            file = sprintf("%s/%05d.%s.%s", directory, FNR, group, language)
            next
        }
        file && /^ *```$/ { close(file); file = ""; next }
        file { print substr($0, indent + 1) >file }
    ' "$1"
}

is_make_block() { ! grep -qvE '^([A-Z_]+=[^ ]* +)*make( |$)|^ *(#|$)' "$1"; }

check_targets() {
    sed 's/#.*//; s/="[^"]*"/=/g' "$1" | tr -s ' ' '\n' | { grep -xE '[a-z][a-z0-9-]*' || true; } | while read -r target; do
        [ "$target" = make ] || grep -qE "^([^:#=]* )?$target( [^:=]*)?:" "$root/Makefile" "$root"/mk/*.mk ||
            { echo "make has no target $target"; exit 1; }
    done
}

check_group_is_run() {
    grep -rqE "docs/run.sh\"? $1\b" "$root/mk" "$root/tests" || { echo "nothing runs the group $1"; exit 1; }
}

run_page() {
    local blocks=$1 block
    for block in "$blocks"/*.{sh,c,rust,python,js,go,java,xml}; do
        IFS=. read -r _ block_group language <<<"${block##*/}"
        if [ "$block_group" != "$group" ]; then
            [ "$group" != core ] || check_group_is_run "$block_group"
            continue
        fi
        echo "$block" >>"$scratch/count"
        case $language in
        sh) if is_make_block "$block"; then check_targets "$block"; else cat "$block" >>"$blocks/script"; fi ;;
        python) cat "$block" >>"$blocks/program" ;;
        js) cat "$block" >>example.mjs ;;
        go) cat "$block" >>example.go ;;
        java) cat "$block" >>Example.java ;;
        xml) cat "$block" >>pom.xml ;;
        rust) printf '```\n%s\n```\n' "$(cat "$block")" >>"$blocks/doctests.md" ;;
        c)
            ${CC:-cc} -std=c11 -Wall -Wextra -Werror -I"$root/lib/include" "$block" \
                "$root/build/c/libtercel.a" -o "$blocks/example"
            "$blocks/example"
            ;;
        esac
    done
    [ ! -f "$blocks/script" ] || bash -euxo pipefail "$blocks/script"
    [ ! -f "$blocks/program" ] || python3 "$blocks/program"
    [ ! -f "$blocks/doctests.md" ] || rustdoc --test --edition 2024 "$blocks/doctests.md" \
        --extern tercel="$root/target/release/libtercel.rlib" -L "$root/target/release/deps"
}

shopt -s nullglob
failed=0
touch "$scratch/count"
for page in "${pages[@]}"; do
    folder=$(mktemp -d "$scratch/XXXXXX")
    mkdir "$folder/blocks" "$folder/work"
    cp README.md LICENSE "$folder/work"
    # As a background job, because bash ignores `set -e` in a command whose status is tested.
    (extract "$page" "$folder/blocks" && cd "$folder/work" || exit; run_page "$folder/blocks") \
        >"$folder/log" 2>&1 </dev/null &
    if ! wait $!; then
        tail -n 30 "$folder/log"
        echo "FAILED: an example in $page"
        failed=1
    fi
done
count=$(wc -l <"$scratch/count")
echo "examples of the group $group: $count blocks, $([ $failed = 0 ] && echo passed || echo FAILED)"
[ "$count" -gt 0 ] && [ $failed = 0 ]

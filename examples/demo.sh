#!/bin/bash
# Makes a key, signs a real file, verifies it, sees a changed copy rejected and prints the speeds.
set -euo pipefail
tool=$(cd "$(dirname "$0")/../target/release" && pwd)/tercel
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
cp "$tool" program

tercel() {
    printf '\n$ tercel %s\n' "$*"
    "$tool" "$@"
}

tercel keygen --no-passphrase -o demo
tercel sign -k demo.key program
tercel inspect program.sig
tercel verify -p demo.pub program

printf '\n$ echo >> program\n'
echo >>program
status=0
tercel verify -p demo.pub program || status=$?
if [ $status != 1 ]; then
    echo "the changed file should have been rejected with status 1, not $status" >&2
    exit 1
fi

tercel speed

#!/bin/bash
# The tool's peak resident memory while it makes, adds to and checks an envelope of 50,000 files.
set -euo pipefail
mkdir -p "$(dirname "$1")"
report=$(realpath "$1")
tool=$(realpath "$(dirname "$0")/../../target/release/tercel")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export TERCEL_PASSPHRASE=benchmark

for part in $(seq 50); do
    mkdir -p "dist/share/component-$part"
    seq 1000 | split -l 1 -a 3 -d --additional-suffix .html - "dist/share/component-$part/reference-page-"
done
"$tool" keygen -o a >/dev/null
"$tool" keygen -o b >/dev/null
measure() { env time -a -o times -f "$1 %M %e" "$tool" "${@:2}" >/dev/null; }
measure attest attest -k a.key -o dist/release.json dist
measure add attest -k b.key --add dist/release.json
measure check check -p a.pub -p b.pub --threshold 2 --exact dist/release.json

awk '{ printf "%-6s 50,000 files: peak %.1f MiB, %.1f s\n", $1, $2 / 1024, $3 }' times
awk '$2 > peak { peak = $2 } END { printf "cli.attest.peak-mib\t%.1f\n", peak / 1024 }' times >"$report"

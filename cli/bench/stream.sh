#!/bin/bash
# The tool's peak resident memory while it signs 4 GiB from a pipe, with a key as `keygen` makes it.
set -euo pipefail
report=$1
tool=$(dirname "$0")/../../target/release/tercel
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export TERCEL_PASSPHRASE=benchmark
message() { head -c 4G /dev/zero; }

"$tool" keygen -o "$folder/k" >/dev/null
message | env time -f '%M %U' -o "$folder/sign" "$tool" sign -k "$folder/k.key" - >"$folder/sig"
message | env time -f '%M %U' -o "$folder/verify" "$tool" verify -q -p "$folder/k.pub" -s "$folder/sig" -

mkdir -p "$(dirname "$report")"
for step in sign verify; do
    awk -v step=$step '{ printf "%-6s 4 GiB from a pipe: peak %.1f MiB, %.0f MiB/s of user time\n",
        step, $1 / 1024, 4096 / $2 }' "$folder/$step"
done
awk '{ printf "cli.stream.peak-mib\t%.1f\n", $1 / 1024 }' "$folder/sign" >"$report"

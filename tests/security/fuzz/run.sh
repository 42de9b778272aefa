#!/bin/sh
# run.sh FOLDER LIMIT TARGET COMMAND...: fuzzes one target up to a libFuzzer limit, with a corpus kept
# in FOLDER, and prints a line of totals. An input that fails is left in FOLDER.
set -eu
folder=$1 limit=$2 target=$3
shift 3
log=$folder/$target.log
mkdir -p "$folder/corpus/$target"
started=$(date +%s)
if ! "$@" "$folder/corpus/$target" -seed=1 "$limit" -max_len=8192 -timeout=60 \
    -print_final_stats=1 -artifact_prefix="$folder/$target-" > "$log" 2>&1; then
    tail -n 40 "$log"
    exit 1
fi
total() { sed -n "s/^stat::$1: *//p" "$log"; }
printf '%-15s %5s s %10s inputs %10s accepted\n' "$target" $(($(date +%s) - started)) \
    "$(total number_of_executed_units)" "$(total accepted)"
if [ "$(total accepted)" -eq 0 ] || [ "$(total refused)" -eq 0 ]; then
    echo "$target: every input got the same verdict, so the target tests nothing" >&2
    exit 1
fi

#!/bin/sh
# fn_dsa_keys.sh PROGRAM: the tests and the solver find the keys that the fn-dsa crate publishes.
#
# That crate gives up on many pairs, and the list says how many solvable ones precede its key. Our
# solver gives up on a few others, so the key may come earlier, and one does not come at all.
set -eu
list=${TERCEL_VECTORS:-}/fn-dsa/keygen.txt
if [ -z "${TERCEL_VECTORS:-}" ] || [ ! -f "$list" ]; then
    echo "keygen: skipped FN-DSA's published keys: TERCEL_VECTORS does not hold them"
    exit 0
fi

keys=$(mktemp -d)
trap 'rm -r "$keys"' EXIT
while read -r n seed skip _; do
    "$1" "$n" "$seed" $((skip + 1)) "$keys"
done <"$list"

sha256=$(command -v sha256sum || echo shasum -a 256)
missing=$($sha256 "$keys"/* |
    awk 'NR == FNR { found[$1]; next } $5 == "exact" && !($4 in found) { printf "%s/%s ", $1, $2 }' \
        - "$list")
if [ "$missing" != "1024/test89 " ]; then
    echo "keygen: FN-DSA's published keys: expected to miss only 1024/test89, missed: $missing" >&2
    exit 1
fi
echo "keygen: FN-DSA's published keys ok"

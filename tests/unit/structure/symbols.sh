#!/bin/bash
# The shared library exports exactly exported.txt. A change to it goes in the changelog.
# The static one also shows its internal names to the linker, so those must carry the prefix.
set -euo pipefail
export LC_ALL=C
built=$1
if [ ! -f "$built/libtercel.so" ]; then
    echo "skipped the exported symbols: this system has no ELF shared libraries"
    exit
fi
names() { nm --defined-only --extern-only "$@" | awk 'NF == 3 { print $3 }' | sort -u; }

diff -u "$(dirname "$0")/exported.txt" <(names --dynamic "$built/libtercel.so")
if names "$built/libtercel.a" | grep -vE '^(tercel_|__)'; then
    echo "the static library defines the names above, which lack the tercel_ prefix"
    exit 1
fi
echo "exported symbols: $(wc -l <"$(dirname "$0")/exported.txt"), as pinned"

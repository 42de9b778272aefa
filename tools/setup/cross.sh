#!/bin/bash
# Node runs the WebAssembly build. Debian's package would conflict with one installed another way.
set -euo pipefail
if ! command -v node >/dev/null; then
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    [ "$(id -u)" -eq 0 ] || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends nodejs
fi

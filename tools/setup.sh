#!/bin/bash
# Install what the named areas need, or all of them. An area has up to three files in tools/setup/:
# AREA.apt (Debian packages), AREA.pip (PyPI packages, into build/venv) and AREA.sh (anything else).
set -euo pipefail
cd "$(dirname "$0")/.."

areas=("$@")
if [ ${#areas[@]} -eq 0 ]; then
    mapfile -t areas < <(find tools/setup -type f -printf '%f\n' | sed 's/\..*//' | sort -u)
fi
for area in "${areas[@]}"; do
    compgen -G "tools/setup/$area.*" >/dev/null || { echo "setup: no area named $area" >&2; exit 2; }
done

files() {
    for area in "${areas[@]}"; do
        if [ -f "tools/setup/$area.$1" ]; then echo "tools/setup/$area.$1"; fi
    done
}

listed() { files "$1" | xargs -r sed -e 's/#.*//' -e '/^ *$/d' | sort -u; }

missing=()
for package in $(listed apt); do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
done
if [ ${#missing[@]} -gt 0 ]; then
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    [ "$(id -u)" -eq 0 ] || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
fi

mapfile -t python_packages < <(listed pip)
if [ ${#python_packages[@]} -gt 0 ]; then
    [ -x build/venv/bin/pip ] || python3 -m venv build/venv
    build/venv/bin/pip install --quiet --disable-pip-version-check "${python_packages[@]}"
fi

for script in $(files sh); do
    bash "$script"
done

#!/bin/bash
# Unpacks Debian's Python and Java for aarch64 into a folder, for QEMU. It installs nothing.
set -euo pipefail
root=$1
state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$state"/{lists,archives}/partial "$root"
touch "$state/status"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
    -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state")
"${apt[@]}" update
"${apt[@]}" install -y --download-only --no-install-recommends python3 openjdk-17-jre-headless
for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$root"; done

# Links that start from / would lead out of the folder.
find "$root" -lname '/*' | while read -r link; do ln -sfn "$root$(readlink "$link")" "$link"; done

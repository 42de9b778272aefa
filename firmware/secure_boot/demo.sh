#!/bin/bash
# Boots an MCUboot image and one that is also signed with ECDSA, and refuses an older and an altered
# one. `make demo-m4` fills the folder.
set -euo pipefail
cd "$1"

make_image() {
    imgtool sign --header-size 0x400 --pad-header --slot-size 0x80400 --version "$1.0" \
        --security-counter "$1" "${@:3}" application.bin "$2"
}
for counter in 1 2; do
    make_image $counter "version-$counter.bin"
    tercel sign-image -k vendor.key "version-$counter.bin"
done
imgtool verify version-2.bin

imgtool keygen --key ecdsa.pem --type ecdsa-p256
make_image 2 hybrid.bin --key ecdsa.pem
entry=$(tercel sign-image -k vendor.key --protected hybrid.bin)
make_image 2 hybrid.bin --key ecdsa.pem --custom-tlv 0xfa "$entry"
imgtool verify --key ecdsa.pem hybrid.bin
tercel verify-image -p vendor.pub hybrid.bin

LC_ALL=C sed 's/running/altered/' version-2.bin >altered.bin
printf '\2\0\0\0\0\0\0\0' >state.bin

boot() {
    local status=0
    echo "== $1, on a chip whose security counter is 2"
    m4run --load 0x20000000=state.bin --load "0x40000=$1" bootloader.elf || status=$?
    [ "$status" -eq "$2" ]
}
boot version-2.bin 0
boot hybrid.bin 0
boot version-1.bin 1
boot altered.bin 1

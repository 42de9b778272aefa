#!/bin/bash
# Builds the crate and Rust's `core` for a Cortex-M0, then signs and verifies on QEMU's micro:bit.
# Usage: run.sh BUILD_FOLDER, from the checkout, after `make tool` and `make setup AREAS=oldest-rust`.
set -euo pipefail
rust=$PWD/$1/env/rust/bin out=$PWD/$1/rust-embedded bare=tests/platforms/bare target=thumbv6m-none-eabi
mkdir -p "$out"
if [ ! -f "$out/public.raw" ]; then
    target/release/tercel keygen --no-passphrase --force -o "$out/test"
    target/release/tercel convert key --encoding raw --no-passphrase --force -o "$out/private.raw" "$out/test.key"
    target/release/tercel convert key --encoding raw -o "$out/public.raw" "$out/test.pub"
fi
env -u TERCEL_LIB_DIR KEYS="$out" RUSTC="$rust/rustc" RUSTC_BOOTSTRAP=1 \
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc \
    "$rust/cargo" build --quiet --release -Zbuild-std=core --target $target --target-dir "$out" \
    --manifest-path bindings/rust-embedded/firmware/Cargo.toml
arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -Os -nostdlib -T$bare/board.ld $bare/start_board.c \
    -Wl,--gc-sections,-z,noexecstack,--defsym=flash_origin=0,--defsym=ram_origin=0x20000000 \
    "$out/$target/release/libfirmware.a" -lgcc -o "$out/firmware.elf"
qemu-system-arm -M microbit -global nrf51-soc.sram-size=262144 -nographic -semihosting \
    -kernel "$out/firmware.elf" </dev/null
echo "signed and verified on a Cortex-M0"

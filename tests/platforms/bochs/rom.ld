/* A 64 KiB ROM in place of the BIOS. Its variables are in low memory and start as zero. */
OUTPUT_FORMAT(binary)
SECTIONS {
    .bss 0x10000 (NOLOAD) : { *(.bss*) *(COMMON) }
    .text 0xF0000 : { *(.start) *(.text*) *(.rodata*) }
    .reset 0xFFFF0 : { *(.reset) . = 16; }
    /DISCARD/ : { *(*) }
}

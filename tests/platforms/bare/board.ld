/* 256 KiB of RAM, and code, at the addresses that --defsym gives. */
ENTRY(_start)

SECTIONS
{
    .text flash_origin : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) }
    . = ram_origin;
    .data : { *(.data .data.*) }
    .bss : { *(.bss .bss.* COMMON) }
    stack_top = ram_origin + 256K;
    /DISCARD/ : { *(.ARM.exidx*) }
}

/* The runner's memory map. A program may be placed elsewhere with --defsym=board_origin=ADDRESS. */
ENTRY(board_reset)

MEMORY
{
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 1M - 4
    ram (rw)   : ORIGIN = 0x20000040, LENGTH = 1M - 128K - 64 /* a reset keeps the first 64 bytes */
}

board_stack_top = 0x20100000;

SECTIONS
{
    .text (DEFINED(board_origin) ? board_origin : 0) : {
        KEEP(*(.vectors))
        *(.text .text.*)
        *(.rodata .rodata.*)
        . = ALIGN(4);
    } > flash

    .data : ALIGN(4) {
        board_data = .;
        *(.data .data.*)
        . = ALIGN(4);
        board_data_end = .;
    } > ram AT > flash
    board_data_image = LOADADDR(.data);
    board_image_bytes = board_data_image + SIZEOF(.data) - ADDR(.text);

    .bss (NOLOAD) : {
        *(.bss .bss.* COMMON)
        . = ALIGN(4);
        board_bss_end = .;
    } > ram

    /DISCARD/ : { *(.ARM.exidx*) }
}

/* From the reset vector to long mode, and the entry points for system calls and exceptions. */

#define PAGE_TABLES 0x1000 /* three pages, one for each level */
#define KERNEL_STACK 0x90000

    .section .reset, "ax"
    .code16
    ljmp $0xF000, $0

    .section .start, "ax"
    .code16
rom_start:
    cli
    lgdtl %cs:(boot_gdt_pointer - rom_start)
    mov $0x11, %eax /* protected mode, caches on */
    mov %eax, %cr0
    ljmpl $0x18, $protected_mode

    .code32
protected_mode:
    mov $0x10, %eax
    mov %eax, %ds
    mov %eax, %es
    mov %eax, %ss
    mov $KERNEL_STACK, %esp
    xor %eax, %eax
    xor %edi, %edi
    mov $KERNEL_STACK, %ecx
    rep stosb

    /* Map 1 GiB to itself in 2 MiB pages. The first is the kernel's, so NULL still faults. */
    movl $(PAGE_TABLES + 0x1007), PAGE_TABLES
    movl $(PAGE_TABLES + 0x2007), PAGE_TABLES + 0x1000
    mov $0x87, %eax
1:  mov %eax, PAGE_TABLES + 0x2000(, %ecx, 8)
    add $0x200000, %eax
    inc %ecx
    cmp $512, %ecx
    jne 1b
    andb $~4, PAGE_TABLES + 0x2000
    mov $PAGE_TABLES, %eax
    mov %eax, %cr3

    mov $0x40620, %eax /* PAE, OSFXSR, OSXMMEXCPT, OSXSAVE */
    mov %eax, %cr4
    mov $0xC0000080, %ecx
    mov $0x101, %eax /* EFER: long mode, SYSCALL */
    xor %edx, %edx
    wrmsr
    mov $0x80000033, %eax /* paging */
    mov %eax, %cr0
    ljmp $0x08, $long_mode

    .code64
long_mode:
    fninit
    call kernel_main

    .balign 8
boot_gdt:
    .quad 0, 0x00AF9B000000FFFF, 0x00CF93000000FFFF, 0x00CF9B000000FFFF
boot_gdt_pointer:
    .word 31
    .long boot_gdt

    .text
    .globl syscall_entry, exception_entries, enter_program

/* Makes a system call look like exception 32. */
syscall_entry:
    mov %rsp, program_rsp
    mov $KERNEL_STACK, %esp
    push $0x23
    push program_rsp
    push %r11
    push $0x1B
    push %rcx
    push $0
    push $32
    jmp trap

/* 32 entries of 16 bytes. Those whose exception has no error code push one. */
    .balign 16
exception_entries:
    .set vector, 0
    .rept 32
    .if ((0x27D00 >> vector) & 1) == 0
    push $0
    .endif
    push $vector
    jmp trap
    .balign 16
    .set vector, vector + 1
    .endr

/* Completes a trap_frame. */
trap:
    .irp r, rcx, rax, rdx, rbx, rbp, rsi, rdi, r15, r14, r13, r12, r11, r10, r9, r8
    push %\r
    .endr
    mov %rsp, %rdi
    call kernel_trap
    mov %rsp, %rdi
enter_program:
    mov %rdi, %rsp
    .irp r, r8, r9, r10, r11, r12, r13, r14, r15, rdi, rsi, rbp, rbx, rdx, rax, rcx
    pop %\r
    .endr
    add $16, %rsp
    iretq

    .lcomm program_rsp, 8
    .section .note.GNU-stack, "", @progbits

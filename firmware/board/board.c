#include "board.h"

enum { SYS_WRITE0 = 0x04, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };
enum { EXIT_FAULT = 124 };

/* From board.ld. */
extern uint32_t board_data_image[], board_data[], board_data_end[], board_bss_end[];
extern uint32_t board_stack_top[];
extern const uint8_t board_image_bytes[];

static void semihost(uint32_t operation, const void *argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

void board_print(const char *text) { semihost(SYS_WRITE0, text); }

void board_exit(int status) {
    const uint32_t report[] = {APPLICATION_EXIT, (uint32_t)status};
    for (;;) {
        semihost(SYS_EXIT_EXTENDED, report);
    }
}

void board_reset(void);
void board_reset(void) {
    const uint32_t *image = board_data_image;
    for (volatile uint32_t *word = board_data; word != board_bss_end; word++) {
        *word = (uintptr_t)word < (uintptr_t)board_data_end ? *image++ : 0;
    }
    board_exit(main());
}

static void fault(void) { board_exit(EXIT_FAULT); }

__attribute__((weak, alias("fault"))) void board_device_interrupt(void);

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*faults[6])(void);   /* reset and exceptions 2 to 6 */
    const void *image_bytes;   /* a reserved word, which a bootloader reads */
    void (*handlers[9])(void); /* exceptions 8 to 15, then interrupt 0 */
} vectors = {board_stack_top,
             {board_reset, fault, fault},
             board_image_bytes,
             {[8] = board_device_interrupt}};

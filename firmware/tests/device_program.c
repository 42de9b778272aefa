/* The chip's half of device_test.c: waits for a timer by polling, by sleeping and by interrupt. */
#include "board/board.h"

#define TIMER_REMAINING BOARD_REGISTER(0x40000000)
#define TIMER_CANCEL BOARD_REGISTER(0x40000004)

static volatile int interrupts;

void board_device_interrupt(void) {
    TIMER_CANCEL = 1;
    interrupts++;
}

static int took_about(uint32_t start, uint32_t cycles) {
    return BOARD_CYCLES - start - cycles < 80;
}

int main(void) {
    uint32_t start = BOARD_CYCLES;
    TIMER_REMAINING = 1000;
    while (TIMER_REMAINING != 0) {
    }
    if (!took_about(start, 1000)) {
        return 1;
    }

    __asm__ volatile("cpsid i");
    start = BOARD_CYCLES;
    TIMER_REMAINING = 2000;
    BOARD_NVIC_ENABLE = 1;
    __asm__ volatile("wfi");
    if (!took_about(start, 2000) || interrupts != 0) {
        return 2;
    }
    __asm__ volatile("cpsie i");

    start = BOARD_CYCLES;
    TIMER_REMAINING = 3000;
    while (interrupts < 2) {
    }
    if (!took_about(start, 3000)) {
        return 3;
    }
    board_print("device: polling, sleep and interrupts work\n");
    return 0;
}

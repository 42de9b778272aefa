/* The emulated board: start-up, console and exit by semihosting, and the cycle counter. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

#define BOARD_REGISTER(address) (*(volatile uint32_t *)(address))
#define BOARD_CYCLES BOARD_REGISTER(0xE0001004)
#define BOARD_NVIC_ENABLE BOARD_REGISTER(0xE000E100)
#define BOARD_NVIC_DISABLE BOARD_REGISTER(0xE000E180)

/* The program's. Its result is the exit status. */
int main(void);

/* The program's, if it enables interrupt 0. */
void board_device_interrupt(void);

void board_print(const char *text);
_Noreturn void board_exit(int status);

#endif

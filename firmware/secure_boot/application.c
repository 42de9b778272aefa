/* An image for the bootloader to start. */
#include "board/board.h"

/* Its data fills a few pages of flash. */
static const char greeting[2500] = "application: running\n";

int main(void) {
    board_print(greeting);
    return 0;
}

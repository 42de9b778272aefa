/* Boots the application only if its signature is valid.
 *
 * A glitch that skips one instruction can falsify a whole verification, in the library or here. So
 * the image is verified twice from the start, each verdict is kept in memory as a word that no
 * stray value is likely to equal, and both are tested twice. */
#include "board/board.h"
#include "image.h"

#define AUTHENTIC 0x3CA5965AU

enum { EXIT_REFUSED = 1 };

static volatile uint32_t verdicts[2];

static void judge(volatile uint32_t *verdict) {
    if (image_verify() == TERCEL_OK) {
        *verdict = AUTHENTIC;
    }
}

/* If the call to exit is skipped, the loop makes it again. */
static inline __attribute__((always_inline)) void insist(const volatile uint32_t *verdict) {
    void (*volatile refuse)(int) = board_exit;
    while (*verdict != AUTHENTIC) {
        board_print("bootloader: image refused\n");
        refuse(EXIT_REFUSED);
    }
}

int main(void) {
    judge(&verdicts[0]);
    insist(&verdicts[0]);
    judge(&verdicts[1]);
    insist(&verdicts[1]);
    insist(&verdicts[0]);
    insist(&verdicts[1]);
    image_accept();
    image_start();
}

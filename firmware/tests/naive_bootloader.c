/* Verifies once and tests once. The fault campaign must break this, or it proves nothing. */
#include "board/board.h"
#include "secure_boot/image.h"

int main(void) {
    if (image_verify() == TERCEL_OK) {
        image_start();
    }
    return 1;
}

/* What start_board.c and start_user.c give a program that has no C library. */
#ifndef BARE_SYSTEM_H
#define BARE_SYSTEM_H

#include <stddef.h>

int main(int argc, char **argv);

void system_write(char c);
_Noreturn void system_exit(int status);

#endif

/* A program that is only what the linker is told to keep. */
#include "system.h"

int main(int argc, char **argv) { return (void)argv, argc; }

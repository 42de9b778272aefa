/* A planted bug: nothing keeps the compiler from fusing a product into an addition. */
#define KEEP_ROUNDED(x) ((void)0)

#include "arch/backend.h"

const tercel_backend *const tercel_backends[] = {
#define EACH(name) &tercel_backend_##name,
#define VARIANT EACH
#include "arch/backends.def"
    NULL,
};

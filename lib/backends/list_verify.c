#include "arch/backend.h"

const tercel_backend *const tercel_backends[] = {
#define BACKEND(index, backend, ...) &(backend),
#define VARIANT(backend) &(backend),
#include "arch/backends.def"
    NULL,
};

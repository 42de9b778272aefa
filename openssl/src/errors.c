#include "provider.h"

#include <stdarg.h>

const OSSL_ITEM reason_strings[] = {
    {REASON_BAD_KEY, "bad key"},
    {REASON_MISSING_KEY, "missing key"},
    {REASON_BAD_SIGNATURE, "bad signature"},
    {REASON_BAD_PARAMETER, "bad parameter"},
    {REASON_BAD_CALL, "call out of order"},
    {REASON_BUFFER_TOO_SMALL, "buffer too small"},
    {REASON_NO_RANDOMNESS, "no randomness"},
    {REASON_NO_MEMORY, "out of memory"},
    {REASON_INTERNAL, "internal error"},
    {0, NULL},
};

void report_at(const provider *prov, const char *file, int line, const char *function, reason why,
               const char *format, ...) {
    va_list args;
    va_start(args, format);
    prov->new_error(prov->handle);
    prov->set_error_debug(prov->handle, file, line, function);
    prov->vset_error(prov->handle, why, format, args);
    va_end(args);
}

static reason reason_for(tercel_result result) {
    switch (result) {
    case TERCEL_ERR_SIGNATURE_INVALID:
    case TERCEL_ERR_SIGNATURE_FORM:
    case TERCEL_ERR_SIGNATURE_MALFORMED: return REASON_BAD_SIGNATURE;
    case TERCEL_ERR_KEY_MALFORMED:
    case TERCEL_ERR_KEY_INVALID: return REASON_BAD_KEY;
    case TERCEL_ERR_SCHEME:
    case TERCEL_ERR_SEED_LENGTH:
    case TERCEL_ERR_ARGUMENT: return REASON_BAD_PARAMETER;
    case TERCEL_ERR_STREAM: return REASON_BAD_CALL;
    case TERCEL_ERR_OUTPUT_SIZE: return REASON_BUFFER_TOO_SMALL;
    case TERCEL_ERR_RANDOM: return REASON_NO_RANDOMNESS;
    default: return REASON_INTERNAL;
    }
}

bool succeeded(const provider *prov, tercel_result result) {
    if (result != TERCEL_OK) {
        REPORT(prov, reason_for(result), "%s", tercel_result_text(result));
    }
    return result == TERCEL_OK;
}

/* The module's entry point: loading, settings and the list of operations. */
#include "host.h"

#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>

bool work_allocate(work_memory *work, const provider *prov, size_t len) {
    work->block = OPENSSL_malloc(len + TERCEL_ALIGNMENT);
    if (work->block == NULL) {
        REPORT(prov, REASON_NO_MEMORY, "%zu bytes of work memory", len);
        return false;
    }
    work->start = align_up(work->block);
    work->len = len;
    return true;
}

static const OSSL_PARAM *gettable_params(void *prov) {
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_END,
    };
    (void)prov;
    return gettable;
}

static bool answer_text(OSSL_PARAM params[], const char *name, const char *value) {
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
    return param == NULL || OSSL_PARAM_set_utf8_ptr(param, value);
}

static int get_params(void *prov, OSSL_PARAM params[]) {
    OSSL_PARAM *status = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);
    (void)prov;
    return answer_text(params, OSSL_PROV_PARAM_NAME, "Tercel Falcon provider") &&
           answer_text(params, OSSL_PROV_PARAM_VERSION, tercel_version()) &&
           answer_text(params, OSSL_PROV_PARAM_BUILDINFO, tercel_backend_current()) &&
           (status == NULL || OSSL_PARAM_set_int(status, 1));
}

static const OSSL_ALGORITHM *query_operation(void *prov, int operation, int *no_cache) {
    (void)prov;
    *no_cache = 0;
    switch (operation) {
    case OSSL_OP_KEYMGMT: return key_managers;
    case OSSL_OP_SIGNATURE: return signatures;
    case OSSL_OP_ENCODER: return encoders;
    case OSSL_OP_DECODER: return decoders;
    default: return NULL;
    }
}

static const OSSL_ITEM *get_reason_strings(void *prov) {
    (void)prov;
    return reason_strings;
}

static void teardown(void *context) {
    provider *prov = context;
    OSSL_LIB_CTX_free(prov->libctx);
    OPENSSL_free(prov);
}

/* The position among `choices` of a setting in the provider's configuration section, which is 0 if
 * the setting is absent. */
static int read_setting(provider *prov, const OSSL_DISPATCH *core, const char *name,
                        const char *const choices[]) {
    const char *value = host_setting(prov, core, name, choices[0]);
    for (int i = 0; value != NULL && choices[i] != NULL; i++) {
        if (strcmp(value, choices[i]) == 0) {
            return i;
        }
    }
    prov->bad_setting = name;
    return 0;
}

static void read_settings(provider *prov, const OSSL_DISPATCH *core) {
    static const char *const generations[] = {"current", "older", "oldest", NULL};
    static const char *const private_layouts[] = {"oqs-sk-pk", "oqs-sk", "bc", "bare", NULL};
    static const char *const public_layouts[] = {"raw", "wrapped", NULL};
    static const char *const engines[] = {"default", "rounding", "reference", "fixed-point", NULL};
    static const uint32_t engine_flags[] = {0, TERCEL_FLAG_ROUNDING, TERCEL_FLAG_REFERENCE,
                                            TERCEL_FLAG_FIXED_POINT};
    prov->engine_flag = engine_flags[read_setting(prov, core, "engine", engines)];
    prov->oids = read_setting(prov, core, "oids", generations);
    prov->private_layout = read_setting(prov, core, "private-key-layout", private_layouts);
    prov->public_layout = read_setting(prov, core, "public-key-layout", public_layouts);
}

bool settings_are_valid(const provider *prov) {
    if (prov->bad_setting != NULL) {
        REPORT(prov, REASON_BAD_PARAMETER, "the setting %s has an unknown value",
               prov->bad_setting);
    }
    return prov->bad_setting == NULL;
}

/* Each identifier names both a key type and a signature algorithm that has no digest. */
static bool register_oids(const provider *prov, const OSSL_DISPATCH *core) {
    OSSL_FUNC_core_obj_create_fn *create =
        OSSL_FUNC_core_obj_create(find_upcall(core, OSSL_FUNC_CORE_OBJ_CREATE));
    OSSL_FUNC_core_obj_add_sigid_fn *add_sigid =
        OSSL_FUNC_core_obj_add_sigid(find_upcall(core, OSSL_FUNC_CORE_OBJ_ADD_SIGID));
    if (create == NULL || add_sigid == NULL) {
        return false;
    }
    for (const algorithm *const *alg = all_algorithms; *alg != NULL; alg++) {
        for (size_t i = 0; i < OID_GENERATIONS && (*alg)->oids[i].dotted != NULL; i++) {
            const named_oid *oid = &(*alg)->oids[i];
            if (!create(prov->handle, oid->dotted, oid->name, oid->name) ||
                !add_sigid(prov->handle, oid->dotted, "", oid->dotted)) {
                REPORT(prov, REASON_INTERNAL, "tercel: cannot register %s as %s", oid->dotted,
                       oid->name);
                return false;
            }
        }
    }
    return true;
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx) {
    static const OSSL_DISPATCH functions[] = {
        DISPATCH(PROVIDER_TEARDOWN, teardown),
        DISPATCH(PROVIDER_GETTABLE_PARAMS, gettable_params),
        DISPATCH(PROVIDER_GET_PARAMS, get_params),
        DISPATCH(PROVIDER_QUERY_OPERATION, query_operation),
        DISPATCH(PROVIDER_GET_REASON_STRINGS, get_reason_strings),
        DISPATCH(PROVIDER_GET_CAPABILITIES, get_capabilities),
        DISPATCH_END,
    };
    provider *prov = OPENSSL_zalloc(sizeof *prov);
    if (prov == NULL) {
        return 0;
    }
    prov->handle = handle;
    prov->new_error = OSSL_FUNC_core_new_error(find_upcall(in, OSSL_FUNC_CORE_NEW_ERROR));
    prov->set_error_debug =
        OSSL_FUNC_core_set_error_debug(find_upcall(in, OSSL_FUNC_CORE_SET_ERROR_DEBUG));
    prov->vset_error = OSSL_FUNC_core_vset_error(find_upcall(in, OSSL_FUNC_CORE_VSET_ERROR));
    if (prov->new_error != NULL && prov->set_error_debug != NULL && prov->vset_error != NULL &&
        host_is_compatible(prov, in) && register_oids(prov, in)) {
        prov->libctx = host_child_context(prov, in);
    }
    if (prov->libctx == NULL) {
        teardown(prov);
        return 0;
    }
    read_settings(prov, in);
    prov->random = host_random(prov, in);
    *out = functions;
    *provctx = prov;
    return 1;
}

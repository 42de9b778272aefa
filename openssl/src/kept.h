/* Public bytes of any length that an operation keeps. Copies share them until one appends, because
 * EVP copies the operation to finish it. NULL is the empty string. */
#ifndef PROVIDER_KEPT_H
#define PROVIDER_KEPT_H

#include "key.h"

typedef struct kept_bytes kept_bytes;

bool kept_append(kept_bytes **kept, const provider *prov, const void *data, size_t len);
byte_span kept_contents(const kept_bytes *kept);
kept_bytes *kept_share(kept_bytes *kept);
void kept_release(kept_bytes *kept);

#endif

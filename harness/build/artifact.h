/* What a build gives: a product, or the compiler's reasons for having none. */
#pragma once

#include "harness/base/buffer.h"

struct artifact {
    bool is_built;
    struct buffer product;
    struct buffer messages;     /* errors, or else warnings */
    struct buffer dependencies; /* the system's files that went into it, one on each line */
};

static inline void artifact_free(struct artifact *artifact)
{
    artifact->is_built = false;
    buffer_free(&artifact->product);
    buffer_free(&artifact->messages);
    buffer_free(&artifact->dependencies);
}

#define SCOPED_ARTIFACT(name) SCOPED(artifact_free) struct artifact name = {0}

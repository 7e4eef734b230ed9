/* What a build gives: a product, or the compiler's reasons for having none. */
#pragma once

#include "harness/base/buffer.h"

struct build_order {
    struct named_files files; /* with none, the one file is read from `lone_path` */
    const char *lone_path;    /* what messages call a candidate that is one file; or NULL */
    size_t only;              /* the one function that is to be called, or ALL_FUNCTIONS */
    struct buffer *notes;     /* gets a line for any choice that had to be made */
    const char *entry;        /* one of the files; NULL to have it chosen */
};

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

/* What one run of a tool gives, and what the cache keeps. */
#pragma once

#include "harness/base/buffer.h"

struct product {
    bool is_built;
    int status; /* the tool's, which is not cached */
    struct buffer content;
    struct buffer messages;     /* errors, or else warnings */
    struct buffer dependencies; /* the system's files that went into it, one on each line */
};

static inline void product_free(struct product *product)
{
    product->is_built = false;
    buffer_free(&product->content);
    buffer_free(&product->messages);
    buffer_free(&product->dependencies);
}

#define SCOPED_PRODUCT(name) SCOPED(product_free) struct product name = {0}

/* Archives for tests. */
#pragma once

#include "judge/tests/support.h"

struct packed {
    const char *path;
    struct bytes content;
    const char *link;
};

#define TEXT(name, text)                          \
    {                                             \
        .path = (name), .content = bytes_of(text) \
    }
#define DATA(name, bytes)                  \
    {                                      \
        .path = (name), .content = (bytes) \
    }
#define LINK(name, target)               \
    {                                    \
        .path = (name), .link = (target) \
    }

/* The ending, such as ".tar.gz", picks the format. Names are stored as they are, with no UTF-8
 * flag, except that ".utf8.zip" sets it. ".stored.zip" is not compressed. The list ends in a NULL
 * path. */
struct bytes pack(const char *ending, const struct packed *files);

#define PACK(ending, ...) pack(ending, (struct packed[]){__VA_ARGS__, {0}})

/* The one cached build, for every language. Threads may share a builder. */
#pragma once

#include "harness/compile/recipe.h"

enum build_status {
    BUILD_UNTRIED,
    BUILD_DONE, /* for at least one function */
    BUILD_FAILED,
    BUILD_OLD_DIALECT, /* it failed for being in that of its language */
    BUILD_NO_TOOLCHAIN,
    BUILD_FAULT, /* of the machine, or of the flags; this and the last have a fault */
};

/* A zeroed one is untried. */
struct build {
    enum build_status status;
    const char *messages;
    const char *notes; /* a line for each choice that was in doubt */
    bool lacks_header;
    struct error fault;
    struct artifact
        *artifacts; /* one; or one for each function, if they could not be built as one */
    size_t artifact_count;
    struct buffer packed; /* the artifacts as the cache keeps them */
    struct arena arena;
};

void build_submission(struct builder *builder, struct sandbox_set *sandboxes,
                      const struct build_spec *spec, struct build *build);
void build_free(struct build *build);

/* Of a build that is done. */
static inline const struct artifact *build_artifact(const struct build *build, size_t function)
{
    return &build->artifacts[build->artifact_count > 1 ? function : 0];
}

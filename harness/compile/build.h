/* The one cached build, for every language. Threads may share a builder. */
#pragma once

#include "harness/compile/sites.h"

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
        *artifacts; /* one; or one for each function that is built apart, or part of the tests */
    size_t artifact_count;
    struct buffer packed; /* the artifacts as the cache keeps them */
    struct sites sites;
    struct arena arena;
};

void build_submission(struct builder *builder, struct sandbox_set *sandboxes,
                      const struct build_spec *spec, struct build *build);
void build_free(struct build *build);

/* Has the toolchain find the tests in each of the files. `code` is the spec's own. */
bool build_list_tests(struct builder *builder, struct sandbox_set *sandboxes,
                      const struct build_spec *spec, struct test_code *code, struct arena *arena,
                      struct error *error);

/* Of a build that is done. */
static inline const struct artifact *build_artifact(const struct build *build, size_t function)
{
    return &build->artifacts[build->artifact_count > 1 ? function : 0];
}

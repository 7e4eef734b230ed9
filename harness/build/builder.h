/* Builds one suite's candidates, and knows what sandboxes they need. Threads may share one. */
#pragma once

#include "harness/build/c_compiler.h"

#define SOURCE_MOST_BYTES (4 * MIB)

struct build_options {
    bool no_cache;
    bool sanitize;
    size_t candidate_count;
};

struct builder {
    struct arena arena;
    struct cache cache;
    struct toolchain toolchain;
    struct c_compiler c;
    struct error unusable; /* why nothing can be built */
    struct sandbox_plan tool_plan;
    struct sandbox_plan case_plan;
};

/* Runs nothing yet. A missing compiler is not an error until something is built. */
void builder_init(struct builder *builder, const struct suite *suite,
                  const struct build_options *options);

/* Asks the compiler what it is. After this, case_plan is complete. */
void builder_prepare(struct builder *builder, const struct confinement *confinement,
                     struct sandbox *tools);
void builder_free(struct builder *builder);

/* `tools` follows tool_plan. False only for a fault that is not the candidate's. */
bool builder_build(struct builder *builder, struct sandbox *tools, struct build_order order,
                   struct artifact *artifact, struct error *error);

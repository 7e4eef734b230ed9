/* Builds one suite's candidates, and knows what sandboxes they need. Threads may share one. */
#pragma once

#include "harness/compile/kit.h"

#define SOURCE_MOST_BYTES (4 * MIB)

struct build_options {
    bool no_cache;
    bool sanitize;
    size_t candidate_count;
    struct words compilers; /* LANGUAGE=COMMAND */
    struct words flags;     /* LANGUAGE=FLAGS */
};

struct builder {
    struct arena arena;
    struct cache cache;
    const struct suite *suite;
    const struct confinement *confinement;
    struct build_options options;
    bool sanitize;
    struct kit
        *kits[LANGUAGE_MOST]; /* by the language's position in its table; NULL until it is needed */
};

void builder_init(struct builder *builder, const struct suite *suite,
                  const struct confinement *confinement, const struct build_options *options);
void builder_free(struct builder *builder);

struct limits builder_limits_for(const struct suite *suite, const struct language *language);

/* If not, `why_not` names the package. */
bool builder_has_toolchain(const struct suite *suite, const struct build_options *options,
                           const struct language *language, struct error *why_not);

/* Finds the language's toolchain, before any thread needs it. One that is missing is not an error
 * until something is built. */
struct kit *builder_add_kit(struct builder *builder, const struct language *language);

/* `tools` follows the kit's tool_plan, and after this its case_plan is complete. False only for a
 * fault that is not the candidate's. */
bool builder_build(struct kit *kit, struct sandbox *tools, struct build_order order,
                   struct artifact *artifact, struct error *error);

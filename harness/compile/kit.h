/* A kit is one language's toolchain with one set of flags. A builder makes each once, for all
 * threads and all the builds that ask for the same. */
#pragma once

#include "harness/base/map.h"
#include "harness/compile/memo.h"
#include "harness/compile/spec.h"
#include "harness/compile/toolchain.h"

struct kit {
    struct builder *builder;
    const struct language *language;
    struct words flags;
    struct words include_folders;
    struct tool_limits limits;
    const char *preamble; /* the spec's, or a whole program's usual start */
    bool prelude;
    bool sanitize;
    bool has_criterion;
    bool watches_heap;
    bool lacks_toolchain;
    struct digest identity; /* of all that it puts into a build */

    pthread_mutex_t lock; /* for all below, while it is being set */
    struct arena arena;
    bool is_prepared;
    struct error unusable; /* why nothing can be built */
    struct toolchain toolchain;
    struct sandbox_plan tool_plan;
    struct words environment;        /* of what it builds */
    const char *_Atomic shared_path; /* the language's `shared_name`, once it is made */
    void *state;                     /* the recipe's own, in the arena */
};

struct builder {
    const struct confinement *confinement;
    struct cache cache;
    struct memo memo;
    _Atomic uint64_t artifacts_made;
    pthread_mutex_t lock; /* for all below */
    struct arena arena;
    struct kit **kits;
    size_t kit_count;
    struct map kits_by_settings;
};

void builder_init(struct builder *builder, const struct confinement *confinement, bool no_cache);
void builder_free(struct builder *builder);

/* Finds the toolchain. One that is missing is not an error until something is built. */
struct kit *builder_kit(struct builder *builder, const struct build_spec *spec,
                        const struct language_setting *setting);

/* The folder by which some kit lets sandboxed code read `path`; or NULL. */
const char *builder_tree_holding(struct builder *builder, const char *path);

/* Runs a tool of the kit's own, unless the cache has its product under `purpose`. `files` are
 * staged for it. With no `command`, it only asks the cache. */
enum tool_result kit_run_once(struct kit *kit, struct sandbox_set *sandboxes, const char *purpose,
                              const struct words *command, struct named_files files,
                              struct product *product, struct error *error);

/* Keeps this for the rest of the run, as the language's `shared_name`. */
bool kit_share(struct kit *kit, struct bytes content, struct error *error);

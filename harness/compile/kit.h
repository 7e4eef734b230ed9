/* One language's toolchain, as one suite needs it. */
#pragma once

#include "harness/language/c/compiler.h"

/* What a runtime takes to start, with nothing to run. */
struct start_cost {
    uint64_t cpu_us;
    uint64_t wall_us;
    uint64_t memory_kib;
};

struct kit {
    const struct language *language;
    const struct suite *suite;
    struct cache *cache;
    const char *scratch;  /* a folder that lasts as long as this does */
    struct limits limits; /* the suite's, scaled for this language */
    struct words flags;
    bool sanitize;
    bool worth_precompiling;
    struct toolchain toolchain;
    struct sandbox_plan tool_plan;
    struct sandbox_plan case_plan;

    pthread_mutex_t lock; /* for all below, while it is being set */
    struct arena arena;
    bool is_prepared;
    bool lacks_toolchain;
    bool has_tried_precompiling;
    struct error unusable; /* why nothing can be built */
    struct digest identity;
    const char *shared_path;
    struct c_compiler c; /* of C and C++ */
    bool has_start_cost;
    struct start_cost start_cost;
};

/* What fills in a command, beside the kit itself. */
struct command_parts {
    struct words sources; /* staged names, the entry first */
    size_t only;          /* the one function to look for, or ALL_FUNCTIONS */
    bool is_idle;         /* the driver is to start up and stop */
};

/* {task} is one word, with commas between its parts: "program"; or "function", or "design" and the
 * class's name, and then for each function NAME:ANSWER:COUNTS:TYPE:TYPE... ANSWER is the argument
 * that holds the answer, from 1, or 0; COUNTS is 1 if the result is that answer's length. The types
 * are the result's and then the arguments', each LEAF.DEPTH as in wire_format.h. A function that is
 * not wanted has no name. With `is_idle`, {product} is "-". */
struct words kit_command(const struct kit *kit, struct arena *arena, const char *pattern,
                         const struct command_parts *parts);

/* The parts of building that a row's commands are enough for. */
bool kit_prepare_by_commands(struct kit *kit, struct sandbox *tools, struct error *error);
bool kit_build_by_commands(struct kit *kit, struct sandbox *tools, const struct build_order *order,
                           struct artifact *artifact, struct error *error);

/* For languages that have more to do. A submission as it is staged, with its entry first. */
struct staged_files {
    struct named_file *items;
    size_t count;
    struct words sources;
};

bool kit_has_main(struct bytes source);
struct staged_files kit_read_files(const struct kit *kit, struct arena *arena,
                                   const struct build_order *order);
bool kit_stage_files(const struct kit *kit, struct sandbox *tools, const struct staged_files *files,
                     struct error *error);
struct hasher kit_hash_files(const struct kit *kit, const struct staged_files *files);

/* Fails, naming the type, if the suite has one that only C can be called with. */
bool kit_check_types(const struct kit *kit, struct error *error);

/* Makes the shared file from the cache, or else with `command` over what `stage` puts on the stage.
 */
bool kit_share(struct kit *kit, struct sandbox *tools, const struct words *command,
               struct error *error);

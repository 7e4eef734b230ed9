/* Filling in the commands of a language's row. */
#pragma once

#include "harness/compile/kit.h"

struct command_parts {
    struct words sources; /* staged names, the entry first */
    const char *task;
    uint64_t memory_bytes;
    bool is_for_host;
};

/* {libraries} is the personal libraries, each after a colon. language.h lists the other fillings.
 */
struct words command_fill(const struct kit *kit, struct arena *arena, const char *pattern,
                          const struct command_parts *parts);

/* Lets jobs of this task be forked from the language's host, if it has one. */
void command_add_host(const struct kit *kit, struct arena *arena, const char *task,
                      struct sandbox_plan *plan);

/* A task is one word, with commas between its parts: "program", "tests", "sample", "function" or
 * "design", and then for each function NAME:ANSWER:COUNTS:TYPE:TYPE... ANSWER is the argument that
 * holds the answer, from 1, or 0; COUNTS is 1 if the result is that answer's length. The types are
 * the result's and then the arguments', each LEAF.DEPTH as in wire_format.h. A function that is not
 * wanted has no name. */
const char *command_task(struct arena *arena, const struct build_spec *spec, size_t only);

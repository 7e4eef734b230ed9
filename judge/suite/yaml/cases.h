/* Reading one case: the steps that the kinds of suite share. */
#pragma once

#include "judge/suite/yaml/suite.h"

enum case_key {
    NAME,
    EXPECTED,
    INPUT,
    ARGS,
    EXIT,
    CALLS,
    GROUP,
    POINTS,
    HIDDEN,
    FILES,
    INPUT_FILE,
    EXPECTED_FILE,
    RUN,
    STDERR,
    OUTPUT_FILES,
    STEPS,
    STDIO,
    IGNORE_CASE,
    CHECK,
    TOLERANCE,
    HINT,
    CASE_KEY_COUNT
};

extern const char *const case_keys[CASE_KEY_COUNT];

struct case_reader {
    struct yaml_file *file;
    const struct suite *suite;
    struct arena *arena;        /* for the case's input and answer */
    struct suite_reader *whole; /* NULL for a case that is not added to the suite */
    bool implies_groups; /* with none declared, a misspelt one cannot lose points or secrecy */
    struct map lines_by_name;
    size_t position;
    struct words own_keys; /* those of case_keys that this kind of suite has */

    /* Of the case in hand. */
    struct arena values;
    const struct node *found[CASE_KEY_COUNT];
    const struct node *arguments[MOST_ARGUMENTS + CASE_KEY_COUNT];
    const struct value *latest_tree;
};

/* Sorts a case's entries into `arguments`, by `parameters`, and `found`. A parameter outranks a key
 * of the same name. */
bool yaml_sort_case_keys(struct case_reader *reader, const struct node *node, const char *what,
                         const struct words *parameters);

/* A program's `run`, `stderr`, `output_files`, `steps` and `stdio`. */
bool yaml_read_demands(struct case_reader *reader, struct test_case *test);

/* After sorting: its name, group, points, files, rules and hint. */
bool yaml_read_common_keys(struct case_reader *reader, struct test_case *test);

/* Reads the YAML of one case, without its "- ", under all of the suite's rules. The case is not
 * added to the suite; its input and answer go in `arena`. */
bool yaml_read_lone_case(const struct suite *suite, const char *origin, struct bytes text,
                         struct arena *arena, struct test_case *test, struct error *error);

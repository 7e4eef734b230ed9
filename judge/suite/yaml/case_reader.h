/* What reading a case and reading its calls share. */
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
    CASE_KEY_COUNT
};

extern const char *const case_keys[CASE_KEY_COUNT];

struct case_reader {
    struct yaml_file *file;
    struct suite *suite;
    struct suite_reader *whole;
    size_t function;         /* of a function suite: the one that the case in hand calls */
    struct words parameters; /* of a lone function */
    struct words own_keys;   /* those of case_keys that this kind of suite has */
    struct words keys;       /* the parameters, then the own keys that they leave free */
    struct words call_names; /* of a design problem, by function */
    bool implies_groups;     /* with none declared, a misspelt one cannot lose points or secrecy */
    struct arena key_lists;
    struct map lines_by_name;
    struct arena values; /* of the case in hand */
    const struct node *found[CASE_KEY_COUNT];
    const struct node *arguments[MOST_ARGUMENTS + CASE_KEY_COUNT];
    const struct value *latest_tree;
};

/* From the reader's `found` and `arguments`, into the case's input and expected answer. */
bool yaml_read_calls(struct case_reader *reader, struct test_case *test);

/* A teacher's tests that are code, and are built together with each submission. */
#pragma once

#include "harness/base/digest.h"

enum test_framework { FRAMEWORK_PLAIN, FRAMEWORK_CRITERION, FRAMEWORK_UNITY };

struct listed_test {
    const struct test_file *file;
    const char *name;
    const char *request;  /* the runner's standard input */
    const char *function; /* that our own main is to call; or NULL */
    uint32_t first_line;  /* both are 0 if it is in an included file */
    uint32_t last_line;
    bool is_disabled;
    bool states_exit_code;
};

struct test_file {
    const char *name; /* on the stage */
    const char *path; /* for messages */
    struct bytes text;

    /* These are set by listing it. */
    enum test_framework framework;
    bool keeps_main; /* its own main starts the tests */
    size_t part;     /* the artifact that has it */
    struct listed_test *tests;
    size_t test_count;
};

struct test_code {
    struct test_file *files; /* all in the spec's language */
    size_t file_count;
    size_t part_count;
    size_t stated_count;   /* of the given sources; the rest were found beside the tests */
    struct words includes; /* the files that they include or import, by the names that they use */
    struct named_files spares; /* headers for a submission that has none of that name */
    const char *entry;         /* a source that they need by its name; or NULL */
    struct words doubts;       /* from listing them, a sentence each */
    bool runs_ignored;         /* Unity's TEST_IGNORE() does nothing */
    bool exposes;              /* they are compiled after the entry's text */
};

/* `code` may be NULL. */
bool test_code_uses(const struct test_code *code, enum test_framework framework);
void test_code_hash(struct hasher *hasher, const struct test_code *tests);

struct listed_test *test_file_add(struct arena *arena, struct test_file *file, const char *name);

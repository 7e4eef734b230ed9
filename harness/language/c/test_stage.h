/* What is staged for a teacher's C or C++ tests, and the text of their translation units. */
#pragma once

#include "harness/language/c/project.h"

/* Comes before the system's headers. */
#define OWN_INCLUDES GENERATED_PREFIX "include/"
#define RUNNER_FOLDER "harness/language/c/runner/"

/* Adds the runner's files and the spare headers, and leads each of the tests' includes to the file
 * of that name, wherever it lies. Returns the name of a spare header with code in it; or NULL. */
const char *c_test_stage(struct c_project *project);

/* Compiles a file of the teacher's as a test, followed by its table if it is one of the test files.
 * `changed` takes the place of its text, if it has data. */
void c_test_write_unit(struct buffer *out, const struct test_code *code, const char *name,
                       const struct test_file *file, struct bytes changed);

static inline bool c_test_has_gates(const struct test_file *file)
{
    return file->keeps_main && file->framework == FRAMEWORK_PLAIN;
}

void c_test_write_runner(struct buffer *out, const struct test_file *file);

/* A file that defines these names as missing.h says. */
void c_test_write_missing(struct buffer *out, const struct words *names);

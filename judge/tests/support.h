/* For tests that use the real program. Criterion runs each test in a process of its own, and each
 * gets a folder of its own, which is its working folder and is removed when it ends. */
#pragma once

#include <criterion/criterion.h>
#include <jansson.h>

#include "harness/base/arena.h"
#include "harness/base/buffer.h"

/* Put this once in each file: its tests then start in their own folder. */
#define SUITE_IN_FOLDER(name) TestSuite(name, .init = enter_test_folder, .fini = leave_test_folder)

void enter_test_folder(void);
void leave_test_folder(void);

/* Lasts as long as the test. */
extern struct arena test_arena;
const char *format(const char *pattern, ...) PRINTF_LIKE(1);

const char *test_folder(void);
const char *project_path(const char *path);

/* Makes any folders on the way. */
void write_file(const char *path, const char *text);
void write_bytes(const char *path, struct bytes content);
const char *read_file(const char *path);

struct run {
    int status; /* 128 plus the signal, if one ended it */
    const char *out;
    const char *err;
    json_t *json; /* standard output, if that is JSON */
};

/* Runs a line of sh. There `rookjudge` is the program under test, $PROJECT is the checkout, and
 * HOME, TMPDIR and the cache are in the test's folder. */
struct run shell(const char *pattern, ...) PRINTF_LIKE(1);

/* Before a command: as on a machine that has only a C compiler. */
#define ONLY_C "CXX=absent JAVAC=absent NODE=absent PYTHON=absent RUSTC=absent GO=absent "

/* Writes suite.yaml and solution.c, and grades the one on the other with --format json. */
struct run grade(const char *suite, const char *source, const char *options);

/* In JSON results. A NULL name means the first candidate. */
json_t *candidate_named(struct run run, const char *name);
json_t *case_at(json_t *candidate, size_t index);
const char *text_at(json_t *object, const char *key);
double number_at(json_t *object, const char *key);

/* The candidate's message, or else that of its first case that has one. */
const char *reason_of(json_t *candidate);

/* The first candidate got this verdict, for a reason that contains these words. */
void expect_verdict(struct run run, const char *verdict, const char *words);
void expect_contains(const char *text, const char *part);
void expect_lacks(const char *text, const char *part);

/* Exit status 2, nothing on standard output, and these words on standard error. */
void expect_refusal(struct run run, const char *words);

/* Grades on suite.yaml, and expects this many candidates, all of them AC. */
struct run expect_all_accepted(const char *arguments, size_t count);

/* The same with status 1. The hint may be in the report or on standard error. */
void expect_failure_with_hint(const char *arguments, const char *hint);

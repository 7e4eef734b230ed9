/* A copy of a suite for students. It is written afresh from what was loaded, and never copied and
 * then pruned, so that no comment, anchor or stray file can carry a secret. */
#pragma once

#include "judge/grading/task.h"
#include "judge/suite/yaml/write.h"

struct handout_file {
    const char *name;
    struct bytes content;
    const char *source; /* a file to copy in place of that; or NULL */
};

struct handout {
    struct arena arena;
    const struct task *task; /* its cases are the visible ones, with their answers */
    struct handout_file *files;
    size_t file_count;
    struct named_files written_out; /* embedded in the suite's file, and not in `files` */
    const char *suite_name;         /* of the file that students name */
    struct suite visible_tests;     /* a suite of tests, without its hidden test files */
    const char *command;
    struct error *error;
};

/* Leaves only the visible cases in the task. Fails if there is none, or if a file of tests has both
 * visible and hidden ones. */
bool handout_choose_cases(struct task *task, struct error *error);

/* Takes a zeroed handout but for its task and error. Free it even after a failure. */
bool handout_make(struct handout *handout);
void handout_free(struct handout *handout);

/* The folder has to be new or empty, since an earlier handout may hold what is now hidden. */
bool handout_check_folder(const char *folder, struct error *error);

/* Writes the handout, loads it back, and removes it if its cases differ. */
bool handout_write(const struct handout *handout, const char *folder);

/* What the parts share. */

void handout_add(struct handout *handout, const char *name, struct bytes content);
void handout_add_copy(struct handout *handout, const char *name, const char *source);
void handout_add_all(struct handout *handout, const char *folder, struct named_files files);

bool handout_add_suite(struct handout *handout);
bool handout_add_package(struct handout *handout);
void handout_write_cases(struct handout *handout, struct buffer *out);

/* Writes the rules of comparing that differ from `inherited`, or from the kind's defaults if that
 * is NULL. */
void handout_write_rules(struct case_writer *writer, const struct text_rules *rules,
                         const struct text_rules *inherited);
/* The points, the hint and the files of one of the task's cases. */
void handout_write_standing(struct handout *handout, struct case_writer *writer,
                            const struct test_case *test);
void handout_write_stdio(struct buffer *out, struct stdio_files stdio);

/* Writes a YAML value for the files, and adds them below `folder` if it names them by their paths.
 */
void handout_write_files(struct handout *handout, struct buffer *out, const char *folder,
                         struct named_files files);

/* Writes `tests` and the patterns under `cases`, and adds the visible test files. */
bool handout_write_tests(struct handout *handout, struct buffer *out);
const char *handout_case_name(const struct task *task, const struct test_case *test);
bool handout_check_tests(const struct suite *suite, struct error *error);

/* Fails if a file for students is the same as a solution or a hidden case's file. */
bool handout_check_secrets(const struct handout *handout);

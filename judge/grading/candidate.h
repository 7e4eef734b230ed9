/* A submission, with what the judge knows of it. */
#pragma once

#include "harness/compile/build.h"
#include "judge/suite/suite.h"
#include "judge/suite/verdict.h"

/* What it is run for, which decides how it is built and what limits it gets. */
enum candidate_role {
    ROLE_SOLUTION,
    ROLE_REFERENCE,
    ROLE_GENERATOR,
    ROLE_CHECKER, /* or an interactor, or an input validator */
};

struct candidate {
    struct submission submission; /* its name is unique in its list */
    enum candidate_role role;
    const char *note;        /* how it was read, a sentence on each line; or NULL */
    const char *id;          /* Moodle's or Canvas's; or NULL */
    const char *return_name; /* under which they take feedback back; or NULL */
    const char *found_in;    /* the folder of which each source is a candidate; or NULL */
    struct sample_origin origin;
    bool is_student;
    bool is_late;
    const struct jury_solution *jury; /* if it is a package's own */
    enum verdict expected;            /* by verify; otherwise SKIP */

    struct named_files answers; /* in place of a program: see answers.h */

    struct build build;
    struct build project;             /* by the suite's `build`, for its tests to run in */
    bool lacks_header;                /* as its build said, which may be freed by now */
    uint64_t own_cpu_us;              /* in place of the task's limit; or 0 */
    struct case_result *timed_passes; /* by case, from deriving the time limit; or NULL */
    bool omits_lines;                 /* see struct build_spec */
    bool has_double_time;
    bool is_only_timed;             /* no checker is asked about it */
    _Atomic unsigned shared_passes; /* of its cases, in a process that they shared */
    _Atomic unsigned shared_failures;
    _Atomic bool is_known_to_be_slow;
};

struct candidates {
    struct candidate *items;
    size_t count;
};

/* Each path is a source file, or a folder in which every source file is one candidate. */
bool candidates_find(struct arena *arena, const struct suite *suite, const struct words *paths,
                     struct candidates *found, struct error *error);

/* Those that share a name go by their paths. */
void candidates_name_apart(const struct candidates *candidates);

void candidates_add(struct arena *arena, struct candidates *candidates,
                    const struct candidate *candidate);

struct candidate candidate_of_file(const char *name, const char *path, enum candidate_role role);
struct candidate candidate_of_program(struct arena *arena, const struct suite *suite,
                                      const char *name, const struct program *program,
                                      enum candidate_role role);
struct candidate candidate_of_jury(struct arena *arena, const struct suite *suite,
                                   const struct jury_solution *jury);
void candidate_free(struct candidate *candidate);
void candidates_free(struct candidates candidates);

/* A kind of suite: what its cases are, how one is run, and how its answer is judged and shown.
 * Each is a file in judge/kinds, and no other code asks which kind a suite is. */
#pragma once

#include <jansson.h>

#include "judge/suite/suite.h"

struct build;
struct case_reader;
struct case_run;
struct case_writer;
struct fields;
struct suite_keys;
struct generation;
struct judgement;
struct node;
struct round;
struct run_spec;
struct suite_reader;

enum { MOST_CHECKS = 5 };

struct suite_kind {
    unsigned number;  /* stored results' fingerprints hold it, so it never changes */
    const char *noun; /* for what a candidate is */
    const char *check_names[MOST_CHECKS]; /* any that are left over are NULL */
    enum check checks[MOST_CHECKS];       /* the first is the default */
    unsigned case_keys; /* a set of enum case_key, beside those that every case has */
    bool has_tolerance; /* even if the suite states none */
    bool takes_interactor;
    bool takes_commands;  /* `build` and `run` */
    bool answers_in_text; /* so `ignore_case` and `stdio` apply */
    bool takes_folders;   /* of input and answer files, as its cases */
    bool times_calls;     /* compare can repeat a case within one process */

    /* Reading and writing YAML. The first kind that claims a suite gets it. */
    bool (*claims)(const struct suite *suite, const struct suite_keys *keys);
    bool (*read_interface)(struct suite_reader *reader, const struct suite_keys *keys);
    bool (*read_case)(struct case_reader *reader, const struct node *node, struct test_case *test);
    void (*write_case)(struct case_writer *writer, const struct test_case *test);
    /* The keys that hold a case's input, in the order in which a statement gives them. */
    struct words (*input_keys)(struct arena *arena, const struct suite *suite);

    /* Random inputs. Without `generate`, only a suite's own generator can make them. */
    bool (*generate)(const struct suite *suite, struct generation generation, struct arena *arena,
                     struct bytes *input, struct error *error);
    /* Whether `generate` can make an input of this size. NULL if it always can. */
    bool (*check_size)(const struct suite *suite, uint64_t size, struct error *error);
    /* Takes what a generator printed as a case. */
    bool (*read_generated)(const struct suite *suite, const char *origin, struct bytes text,
                           struct arena *arena, struct test_case *test, struct error *error);

    /* Completes the run of a case. NULL if its input is only a stream. */
    void (*plan_run)(const struct build *build, const struct test_case *test, struct case_run *seen,
                     struct run_spec *spec);
    /* Whether the case needs another run after this one. NULL if it never does. */
    bool (*plan_next_round)(const struct suite *suite, const struct test_case *test,
                            const struct case_run *seen, struct round *round);
    /* For a case that judges itself. It then has no answer, and none of the next three. */
    void (*judge_whole)(struct judgement *judgement, const struct suite *suite,
                        const struct test_case *test, const struct case_run *seen,
                        const char *path);
    /* What a run answered, in the form of a case's `expected`. */
    struct bytes (*answer_of)(struct arena *arena, const struct case_run *seen);
    /* Compares a run that ended well with the case's answer. */
    void (*judge)(struct judgement *judgement, const struct suite *suite,
                  const struct test_case *test, const struct case_run *seen);
    /* Adds an integer of the case's answer for which the tolerance lets a wrong one pass. NULL if
     * integers are always exact. */
    bool (*find_loose_integer)(const struct suite *suite, const struct test_case *test,
                               struct buffer *found);
    /* Adds what helps to understand a judgement, whoever made it. These two may be NULL. */
    void (*explain)(struct judgement *judgement, const struct suite *suite,
                    const struct case_run *seen);

    void (*show_input)(struct arena *arena, struct fields *fields, const struct suite *suite,
                       const struct test_case *test);
    /* On one line, for a case that has no answer to compare with. */
    void (*show_answer)(struct buffer *out, const struct case_run *seen);
    json_t *(*json_of_input)(const struct suite *suite, struct bytes input);
    json_t *(*json_of_answer)(struct bytes answer);
    bool shows_checker_json; /* in place of the input and the answers as they are */
};

static inline struct words suite_kind_check_names(const struct suite_kind *kind)
{
    struct words names = {(const char **)kind->check_names, 0};
    while (names.count < MOST_CHECKS && kind->check_names[names.count])
        names.count++;
    return names;
}

/* The one model of a suite, whatever it was read from. */
#pragma once

#include "harness/suite/constraint.h"
#include "harness/suite/limits.h"
#include "harness/suite/signature.h"

enum { SUITE_MOST_CASES = 10 * 1000 * 1000 };

enum suite_kind {
    SUITE_PROGRAM,
    SUITE_FUNCTION,
    SUITE_DESIGN, /* a constructor, which comes first, and its methods */
};

enum check {
    CHECK_EXACT,
    CHECK_TOKENS,
    CHECK_LINES,
    CHECK_UNORDERED,
    CHECK_UNORDERED_DEEP,
};

struct function {
    struct signature signature;
    struct constraint *constraints; /* by slot */
    bool is_destructor;
};

#define ALL_FUNCTIONS SIZE_MAX

struct language_setting {
    const char *compiler; /* or NULL */
    struct words flags;
    double time_factor; /* 0 for none */
    double memory_factor;
};

struct group {
    const char *name;
    struct place place;
    double points;
    size_t function;
    bool has_points;
    bool has_function;
    bool is_all_or_nothing;
    bool is_hidden;
};

/* Values are kept encoded, which is compact and is what a case's process is sent. */
struct test_case {
    const char *name;
    struct bytes input;    /* a program's standard input, or a list of calls */
    struct bytes expected; /* its standard output, or a list of one answer for each call */
    struct words arguments;
    struct named_files files; /* for its working folder */
    size_t group;             /* from 1; 0 for none */
    double points;
    int exit_status;
    bool has_points; /* of its own */
    bool is_hidden;
    bool has_expected;
    bool has_exit_status;
    bool is_random; /* its input is yet to be drawn, from this seed */
    uint64_t seed;
    struct place place;
};

struct suite {
    struct arena arena;
    const char *path;
    const char *name;
    enum suite_kind kind;
    struct function *functions;
    size_t function_count;
    bool calls_only_by_group; /* it has no function but its groups' */
    struct group *groups;
    size_t group_count;
    struct named_files headers; /* the teacher's, for every candidate */
    struct named_files sources;
    struct words named_paths; /* of those, and of the cases' files */
    struct limits limits;
    enum check check;
    bool has_tolerance;
    double tolerance;
    struct words cflags;
    struct language_setting *languages; /* in the order of their table; or NULL */
    bool prelude;
    bool sanitize;
    const char *solutions; /* or NULL */
    struct place solutions_place;
    const char *reference; /* or NULL: the solution whose answers are right */
    struct place reference_place;
    const char *generator; /* or NULL: a program that prints an input for a seed */
    struct place generator_place;
    struct test_case *cases;
    size_t case_count;
};

/* Reports every mistaken case, up to ten. Free the suite even after a failure. */
bool suite_load(struct suite *suite, const char *path, struct error *error);
bool suite_load_text(struct suite *suite, const char *path, struct bytes text, struct error *error);

/* Reads the YAML of one case, without its "- ", under all of the suite's rules. The case is not
 * added to the suite; its input and answer go in `arena`. */
bool suite_read_case(const struct suite *suite, const char *origin, struct bytes text,
                     struct arena *arena, struct test_case *test, struct error *error);
void suite_free(struct suite *suite);

/* Reports a mistake that shows only after loading, at its place in the suite. Returns false. */
bool suite_mistake(const struct suite *suite, struct place place, const char *cause,
                   struct error *error);

static inline bool test_case_is_judged(const struct test_case *test)
{
    return test->has_expected || test->has_exit_status;
}

/* Of a function or design suite's case, whose input is an encoded list. */
static inline size_t test_case_call_count(const struct test_case *test)
{
    uint32_t count = 0;
    memcpy(&count, test->input.data + 1, sizeof count);
    return count;
}

/* From 1; 0 if there is none of that name. */
size_t suite_group_named(const struct suite *suite, const char *name);

/* A zeroed case at the end of the list. Pointers to the others do not survive it. */
struct test_case *suite_add_case(struct suite *suite);

/* A call is a list: its function's number, then the arguments that a case types. */
struct value suite_new_call(struct arena *arena, const struct suite *suite, size_t function);

static inline const struct function *suite_function_of(const struct suite *suite,
                                                       const struct value *call)
{
    return &suite->functions[call->items[0].integer];
}

static inline struct value *call_argument(const struct value *call, const struct function *function,
                                          unsigned slot)
{
    return &call->items[1 + slot - function->signature.first_typed];
}

/* What a case's `calls` calls it: MinStack for minStackCreate, push for minStackPush. */
const char *suite_call_name(struct arena *arena, const struct suite *suite, size_t function);

struct bytes suite_encode(struct arena *arena, const struct value *value);

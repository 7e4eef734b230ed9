/* The one record of a run, from which every report is made.
 *
 * Every string in it is visible text (see text_add_visible): valid UTF-8, with no control character
 * but line feed and tab, and in names not even those. A report only adds its own format's escapes.
 */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/text.h"
#include "judge/results/verdict.h"

/* One thing to show about a case, such as an argument or what was printed. */
struct field {
    const char *label;
    const char *text;
};

struct fields {
    struct field *items;
    size_t count;
};

/* Kept only for a case that did not pass. */
struct explanation {
    const char *message; /* one line */
    struct fields fields;
};

struct case_result {
    enum verdict verdict;
    bool has_run;
    uint64_t cpu_us;
    uint64_t wall_us;
    uint64_t memory_kib;
    const struct explanation *explanation;
};

struct case_info {
    const char *name;
    bool is_judged;      /* false if there is no answer to compare with */
    struct fields input; /* drawn when some candidate first fails it */
};

struct candidate_result {
    const char *name;
    const char *path;
    enum verdict build;        /* AC once it is built; else CE, JE, or SKIP until it is tried */
    const char *build_message; /* the compiler's errors, or the fault */
    struct case_result *cases; /* in suite order */
};

struct suite_result {
    const char *name;
    const char *path;
    uint64_t cpu_limit_us;
    uint64_t memory_limit_bytes;
    bool stops_at_failure;
    struct case_info *cases;
    size_t case_count;
    struct candidate_result *candidates;
    size_t candidate_count;
};

struct results {
    struct arena arena;
    struct words sandbox; /* its layers */
    struct suite_result **suites;
    size_t suite_count;
    uint64_t elapsed_us;
};

struct suite_result *results_add_suite(struct results *results);
void results_free(struct results *results);

/* With --fail-fast, forgets the cases that other workers had started past a first failure, so that
 * the results do not depend on -j. */
void results_settle(struct suite_result *suite);

/* A copy that keeps the promise above. */
const char *results_text(struct arena *arena, struct bytes text, enum text_style style);
void fields_add(struct arena *arena, struct fields *fields, const char *label, struct bytes text);

static inline const char *case_message(const struct case_result *result)
{
    return result->explanation ? result->explanation->message : "";
}

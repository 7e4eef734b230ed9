/* The one record of a run, from which every report is made.
 *
 * Every string in it is visible text (see text_add_visible): valid UTF-8, with no control character
 * but line feed and tab, and in names not even those. A report only adds its own format's escapes.
 */
#pragma once

#include "harness/base/arena.h"
#include "judge/check/fields.h"
#include "judge/results/audit.h"
#include "judge/results/shard.h"
#include "judge/suite/rules.h"
#include "judge/suite/sample.h"
#include "judge/suite/verdict.h"

/* The field that holds all that a checker said. */
#define REMARKS_LABEL "checker"

/* Kept only for a case that did not pass, or on which a checker had something to say. */
struct explanation {
    const char *message; /* one line */
    struct fields fields;
    const char *place;    /* FILE:LINE of a crash whose message has none; or NULL */
    bool wants_sanitizer; /* to find that; it is not stored */
    bool has_score;
    double score; /* the checker's */
};

struct case_result {
    enum verdict verdict;
    bool has_run;
    uint64_t cpu_us;
    uint64_t wall_us;
    uint64_t memory_kib;
    const struct explanation *explanation;
};

struct group_info {
    const char *name;
    bool is_all_or_nothing;
};

struct case_info {
    const char *name;
    bool is_judged;      /* false if there is no answer to compare with */
    bool is_hidden;      /* from students: nothing of it may reach them */
    size_t group;        /* among the suite's, from 1; 0 for none */
    double points;       /* its share, even in a group that is all or nothing */
    struct fields input; /* drawn when some candidate first fails it */
};

/* What stress did with a candidate. Its one case is the failing input, if there is one. */
struct stress_result {
    uint64_t first_seed;
    uint64_t inputs_tried;
    uint64_t failing_seed;
    const char *reduction;      /* how the input came to be as small as it is */
    const char *case_yaml;      /* NULL if no input failed */
    const char *counterexample; /* the same as JSON */
    const char *saved_in;       /* or NULL */
    bool is_for_folder;         /* the suite has no YAML file to paste it into */
};

enum timing_method {
    TIMED_IN_BATCHES,       /* many calls in each process */
    TIMED_IN_FRESH_PROCESS, /* one call in each, as it is only right that way */
    TIMED_AS_PROGRAM,       /* the kernel's CPU time for the whole process */
};

/* A median with its 95% interval, in nanoseconds for one call. */
struct estimate {
    double ns;
    double low_ns;
    double high_ns;
};

/* What compare measured of a candidate that passed. */
struct timing {
    struct estimate time;
    double ratio;      /* to the fastest */
    unsigned rank;     /* from 1; shared by those that cannot be told apart */
    double hidden_gap; /* as in struct series; not stored */
    unsigned rounds;
    uint64_t memory_kib; /* the peak of one case */
    double loop_ns; /* an empty call's, which shows how fast the machine was; 0 for a program */
    enum timing_method method;
    bool clocks_disagree; /* the process's own clock and the kernel's CPU time */
};

struct growth_point {
    uint64_t size;
    struct estimate time;
};

/* Time against size, from compare --sizes. */
struct growth {
    struct growth_point *points; /* by size */
    size_t point_count;
    bool has_exponent;
    double exponent, low_exponent, high_exponent;
    uint64_t fitted_from;    /* the least size that the exponent rests on */
    uint64_t dropped_at;     /* the size at which it failed, or 0 */
    const char *drop_reason; /* one line */
};

/* A student's row in the teacher's sheet. */
struct adjustment {
    bool has_late_days;
    bool has_score;
    double late_days;
    double points;
    double score;
    const char *comment;      /* these two may be NULL */
    const char *gradebook_id; /* where the download has none, or another */
};

/* What is kept of a student's work, beside its results. */
struct student_work {
    struct named_files sources; /* for reading; they may be cut short */
    const char *likeness;       /* equal for copies; NULL if it is too short to tell */
    const char *return_name;    /* under which the course site takes feedback back; or NULL */
};

/* What a package's own grader made of a group. */
struct grade {
    enum verdict verdict; /* SKIP if it was not asked */
    double score;
};

struct candidate_result {
    const char *name;
    const char *path;

    enum verdict build;        /* AC once it is built; else CE, JE, or SKIP if it is not tried */
    const char *build_message; /* the compiler's errors, the fault, or why it is not graded */
    const char
        *students_build_message; /* in place of that, if it tells of a hidden test; or NULL */
    struct case_result *cases;   /* in suite order */
    const struct grade *grades;  /* by aggregation; or NULL */
    const char *fingerprint;     /* of its files; or NULL */
    const char *warnings;        /* the compiler's, after a build that worked; or NULL */
    const char *student_id;      /* Moodle's or Canvas's; or NULL */
    const char *note;            /* how the submission was read, a sentence on each line; or NULL */
    struct sample_origin origin;
    const struct student_work *work; /* these three may be NULL */
    const struct adjustment *adjustment;
    struct words *copies; /* the names of all who have its likeness, its own too */
    bool is_late;
    enum verdict expected;              /* by verify; otherwise SKIP */
    struct expectations expectations;   /* a package's, which then decide in place of that */
    const struct stress_result *stress; /* these three may be NULL */
    struct timing *timing;
    struct growth *growth;
};

struct suite_result {
    const char *name;
    const char *path;
    const char *fingerprint; /* of the suite and the options; or NULL */
    uint64_t cpu_limit_us;
    const char *cpu_limit_origin; /* where it was derived; or NULL */
    uint64_t memory_limit_bytes;
    bool stops_at_failure;
    bool is_shard;            /* so most cases are other shards' */
    bool is_class;            /* the candidates are students */
    bool is_regrade;          /* of some of them, so one who is not here is not gone */
    bool is_adjusted;         /* by a sheet, even one that names nobody here */
    bool has_inherited_marks; /* from a baseline, and not from a sheet of its own */
    struct late_rule late;
    struct group_info *groups;
    size_t group_count;
    const struct aggregation *aggregations; /* a package's, as in its suite; or NULL */
    struct evaluation_plan
        evaluation; /* with one, it is some of a benchmark's samples, on one case */
    bool is_comparison;
    double floor_ns;     /* of a comparison of programs: an empty one's time */
    struct words advice; /* of a comparison: warnings about noise, a sentence or two each */
    bool is_selection;   /* of the suite's cases, so one that is not here may not be gone */
    struct case_info *cases;
    size_t case_count;
    struct candidate_result *candidates;
    size_t candidate_count;
};

enum change_kind {
    CHANGE_BROKE,
    CHANGE_MENDED,
    CHANGE_ALTERED,
    CHANGE_NEW,
    CHANGE_GONE,
    CHANGE_SLOWER, /* these two are about a candidate's timing, and no one case */
    CHANGE_FASTER,
    CHANGE_KIND_COUNT
};

/* One difference from a baseline. Where there was or is no such case, its verdict is SKIP. */
struct change {
    enum change_kind kind;
    const char *suite;
    const char *candidate;
    const char *test;
    enum verdict before;
    enum verdict after;
    const char *message;
};

struct score_change {
    const char *student;
    double before;
    double after;
    double max_score;
};

struct changes {
    const char *baseline; /* its path; NULL if there is none */
    struct change *items;
    size_t count;
    struct score_change *scores; /* of a class */
    size_t score_count;
    bool has_regression;
};

const char *change_kind_name(enum change_kind kind);

struct results {
    struct arena arena; /* paged, once it has a suite */
    struct shard shard;
    struct words sandbox; /* its layers */
    struct suite_result **suites;
    size_t suite_count;
    uint64_t elapsed_us;
    const char *suite_faults; /* mistakes that did not stop the grading; or NULL */
    struct words
        faulty_suites; /* the paths of those that those are about, even if they did not load */
    struct changes changes;
    struct audit_result *audit; /* or NULL; the one suite then has only the reference */
};

struct suite_result *results_add_suite(struct results *results);
void results_free(struct results *results);

/* After going through one candidate's cases, so that a large run is never all in memory. */
void results_note_visit(const struct suite_result *suite);

/* A run in several parts can claim only the layers that all of them had. */
void results_keep_common_layers(struct results *results, const struct words *layers);

bool results_have_same_cases(const struct suite_result *a, const struct suite_result *b);

/* Of two fingerprints. */
static inline bool results_are_alike(const char *a, const char *b)
{
    return a && b && same_text(a, b);
}

/* Forgets the cases of a candidate that is not graded after all. With --fail-fast, also forgets the
 * cases that other workers had started past a first failure, so that the results do not depend on
 * -j. */
void results_settle(struct suite_result *suite);

struct expectations results_expectations(struct arena *arena, struct expectations expectations);

/* Its language is one that this machine lacks, and it is a package's own. */
static inline bool candidate_is_excused(const struct candidate_result *candidate)
{
    return candidate->build == VERDICT_SKIP && candidate->build_message[0];
}

static inline const char *case_message(const struct case_result *result)
{
    return result->explanation ? result->explanation->message : "";
}

/* A candidate that was not built fails every case. */
static inline enum verdict candidate_verdict_at(const struct candidate_result *candidate,
                                                size_t test)
{
    return verdict_is_failure(candidate->build) ? candidate->build : candidate->cases[test].verdict;
}

/* The one model of a suite, whatever it was read from. It is constant once it is loaded. */
#pragma once

#include "harness/compile/spec.h"
#include "judge/suite/constraint.h"
#include "judge/suite/limits.h"
#include "judge/suite/program.h"
#include "judge/suite/rules.h"
#include "judge/suite/sample.h"
#include "judge/suite/verdict.h"

#define SUITE_MOST_BYTES (512 * MIB)
#define SUITE_USUAL_TOLERANCE 1e-5

#define SUITE_BUILDS_ITSELF                                                                      \
    "a project is built by its own command, which cannot be sanitized for it; put the flags in " \
    "\"build\", as in: make CFLAGS=-fsanitize=undefined"

enum { SUITE_MOST_CASES = 10 * 1000 * 1000 };

enum check {
    CHECK_EXACT,
    CHECK_TOKENS,
    CHECK_LINES,
    CHECK_SPACING, /* tokens, and the same spaces between them */
    CHECK_UNORDERED,
    CHECK_UNORDERED_DEEP,
    CHECK_CONTAINS,
    CHECK_REGEX,
};

/* How an answer is compared. */
struct text_rules {
    enum check check;
    bool ignores_case;
    bool has_tolerance;
    double absolute_tolerance;
    double relative_tolerance;
};

/* The parts of those that a case, a group or the command line states. */
struct rule_changes {
    struct text_rules to;
    bool sets_check;
    bool sets_tolerance;
    bool sets_letter_case;
};

/* Files of the working folder in place of the standard streams. Either may be NULL. */
struct stdio_files {
    const char *input;
    const char *output;
};

/* What a package says of one case. */
struct case_settings {
    struct text_rules rules;
    const struct words *checker_arguments;   /* for each checker, or for the interactor */
    const struct words *validator_arguments; /* for each input validator; or NULL */
    const char *shown_input_path; /* these two are what students see of the files; or NULL */
    const char *shown_answer_path;
    const char *hint; /* for a student who fails it; or NULL */
};

/* How an input that a package lacks is made. */
struct input_recipe {
    size_t generator; /* among the suite's */
    struct words arguments;
    const char *file; /* that it writes; NULL for its standard output */
};

/* An output that a package's own checker is tried on. */
struct trial_output {
    struct test_case *test;
    const char *path;
    bool is_valid;
};

/* A file that a case has to leave in its working folder. */
struct output_file {
    const char *name;
    struct bytes content;
    const char *path; /* in place of that, to be compared byte for byte; or NULL */
};

struct step {
    enum step_kind { STEP_TYPE, STEP_EXPECT, STEP_WAITS } kind;
    struct bytes text;
};

/* What a program's case asks beyond its standard input and output. */
struct case_demands {
    const char *run; /* a line of sh in place of the suite's; or NULL */
    struct bytes errors;
    bool has_errors;
    const struct output_file *output_files;
    size_t output_file_count;
    const struct step *steps;
    size_t step_count;
    struct stdio_files stdio;
    const char *expected_by; /* lines of sh that print those two answers afresh; or NULL */
    const char *errors_by;
};

enum { EXIT_NONZERO = -1, EXIT_ANY = -2 };

/* What becomes of a checker's score. */
enum score_use { SCORE_UP_TO_POINTS, SCORE_REQUIRED, SCORE_FORBIDDEN, SCORE_IGNORED };

struct jury_solution {
    const char *name;
    struct program program;
    struct expectations expectations;
    enum verdict verdict; /* where its outcomes stand for several; or SKIP */
    bool should_score_best;
};

static inline bool jury_solution_is_accepted(const struct jury_solution *solution)
{
    return solution->expectations.count && solution->expectations.items->permitted == OUTCOME_AC;
}

struct function {
    struct signature signature;
    struct constraint *constraints; /* by slot */
};

struct group {
    const char *name;
    struct place place;
    double points;
    size_t function;
    struct rule_changes rule_changes;
    bool has_points;
    bool has_function;
    bool is_all_or_nothing;
    bool stops_at_failure; /* by a legacy package's rules */
    bool is_hidden;
};

/* Values are kept encoded, which is compact and is what a case's process is sent. */
struct test_case {
    const char *name;
    struct bytes input;     /* a program's standard input, or a list of calls */
    struct bytes expected;  /* its standard output, or a list of one answer for each call */
    const char *input_path; /* of a program: files in place of those two; or NULL */
    const char *expected_path;
    const struct case_settings *settings;    /* or NULL */
    const struct input_recipe *recipe;       /* if its input is yet to be made; or NULL */
    const struct case_demands *demands;      /* or NULL */
    const struct rule_changes *rule_changes; /* or NULL */
    const struct listed_test *listed;        /* if it is a test that is code; or NULL */
    const char *hint;                        /* for whoever fails it; or NULL */
    struct words arguments;
    struct named_files files; /* for its working folder */
    size_t group;             /* from 1; 0 for none */
    double points;
    int exit_status; /* or EXIT_NONZERO, or EXIT_ANY */
    enum score_use score_use;
    bool is_left_to_checker; /* it has no answer, and needs none */
    bool has_points;         /* of its own */
    bool is_hidden;
    bool has_expected;
    bool has_exit_status;
    bool is_valid_input; /* among the inputs that are only for the validators */
    bool is_random;      /* its input is yet to be drawn, from this seed */
    uint64_t seed;
    struct place place;
};

/* What a suite says of those tests, among tests that are code, whose names match. */
struct test_pattern {
    const char *glob;
    struct test_case model;
    bool states_hidden;
    size_t position;
    size_t match_count;
};

struct suite {
    struct arena arena;
    const char *path;
    const char *name;
    const struct suite_kind *kind;
    struct function *functions;
    size_t function_count;
    struct interface interface; /* the same functions, for the harness */
    struct group *groups;
    size_t group_count;
    struct named_files headers; /* the teacher's, for every candidate */
    struct named_files sources;
    struct test_code *tests;            /* or NULL */
    const struct sample_rules *samples; /* if it is a benchmark; or NULL */
    const struct language *test_language;
    const char *signature_language; /* the key of the one that its signatures are in; NULL for C */
    struct test_pattern *test_patterns;
    size_t test_pattern_count;
    struct words named_paths; /* of all those files, and of the cases' */
    const char *entry;        /* the file that every solution starts from; or NULL */
    const char *build;        /* these two are lines of sh, and either may be NULL */
    const char *run;
    struct limits limits;
    struct text_rules rules;       /* for a case that has no settings of its own */
    struct rule_changes overrides; /* the command line's; a group's and a case's go over them */
    struct stdio_files stdio;
    struct words cflags;
    struct c_rules c_rules;
    struct language_setting *languages; /* in the order of their table, and then its own; or NULL */
    size_t own_language_count;
    bool has_constraints;
    bool calls_only_by_group; /* it has no function but its groups' */
    bool is_project;          /* a solution is a whole folder, which `build` and `run` are for */
    bool prelude;
    bool sanitize;
    bool defines_online_judge; /* as the judges do that such suites come from */
    const char *solutions;     /* or NULL */
    struct place solutions_place;
    const char *reference; /* or NULL: the solution whose answers are right */
    struct place reference_place;
    const char *generator; /* or NULL: a program that prints an input for a seed */
    struct place generator_place;
    struct test_case *cases;
    size_t case_count;
    struct words warnings;
    struct programs checkers;   /* all of them have to accept */
    struct program *interactor; /* or NULL */
    struct program *grader;     /* of a package's groups; or NULL */
    struct words *grader_flags; /* for that, by aggregation */
    struct programs generators;
    const struct program *main_solution; /* gives the answers that a package lacks; or NULL */
    struct words shared_folders; /* by their resolved paths: a package's links may lead there */
    unsigned most_passes;        /* of a multi-pass problem; otherwise 0 */
    bool takes_answers;          /* a submission may be the outputs themselves */
    const char *folder;          /* if it was read from one */
    struct scratch unpacked;     /* holds that folder, if it came in an archive */
    bool repairs_text;           /* in the cases' files: see spool_open */
    const char *checker_noun;    /* what messages call one */
    bool is_package;
    bool is_legacy_package;
    bool is_draft;
    bool checkers_take_flags; /* those of the suite's languages */
    bool checker_sees_source;
    struct aggregation *aggregations; /* the whole suite's and then each group's; or NULL */
    struct time_rule time_rule;
    struct late_rule late;
    const char *jury_folder; /* or NULL: it holds solutions that come with their own rules */
    struct jury_solution *jury;
    size_t jury_count;
    double best_score; /* that a package says can be had */
    struct programs input_validators;
    struct words unread_validators; /* why, for each that is not among those */
    struct test_case *trial_inputs;
    size_t trial_input_count;
    struct trial_output *trial_outputs;
    size_t trial_output_count;
    uint64_t most_source_bytes; /* 0 for no limit of its own */
    bool states_check;          /* as opposed to having its kind's usual one */
    bool has_best_score;
    bool has_fixed_output_limit;
    bool errors_are_free; /* standard error does not count towards the output limit */
    bool forbids_writing;
};

void suite_init(struct suite *suite, const char *path);
void suite_free(struct suite *suite);

/* Gives the suite a setting for each language, with nothing set. */
void suite_add_languages(struct suite *suite);

/* Of a file that could be a solution to it; or NULL. `suite` may be NULL. */
const struct language *suite_language_of(const struct suite *suite, const char *path);

/* Reports a mistake that shows only after loading, at its place in the suite. Returns false. */
bool suite_mistake(const struct suite *suite, struct place place, const char *cause,
                   struct error *error);

void suite_warn(struct suite *suite, const char *format, ...) PRINTF_LIKE(2);

/* Notes a file that a case needs, once it is seen to be readable. */
bool suite_name_file(struct suite *suite, const char *path, struct error *error);

/* `text` with the archive's name in place of the folder that it was unpacked in. */
const char *suite_shown(const struct suite *suite, struct arena *arena, const char *text);

/* Nothing is sorted out of a submission's folder, as the suite's own commands get it. */
static inline bool suite_takes_projects(const struct suite *suite)
{
    return suite->is_project || suite->build;
}

/* It has no YAML file, but was read from a file of tests. */
static inline bool suite_is_test_file(const struct suite *suite)
{
    return suite->tests && same_text(suite->tests->files->path, suite->path);
}

/* By a program of its own. */
static inline bool suite_is_checked(const struct suite *suite)
{
    return suite->checkers.count || suite->interactor;
}

/* It says what is due of something else than standard output and the exit status. */
static inline bool test_case_has_demands(const struct test_case *test)
{
    const struct case_demands *demands = test->demands;
    return demands && (demands->has_errors || demands->output_file_count || demands->step_count);
}

static inline bool test_case_has_steps(const struct test_case *test)
{
    return test->demands && test->demands->step_count;
}

/* NULL unless the suite is a project's. */
static inline const char *suite_command_for(const struct suite *suite, const struct test_case *test)
{
    return test->demands && test->demands->run ? test->demands->run : suite->run;
}

static inline struct stdio_files suite_stdio_for(const struct suite *suite,
                                                 const struct test_case *test)
{
    const struct case_demands *own = test->demands;
    return own && (own->stdio.input || own->stdio.output) ? own->stdio : suite->stdio;
}

static inline bool test_case_is_judged(const struct test_case *test)
{
    return test->has_expected || test->has_exit_status || test->is_left_to_checker ||
           test_case_has_demands(test);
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

/* Whether it lies in one of the shared folders. */
bool suite_shares(const struct suite *suite, const char *resolved_path);

/* A zeroed case at the end of the list. Pointers to the others do not survive it. */
struct test_case *suite_add_case(struct suite *suite);

void suite_add_trial_input(struct suite *suite, const struct test_case *test);
void suite_add_trial_output(struct suite *suite, const struct test_case *test, const char *path,
                            bool is_valid);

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

struct bytes suite_encode(struct arena *arena, const struct value *value);

void suite_add_jury(struct suite *suite, const struct jury_solution *solution);
struct expectation *expectations_add(struct arena *arena, struct expectations *list,
                                     struct expectation expectation);

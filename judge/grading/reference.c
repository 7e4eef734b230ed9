#include "harness/base/interrupt.h"
#include "harness/run/batch.h"
#include "judge/check/judgement.h"
#include "judge/grading/oracle.h"
#include "judge/suite/fingerprint.h"
#include "judge/suite/yaml/write.h"

enum { MOST_SHOWN_INPUT = 1000 };

struct answering {
    struct oracle *oracle;
    struct test_case *cases;
    uint64_t deadline_us;
    struct arena *arena;
    pthread_mutex_t lock;
    size_t first_failure;
    struct judgement failure;
};

void oracle_init(struct oracle *oracle, struct runner *runner, struct confinement *confinement)
{
    const struct suite *suite = runner->suite;
    *oracle = (struct oracle){
        .runner = runner,
        .confinement = confinement,
        .reference = {.candidate = {"reference", suite->reference, NULL},
                      .is_the_suites_own = true},
        .generator = {.candidate = {"generator", suite->generator, NULL},
                      .is_the_suites_own = true},
    };
}

void oracle_free(struct oracle *oracle)
{
    entrant_free(&oracle->reference);
    entrant_free(&oracle->generator);
    runner_close(oracle->generator_runner);
}

bool oracle_build(const struct suite *suite, struct runner *runner, struct entrant *entrant,
                  const char *role, struct place place, struct error *error)
{
    SCOPED_ARENA(arena);
    const char *path = entrant->candidate.path;
    if (entrant->artifact.is_built)
        return true;
    if (access(path, R_OK) != 0 || !language_of(path))
        return suite_mistake(
            suite, place,
            arena_printf(&arena, "the %s %s is not a source file that can be read", role, path),
            error);
    worker_build(runner->workers, entrant);
    if (entrant->fault.count)
        return (entrant->fault.kind == ERROR_INPUT ? error_input : error_machine)(
            error, "%s", error_text(&entrant->fault));
    if (entrant->artifact.is_built)
        return true;
    suite_mistake(suite, place, arena_printf(&arena, "the %s does not compile", role), error);
    return error_input(error, "%.2000s", buffer_text(&entrant->artifact.messages));
}

/* A case without an answer is judged against the reference's own, which finds a crash, or a NaN. */
static bool on_ran(void *context, size_t entrant, size_t index, const struct observation *seen)
{
    (void)entrant;
    struct answering *answering = context;
    const struct suite *suite = answering->oracle->runner->suite;
    struct test_case answered = answering->cases[index];
    SCOPED_ARENA(arena);
    if (!answered.has_expected && !seen->fault.count && !seen->refusal)
        answered.expected = suite->kind->answer_of(&arena, seen);
    answered.has_expected = true;
    struct judgement judgement = {0};
    judge_case(&judgement, suite, &answered, seen, suite->reference);
    bool passed = judgement.verdict == VERDICT_AC;
    pthread_mutex_lock(&answering->lock);
    if (passed && !answering->cases[index].has_expected) {
        answering->cases[index].expected = arena_bytes(answering->arena, answered.expected);
        answering->cases[index].has_expected = true;
    } else if (!passed && index < answering->first_failure) {
        judgement_free(&answering->failure);
        answering->first_failure = index;
        answering->failure = judgement;
        judgement = (struct judgement){0};
    }
    pthread_mutex_unlock(&answering->lock);
    judgement_free(&judgement);
    return passed && (!answering->deadline_us || monotonic_us() < answering->deadline_us);
}

static bool report_failure(const struct suite *suite, const struct test_case *test,
                           const struct judgement *failure, struct error *error)
{
    if (failure->verdict == VERDICT_JE)
        return error_machine(error, "the reference could not be run: %s",
                             buffer_text(&failure->message));
    SCOPED_BUFFER(text);
    buffer_printf(&text,
                  failure->verdict == VERDICT_WA && test->has_expected
                      ? "the reference contradicts the answer of \"%s\""
                      : "the reference fails on \"%s\"",
                  test->name ? test->name : "a random input");
    buffer_printf(&text, " (%s): %s", verdict_code(failure->verdict),
                  buffer_text(&failure->message));
    suite_mistake(suite, test->place.line ? test->place : suite->reference_place,
                  buffer_text(&text), error);
    if (test->is_random && test->input.size < MOST_SHOWN_INPUT) {
        buffer_truncate(&text, 0);
        yaml_write_case(&text, suite, test, CASE_AS_ITEM, 2);
        error_input(error, "If the problem rules this input out, the constraints should too:\n%s",
                    buffer_text(&text));
    }
    return false;
}

bool oracle_answer(struct oracle *oracle, struct test_case *cases, size_t count,
                   uint64_t deadline_us, struct arena *arena, struct error *error)
{
    const struct suite *suite = oracle->runner->suite;
    if (!oracle_build(suite, oracle->runner, &oracle->reference, "reference",
                      suite->reference_place, error))
        return false;
    struct answering answering = {oracle,   cases, deadline_us, arena, PTHREAD_MUTEX_INITIALIZER,
                                  SIZE_MAX, {0}};
    batch_run(oracle->runner,
              &(struct batch){&oracle->reference, 1, cases, count, &answering, .ran = on_ran});
    bool answered =
        answering.first_failure == SIZE_MAX ||
        report_failure(suite, &cases[answering.first_failure], &answering.failure, error);
    judgement_free(&answering.failure);
    return answered && (!interrupt_is_pending() || error_machine(error, "interrupted"));
}

static struct digest key_of_answers(const struct oracle *oracle, const struct suite *suite)
{
    SCOPED_ARENA(arena);
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, oracle->reference.kit->identity.hex);
    hasher_add(&hasher, buffer_bytes(&oracle->reference.artifact.product));
    for (size_t i = 0; i < oracle->reference.part_count; i++)
        hasher_add(&hasher, buffer_bytes(&oracle->reference.parts[i].product));
    hasher_add(&hasher, (struct bytes){(const char *)&suite->limits, sizeof suite->limits});
    hasher_add_text(&hasher, arena_printf(&arena, "answers %d %d %a", suite->check,
                                          suite->has_tolerance, suite->tolerance));
    for (size_t i = 0; i < suite->checkers.count; i++)
        fingerprint_add_files(&hasher, suite->checkers.items[i].files);
    if (suite->interactor)
        fingerprint_add_files(&hasher, suite->interactor->files);
    for (const struct test_case *test = suite->cases; test < suite->cases + suite->case_count;
         test++) {
        const uint64_t facts[] = {test->has_expected, (uint64_t)test->exit_status};
        hasher_add(&hasher, (struct bytes){(const char *)facts, sizeof facts});
        hasher_add(&hasher, test->input);
        hasher_add(&hasher, test->expected);
        fingerprint_add_file(&hasher, test->input_path);
        fingerprint_add_file(&hasher, test->expected_path);
        fingerprint_add_files(&hasher, test->files);
        fingerprint_add_words(&hasher, &test->arguments);
    }
    return hasher_finish(&hasher);
}

static bool recall_answers(struct suite *suite, struct bytes kept)
{
    SCOPED_ARENA(arena);
    struct value answers = value_decoded(&arena, kept);
    if (answers.count != suite->case_count)
        return false;
    for (size_t i = 0; i < suite->case_count; i++) {
        if (!suite->cases[i].has_expected)
            suite->cases[i].expected = arena_bytes(&suite->arena, value_bytes(&answers.items[i]));
        suite->cases[i].has_expected = true;
    }
    return true;
}

bool oracle_complete(struct oracle *oracle, struct suite *suite, struct error *error)
{
    if (!suite->reference)
        return true;
    if (!oracle_draw(oracle, suite->cases, suite->case_count, (struct generation){0}, &suite->arena,
                     error) ||
        !oracle_build(suite, oracle->runner, &oracle->reference, "reference",
                      suite->reference_place, error))
        return false;
    struct cache *cache = &oracle->runner->builder.cache;
    struct digest key = key_of_answers(oracle, suite);
    SCOPED_ARTIFACT(kept);
    if (cache_get(cache, &key, &kept) && recall_answers(suite, buffer_bytes(&kept.product)))
        return true;
    if (!oracle_answer(oracle, suite->cases, suite->case_count, 0, &suite->arena, error))
        return false;
    SCOPED_ARENA(arena);
    struct value answers = value_list(&arena, suite->case_count);
    for (size_t i = 0; i < suite->case_count; i++)
        answers.items[i] = value_string(suite->cases[i].expected);
    artifact_free(&kept);
    value_encode(&kept.product, &answers);
    cache_put(cache, &key, &kept);
    return true;
}

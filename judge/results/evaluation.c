#include "judge/results/evaluation.h"

#include "harness/base/map.h"
#include "harness/base/paging.h"
#include "judge/results/pass_at_k.h"

enum verdict sample_verdict(const struct candidate_result *sample)
{
    enum { TEXT_BYTES = 400 };
    paging_note_use(sizeof *sample + TEXT_BYTES);
    return sample->build == VERDICT_AC ? sample->cases->verdict : sample->build;
}

struct bytes sample_reason(const struct candidate_result *sample)
{
    if (sample->build == VERDICT_AC)
        return bytes_of(case_message(sample->cases));
    const char *error = strstr(sample->build_message, "error"),
               *start = error && sample->build == VERDICT_CE ? error : sample->build_message;
    if (bytes_start_with(bytes_of(start), "# ") && strchr(start, '\n')) /* Go's heading */
        start = strchr(start, '\n') + 1;
    return (struct bytes){start, strcspn(start, "\n")};
}

static bool is_of_samples(const struct suite_result *suite)
{
    return suite->evaluation.benchmark != NULL;
}

bool results_are_evaluation(const struct results *results)
{
    for (size_t i = 0; i < results->suite_count; i++)
        if (!is_of_samples(results->suites[i]) ||
            !same_text(results->suites[i]->evaluation.benchmark,
                       results->suites[0]->evaluation.benchmark))
            return false;
    return results->suite_count > 0;
}

/* Merging files can reorder suites, so the sample at the stored position is checked. */
static const struct candidate_result *original_of(const struct results *results, size_t suite,
                                                  const struct candidate_result *copy)
{
    const struct sample_origin *origin = &copy->origin;
    const struct suite_result *holder =
        origin->suites_back <= suite ? results->suites[suite - origin->suites_back] : NULL;
    if (!holder || !is_of_samples(holder) || origin->position >= holder->candidate_count)
        return NULL;
    const struct candidate_result *original = &holder->candidates[origin->position];
    paging_note_use(256 * KIB); /* it may lie anywhere, and the pages around it come too */
    return same_text(original->origin.task, origin->task) &&
                   bytes_equal(bytes_of(original->fingerprint), bytes_of(copy->fingerprint))
               ? original
               : NULL;
}

void evaluation_fill_copies(struct results *results)
{
    for (size_t i = 0; i < results->suite_count; i++) {
        const struct suite_result *suite = results->suites[i];
        for (size_t j = 0; is_of_samples(suite) && j < suite->candidate_count; j++) {
            struct candidate_result *copy = &suite->candidates[j];
            const struct candidate_result *original =
                copy->origin.is_copy ? original_of(results, i, copy) : NULL;
            paging_note_use(sizeof *copy);
            if (!original || sample_verdict(original) == VERDICT_SKIP)
                continue;
            copy->build = original->build;
            copy->build_message = original->build_message;
            *copy->cases = *original->cases;
        }
    }
}

struct indexes {
    struct map tasks;
    struct map sets;
};

static void free_indexes(struct indexes *indexes)
{
    map_free(&indexes->tasks);
    map_free(&indexes->sets);
}

/* The keys are copied, or looking one up would page the whole record in. */
static void enrol(struct evaluation *all, struct indexes *indexes,
                  const struct candidate_result *sample)
{
    struct arena *arena = &all->arena;
    sample_verdict(sample); /* which tells the pager of the visit */
    if (!map_get(&indexes->tasks, bytes_of(sample->origin.task), NULL)) {
        all->tasks = arena_grow(arena, all->tasks, all->task_count, sizeof *all->tasks);
        struct sample_origin *task = &all->tasks[all->task_count];
        *task = sample->origin;
        task->task = arena_text(arena, bytes_of(task->task));
        map_set(&indexes->tasks, bytes_of(task->task), all->task_count++);
    }
    if (!map_get(&indexes->sets, bytes_of(sample->path), NULL)) {
        all->sets = arena_grow(arena, all->sets, all->set_count, sizeof *all->sets);
        const char *path = arena_text(arena, bytes_of(sample->path));
        all->sets[all->set_count] = (struct set_score){.path = path};
        map_set(&indexes->sets, bytes_of(path), all->set_count++);
    }
}

static void tally(struct evaluation *all, struct indexes *indexes,
                  const struct candidate_result *sample)
{
    size_t task = 0, position = 0;
    if (!all->sets || !map_get(&indexes->tasks, bytes_of(sample->origin.task), &task) ||
        !map_get(&indexes->sets, bytes_of(sample->path), &position))
        return;
    struct set_score *set = &all->sets[position];
    if (!set->tallies)
        set->tallies = arena_allocate(&all->arena, all->task_count, sizeof *set->tallies);
    struct task_tally *own = &set->tallies[task];
    enum verdict verdict = sample_verdict(sample);
    set->task_count += !own->count++;
    set->sample_count++;
    set->by_verdict[verdict]++;
    own->passed += verdict == VERDICT_AC;
    own->compiled += verdict != VERDICT_CE;
    all->run_count += verdict != VERDICT_SKIP && !sample->origin.is_copy;
    if (verdict_is_failure(verdict) && !own->first_failure)
        own->first_failure = sample;
    if (verdict == VERDICT_JE && !set->first_fault)
        set->first_fault = sample;
}

static void visit(const struct results *results, struct evaluation *all, struct indexes *indexes,
                  __typeof__(tally) *step)
{
    for (size_t i = 0; i < results->suite_count; i++)
        for (size_t j = 0; j < results->suites[i]->candidate_count; j++)
            step(all, indexes, &results->suites[i]->candidates[j]);
}

static void compare(const struct evaluation *all, const struct set_score *set,
                    struct pass_rate *rate)
{
    SCOPED(release_memory) double *gaps = must_allocate(all->task_count, sizeof *gaps);
    size_t count = 0;
    for (size_t i = 0; i < all->task_count; i++) {
        const struct task_tally *own = &set->tallies[i], *first = &all->sets->tallies[i];
        if (own->count && first->count && first->count < rate->k)
            return;
        if (own->count && first->count) {
            gaps[count] = pass_at_k(own->count, own->passed, rate->k) -
                          pass_at_k(first->count, first->passed, rate->k);
            rate->difference += gaps[count++];
        }
    }
    rate->is_compared = count > 0;
    rate->difference /= (double)larger(count, 1);
    rate->p_value = pass_at_k_chance_of_gap(gaps, count);
    /* Bonferroni's correction, since several sets are compared with the first. */
    rate->is_beyond_chance = rate->p_value < 0.05 / (double)(all->set_count - 1);
}

static void score(const struct evaluation *all, struct set_score *set)
{
    SCOPED(release_memory) double *values = must_allocate(all->task_count, sizeof *values);
    const uint32_t *ks = all->first->evaluation.ks;
    set->has_score = !set->by_verdict[VERDICT_JE] && !set->by_verdict[VERDICT_SKIP];
    for (const uint32_t *k = ks; k < ks + MOST_KS && *k; k++) {
        size_t count = 0;
        for (const struct task_tally *task = set->tallies; task < set->tallies + all->task_count;
             task++)
            if (task->count >= *k)
                values[count++] = pass_at_k(task->count, task->passed, *k);
        if (count < set->task_count)
            continue;
        struct pass_rate *rate = &set->rates[set->rate_count++];
        rate->k = *k;
        rate->value = pass_at_k_mean(values, count, &rate->low, &rate->high);
        if (set != all->sets && set->has_score && all->sets->has_score)
            compare(all, set, rate);
    }
}

struct evaluation evaluation_of(const struct results *results)
{
    struct evaluation all = {0};
    SCOPED(free_indexes) struct indexes indexes = {0};
    if (!results_are_evaluation(results))
        return all;
    all.first = results->suites[0];
    visit(results, &all, &indexes, enrol);
    visit(results, &all, &indexes, tally);
    for (size_t i = 0; i < all.set_count; i++)
        score(&all, &all.sets[i]);
    return all;
}

void evaluation_free(struct evaluation *evaluation)
{
    arena_free(&evaluation->arena);
}

/* Running the suite's own cases on each suspect. */
#include "judge/audit/audit.h"

/* The order of the cases changes only between waves, so it does not depend on -j. */
enum { WAVE = 32 };

struct ranked_case {
    size_t index;
    size_t catches;
};

struct trying {
    struct audit *audit;
    const struct case_result *results;
    struct ranked_case *order;
    size_t wave_start;

    size_t doubted; /* the case that might not be needed */
    size_t *new_catchers;
    _Atomic bool is_missed;
};

static void build(struct audit *audit, struct worker *worker, struct suspect *suspect)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(text);
    const struct mutation *mutation = suspect->mutation;
    struct named_files *files = &suspect->candidate.submission.files;
    const struct named_files original = *files;
    if (mutation) {
        struct named_file *copies = arena_copy(&arena, files->items, files->count, sizeof *copies);
        const struct bytes old = copies[suspect->file].content;
        buffer_add(&text, old.data, mutation->offset);
        buffer_add_text(&text, mutation->replacement);
        buffer_add_bytes(&text, bytes_after(old, mutation->offset + mutation->size));
        copies[suspect->file].content = buffer_bytes(&text);
        files->items = copies;
    }
    task_build(audit->task, worker, &suspect->candidate);
    *files = original;
}

static bool is_caught_by(struct trying *trying, struct worker *worker, struct suspect *suspect,
                         size_t test)
{
    return audit_fails(trying->audit, worker, suspect, &trying->audit->task->cases[test],
                       suspect->mutation ? larger(trying->results[test].cpu_us, 1) : 0);
}

static void try_suspect(void *context, struct worker *worker, size_t index)
{
    struct trying *trying = context;
    struct audit *audit = trying->audit;
    struct suspect *suspect = &audit->suspects[trying->wave_start + index];
    const struct build *made = &suspect->candidate.build;
    if (!audit_may_go_on(audit))
        return;
    build(audit, worker, suspect);
    if (made->status != BUILD_DONE) {
        suspect->fate = made->status == BUILD_FAULT ? SUSPECT_UNTRIED : SUSPECT_UNBUILT;
        return;
    }
    for (size_t i = 0; i < audit->task->case_count; i++) {
        if (!audit_may_go_on(audit))
            return;
        if (is_caught_by(trying, worker, suspect, trying->order[i].index)) {
            suspect->fate = SUSPECT_CAUGHT;
            suspect->catcher = trying->order[i].index;
            return;
        }
    }
    suspect->fate = SUSPECT_SURVIVES;
}

static int likeliest_first(const void *left, const void *right)
{
    const struct ranked_case *a = left, *b = right;
    return a->catches != b->catches ? (a->catches > b->catches ? -1 : 1)
                                    : (a->index > b->index) - (a->index < b->index);
}

static void rank_cases(struct trying *trying)
{
    struct audit *audit = trying->audit;
    size_t count = audit->task->case_count;
    for (size_t i = 0; i < count; i++)
        trying->order[i] = (struct ranked_case){i, 0};
    for (const struct suspect *each = audit->suspects;
         each < audit->suspects + audit->suspect_count; each++)
        if (each->fate == SUSPECT_CAUGHT)
            trying->order[each->catcher].catches++;
    for (size_t i = 0; i < count; i++)
        audit->is_needed[i] = trying->order[i].catches > 0;
    qsort(trying->order, count, sizeof *trying->order, likeliest_first);
}

static void find_other_catcher(void *context, struct worker *worker, size_t index)
{
    struct trying *trying = context;
    struct audit *audit = trying->audit;
    struct suspect *suspect = &audit->suspects[index];
    trying->new_catchers[index] = suspect->catcher;
    if (suspect->fate != SUSPECT_CAUGHT || suspect->catcher != trying->doubted)
        return;
    for (size_t i = 0; i < audit->task->case_count && !trying->is_missed && audit_may_go_on(audit);
         i++) {
        if (i != trying->doubted && audit->is_needed[i] &&
            is_caught_by(trying, worker, suspect, i)) {
            trying->new_catchers[index] = i;
            return;
        }
    }
    trying->is_missed = true;
}

/* A case that came first may have caught only what a later one would have. */
static void find_needed_cases(struct trying *trying)
{
    struct audit *audit = trying->audit;
    trying->new_catchers = arena_allocate(&audit->arena, audit->suspect_count, sizeof(size_t));
    for (size_t i = audit->task->case_count; i-- > 0;) {
        trying->doubted = trying->order[i].index;
        trying->is_missed = false;
        if (!audit->is_needed[trying->doubted] || audit->task->cases[trying->doubted].is_random)
            continue;
        audit_in_parallel(audit, audit->suspect_count, find_other_catcher, trying);
        audit->is_needed[trying->doubted] = trying->is_missed;
        for (size_t j = 0; !trying->is_missed && j < audit->suspect_count; j++)
            audit->suspects[j].catcher = trying->new_catchers[j];
    }
}

void audit_try_cases(struct audit *audit, const struct case_result *results)
{
    size_t count = audit->task->case_count;
    struct trying trying = {audit, results,
                            .order = arena_allocate(&audit->arena, count, sizeof *trying.order)};
    audit->is_needed = arena_allocate(&audit->arena, count, sizeof *audit->is_needed);
    rank_cases(&trying);
    for (; trying.wave_start < audit->suspect_count; trying.wave_start += WAVE) {
        audit->task->options->on_progress(trying.wave_start, 2 * audit->suspect_count);
        audit_in_parallel(audit, smaller(WAVE, audit->suspect_count - trying.wave_start),
                          try_suspect, &trying);
        rank_cases(&trying);
    }
    find_needed_cases(&trying);
}

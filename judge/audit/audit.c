#include "judge/audit/audit.h"

#include "harness/base/interrupt.h"
#include "harness/language/table.h"
#include "harness/run/batch.h"
#include "judge/grading/case.h"

enum { MOST_MUTANTS = 2000 };

bool audit_may_go_on(struct audit *audit)
{
    pthread_mutex_lock(&audit->lock);
    bool is_sound = !audit->fault.count;
    pthread_mutex_unlock(&audit->lock);
    return is_sound && !interrupt_is_pending() && monotonic_us() < audit->deadline_us;
}

bool audit_fails(struct audit *audit, struct worker *worker, struct suspect *suspect,
                 const struct test_case *test, uint64_t reference_us)
{
    enum { SLOWDOWN = 5, LEAST_US = 10 * 1000 };
    struct task *task = audit->task;
    struct candidate *candidate = &suspect->candidate;
    SCOPED(judgement_free) struct judgement judgement = {0};
    uint64_t short_us = SLOWDOWN * reference_us + LEAST_US;
    candidate->own_cpu_us = reference_us && short_us < task->limits.cpu_us ? short_us : 0;
    judge_case(&judgement, task->suite, test, case_run(task, worker, candidate, test),
               candidate->submission.path);
    if (judgement.verdict != VERDICT_JE)
        return verdict_is_failure(judgement.verdict);
    pthread_mutex_lock(&audit->lock);
    if (!audit->fault.count)
        error_machine(&audit->fault, "the audit cannot go on: %s", buffer_text(&judgement.message));
    pthread_mutex_unlock(&audit->lock);
    return false;
}

struct stepping {
    audit_step *step;
    void *context;
};

static bool take_step(void *context, struct worker *worker, size_t index)
{
    const struct stepping *stepping = context;
    stepping->step(stepping->context, worker, index);
    return false;
}

void audit_in_parallel(struct audit *audit, size_t count, audit_step *step, void *context)
{
    batch_run(audit->task->pool, &(struct batch){.program_count = count,
                                                 .width = audit->task->width,
                                                 .context = &(struct stepping){step, context},
                                                 .build = take_step});
}

static struct suspect *add_suspect(struct audit *audit, const struct submission *submission)
{
    audit->suspects =
        arena_grow(&audit->arena, audit->suspects, audit->suspect_count, sizeof *audit->suspects);
    struct suspect *suspect = &audit->suspects[audit->suspect_count++];
    /* Many mutants loop for ever, and no grade depends on them, so a TLE is not run again. */
    *suspect = (struct suspect){.candidate = {*submission, .is_known_to_be_slow = true}};
    return suspect;
}

void audit_add_wrong_solution(struct audit *audit, const struct candidate *candidate)
{
    add_suspect(audit, &candidate->submission);
}

bool audit_add_mutants(struct audit *audit, struct error *error)
{
    const struct submission *submission = &audit->reference->submission;
    const struct language *own = audit->reference->build.artifacts->kit->language;
    for (size_t i = 0; i < submission->files.count; i++) {
        const struct named_file *file = &submission->files.items[i];
        const struct language *language = language_of(file->name);
        if (!language || (language != own && !audit->task->suite->is_project))
            continue;
        const struct mutations all = mutations_of(&audit->arena, file->content, language);
        if (audit->suspect_count + all.count > MOST_MUTANTS)
            return error_input(error, "%s has more mutants than the limit of %d", submission->path,
                               MOST_MUTANTS);
        for (size_t j = 0; j < all.count; j++) {
            struct suspect *suspect = add_suspect(audit, submission);
            suspect->file = i;
            suspect->mutation = &all.items[j];
        }
    }
    return audit->suspect_count ||
           error_input(error, "%s has nothing in which to make a mistake", submission->path);
}

void audit_free(struct audit *audit)
{
    for (size_t i = 0; i < audit->suspect_count; i++) {
        candidate_free(&audit->suspects[i].candidate);
        arena_free(&audit->suspects[i].arena);
    }
    candidate_free(&audit->sanitized);
    error_free(&audit->fault);
    arena_free(&audit->arena);
}

#include "judge/grading/trial_outputs.h"

#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "judge/grading/answers.h"
#include "judge/grading/case.h"

static void try_output(struct task *task, struct candidate *candidate,
                       const struct trial_output *trial, struct error *faults)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(text);
    SCOPED(judgement_free) struct judgement judgement = {0};
    struct suite streams = *task->suite;
    struct test_case test = *trial->test;
    const char *shown = suite_shown(task->suite, &arena, trial->path);
    if (!file_read(trial->path, GIB, &text)) {
        error_input_errno(faults, "cannot read %s", shown);
        return;
    }
    test.name = "trial";
    streams.stdio = (struct stdio_files){0};
    candidate->answers =
        (struct named_files){&(struct named_file){test.name, buffer_bytes(&text)}, 1};
    judge_case(&judgement, &streams, &test, case_run(task, task->pool->workers, candidate, &test),
               shown);
    candidate->answers = (struct named_files){0};
    if (judgement.verdict == VERDICT_AC && !trial->is_valid)
        error_input(faults, "%s: the %s accepts this invalid output", shown,
                    task->suite->checker_noun);
    else if (judgement.verdict == VERDICT_JE)
        error_input(faults, "%s: %s", shown, buffer_text(&judgement.message));
    else if (judgement.verdict != VERDICT_AC && trial->is_valid)
        error_input(faults, "%s: the %s rejects this valid output: %s", shown,
                    task->suite->checker_noun, buffer_text(&judgement.message));
}

void trial_outputs_check(struct task *task, struct error *faults)
{
    const struct suite *suite = task->suite;
    if (!suite->trial_output_count)
        return;
    if (suite->is_package && (suite->interactor || suite->most_passes)) {
        task->options->warn(
            "%s: valid_output and invalid_output are not tried, as a file cannot hold a dialogue",
            suite->path);
        return;
    }
    SCOPED(candidate_free)
    struct candidate candidate = answers_candidate(
        "trial", suite->path, (struct named_files){&(struct named_file){"", bytes_of("")}, 1});
    if (!task_build_helper(task, &candidate, faults))
        return;
    for (size_t i = 0; i < suite->trial_output_count && !interrupt_is_pending(); i++)
        try_output(task, &candidate, &suite->trial_outputs[i], faults);
}

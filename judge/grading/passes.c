#include "judge/grading/passes.h"

#include "judge/check/judgement.h"

#define NEXT_INPUT "nextpass.in"

bool passes_plan_next(const struct suite *suite, const struct test_case *test,
                      struct case_run *seen, struct round *round)
{
    const struct checker_result *result = suite->interactor ? &seen->interactor : &seen->check;
    const struct named_file *next = result->program && !seen->run.fault.count
                                        ? named_files_find(result->feedback, NEXT_INPUT)
                                        : NULL;
    if (!next || seen->interaction.stall || !ending_is_clean(&seen->run, test->exit_status))
        return false;
    if (!checker_may_accept(result)) {
        /* An interactor may write the file before it finds the solution's mistake. */
        return !suite->interactor &&
               error_machine(&seen->run.fault,
                             "the output validator wrote " NEXT_INPUT ", but did not accept");
    }
    if (round->pass + 1 >= suite->most_passes)
        return error_machine(
            &seen->run.fault,
            "the output validator asks for more than the %u passes of \"validation_passes\"",
            suite->most_passes);
    struct arena *arena = &seen->of_rounds;
    arena_free(arena);
    *round = (struct round){.pass = round->pass + 1, .input = arena_bytes(arena, next->content)};
    for (const struct named_file *file = result->feedback.items;
         file < result->feedback.items + result->feedback.count; file++)
        if (file != next)
            named_files_add(arena, &round->feedback,
                            (struct named_file){arena_text(arena, bytes_of(file->name)),
                                                arena_bytes(arena, file->content)});
    return true;
}

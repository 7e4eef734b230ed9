#include "judge/grading/rewriting.h"

#include "judge/grading/case.h"

static bool is_rewritten(const struct test_case *test)
{
    return test->demands && (test->demands->expected_by || test->demands->errors_by);
}

static bool rewrite(struct task *task, struct candidate *empty, const struct test_case *test,
                    const char *command, struct bytes *answer, struct error *error)
{
    const struct test_case printing = {.name = test->name,
                                       .input = bytes_of(""),
                                       .files = test->files,
                                       .demands = &(struct case_demands){.run = command}};
    if (!command)
        return true;
    const struct case_run *seen = case_run(task, task->pool->workers, empty, &printing);
    if (seen->run.fault.count)
        return error_machine(error, "the answer of \"%s\" could not be prepared: %s", test->name,
                             error_text(&seen->run.fault));
    if (outcome_is_clean(&seen->run.outcome))
        *answer = task->suite->kind->answer_of(&task->arena, seen);
    return true;
}

bool rewriting_complete(struct task *task, struct error *error)
{
    size_t first = 0;
    while (first < task->case_count && !is_rewritten(&task->cases[first]))
        first++;
    if (first == task->case_count)
        return true;
    SCOPED(candidate_free)
    struct candidate empty = {.submission = {.name = "preparation", .path = task->suite->path},
                              .role = ROLE_REFERENCE,
                              .is_only_timed = true};
    struct build_spec spec = task->specs[empty.role];
    spec.submission = &empty.submission;
    spec.build_command = NULL;
    build_submission(&task->pool->builder, &task->pool->workers->sandboxes, &spec, &empty.build);
    if (empty.build.status != BUILD_DONE)
        return error_machine(error, "the tests' answers could not be prepared: %s",
                             empty.build.fault.count ? error_text(&empty.build.fault)
                                                     : empty.build.messages);
    struct test_case *cases =
        arena_copy(&task->arena, task->cases, task->case_count, sizeof *cases);
    task->cases = cases;
    for (struct test_case *test = cases + first; test < cases + task->case_count; test++) {
        if (!is_rewritten(test))
            continue;
        struct case_demands *demands = arena_copy(&task->arena, test->demands, 1, sizeof *demands);
        test->demands = demands;
        if (!rewrite(task, &empty, test, demands->expected_by, &test->expected, error) ||
            !rewrite(task, &empty, test, demands->errors_by, &demands->errors, error))
            return false;
    }
    return true;
}

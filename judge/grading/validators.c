#include "judge/grading/validators.h"

#include <sys/wait.h>

#include "harness/base/interrupt.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/check/draw.h"
#include "judge/grading/case.h"

enum { MOST_NAMED = 10 };

struct validation {
    const struct program *program;
    struct buffer *objections; /* for each input; empty for one that it accepts */
    bool lacks_module;
    bool met_fault;
};

static bool on_ran(void *context, size_t index, const struct case_run *seen)
{
    struct validation *validation = context;
    struct buffer *objection = &validation->objections[index];
    int status = WEXITSTATUS(seen->run.outcome.usage.status);
    if (seen->run.fault.count) {
        validation->met_fault = true;
        return false;
    }
    if (!judge_helper_ending(objection, &seen->run, validation->program->path)) {
        validation->lacks_module |= seen->run.reply.lacks_module;
        return !validation->lacks_module;
    }
    if (status == (validation->program->convention == CONVENTION_ICPC ? ICPC_ACCEPTS : 0))
        return true;
    struct bytes errors = text_trim(buffer_bytes(&seen->run.outcome.errors));
    buffer_printf(objection, "exit status %d", status);
    errors = errors.size ? errors : text_trim(buffer_bytes(&seen->run.outcome.output.head));
    if (errors.size > 0)
        buffer_add_text(objection, ": ");
    text_add_clipped(objection, errors, TEXT_ONE_LINE, DRAW_LINE_LENGTH);
    return true;
}

static const struct test_case *input_at(const struct task *task, size_t index)
{
    return index < task->case_count ? &task->cases[index]
                                    : &task->suite->trial_inputs[index - task->case_count];
}

/* What keeps a validator from running. */
enum obstacle { OBSTACLE_NONE, OBSTACLE_LANGUAGE, OBSTACLE_NOT_INSTALLED, OBSTACLE_FAULT };

static enum obstacle build_validator(struct task *task, struct candidate *validator,
                                     struct error *why)
{
    return task_build_helper(task, validator, why)         ? OBSTACLE_NONE
           : validator->build.status == BUILD_OLD_DIALECT  ? OBSTACLE_LANGUAGE
           : validator->build.status == BUILD_NO_TOOLCHAIN ? OBSTACLE_NOT_INSTALLED
                                                           : OBSTACLE_FAULT;
}

static enum obstacle run_validator(struct task *task, size_t which, struct arena *arena,
                                   struct validation *validation, struct error *why)
{
    const struct suite *suite = task->suite;
    const struct program *program = validation->program;
    if (!program->language && !program->has_scripts) {
        error_input(why, "%s is not supported",
                    program->foreign_language ? program->foreign_language : "its language");
        return OBSTACLE_LANGUAGE;
    }
    size_t count = task->case_count + suite->trial_input_count;
    struct test_case *runs = arena_allocate(arena, count, sizeof *runs);
    for (size_t i = 0; i < count; i++) {
        const struct test_case *test = input_at(task, i);
        runs[i] = (struct test_case){.input_path = test->input_path, .files = test->files};
        if (test->settings->validator_arguments)
            words_add_all(arena, &runs[i].arguments, &test->settings->validator_arguments[which]);
        words_add_all(arena, &runs[i].arguments, &test->arguments);
    }
    struct candidate *validator = &task->validators.items[which];
    enum obstacle obstacle = build_validator(task, validator, why);
    if (obstacle)
        return obstacle;
    case_run_all(task, validator, runs, count, on_ran, validation);
    if (validation->met_fault)
        error_machine(why, "the sandbox of the input validator %s failed",
                      validator->submission.path);
    else if (validation->lacks_module)
        error_input(why, "it imports a module that is not installed");
    return validation->met_fault      ? OBSTACLE_FAULT
           : validation->lacks_module ? OBSTACLE_NOT_INSTALLED
                                      : OBSTACLE_NONE;
}

void validators_check(struct task *task, struct error *faults)
{
    const struct suite *suite = task->suite;
    SCOPED_ARENA(arena);
    size_t count = task->case_count + suite->trial_input_count, rejections = 0;
    bool *is_rejected = arena_allocate(&arena, count, sizeof *is_rejected);
    size_t met[OBSTACLE_FAULT + 1] = {0};
    for (size_t i = 0; i < suite->unread_validators.count; i++, met[OBSTACLE_FAULT]++)
        error_input(faults, "%s", suite->unread_validators.items[i]);
    for (size_t which = 0; which < suite->input_validators.count && !interrupt_is_pending();
         which++) {
        struct validation validation = {&suite->input_validators.items[which],
                                        .objections =
                                            arena_allocate(&arena, count, sizeof(struct buffer))};
        const char *name = path_name(validation.program->path);
        SCOPED_ERROR(why);
        enum obstacle obstacle = run_validator(task, which, &arena, &validation, &why);
        if (obstacle == OBSTACLE_FAULT)
            error_move(faults, &why);
        else if (obstacle && !interrupt_is_pending())
            task->options->warn("the input validator %s is not run: %s", name, error_text(&why));
        met[obstacle]++;
        for (size_t i = 0; i < count; i++) {
            bool rejects = !obstacle && validation.objections[i].size;
            const struct test_case *test = input_at(task, i);
            if (rejects && (i < task->case_count || test->is_valid_input) &&
                rejections++ < MOST_NAMED)
                error_input(faults, "%s: the input validator %s rejects it (%s)",
                            test->recipe
                                ? arena_printf(&arena, "%s, test %s", suite->path, test->name)
                                : suite_shown(suite, &arena, test->input_path),
                            name, buffer_text(&validation.objections[i]));
            is_rejected[i] |= rejects;
            buffer_free(&validation.objections[i]);
        }
    }
    if (rejections > MOST_NAMED)
        error_input(faults, "and %zu more inputs are rejected", rejections - MOST_NAMED);
    if (met[OBSTACLE_NOT_INSTALLED] && !met[OBSTACLE_NONE])
        error_input(faults, "%s: no input validator can run here, so its inputs are not validated",
                    suite->path);
    bool have_all_run = met[OBSTACLE_NONE] == suite->input_validators.count && !met[OBSTACLE_FAULT];
    for (size_t i = task->case_count; have_all_run && i < count; i++)
        if (!is_rejected[i] && !input_at(task, i)->is_valid_input)
            error_input(faults, "%s: no input validator rejects it",
                        suite_shown(suite, &arena, input_at(task, i)->input_path));
}

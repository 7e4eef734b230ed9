#include "judge/grading/inputs.h"

#include <sys/wait.h>

#include "harness/base/interrupt.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/run/batch.h"
#include "harness/run/examiner.h"
#include "judge/check/draw.h"
#include "judge/check/judgement.h"

enum { MOST_NAMED = 10 };

struct validation {
    const struct program *program;
    struct buffer *objections; /* for each input; empty for one that it accepts */
    _Atomic bool lacks_module;
    _Atomic bool met_fault;
};

static bool on_ran(void *context, size_t entrant, size_t index, const struct observation *seen)
{
    (void)entrant;
    struct validation *validation = context;
    struct buffer *objection = &validation->objections[index];
    int status = WEXITSTATUS(seen->outcome.usage.status);
    if (seen->fault.count) {
        validation->met_fault = true;
        return false;
    }
    if (!judge_examiner_ending(objection, seen, validation->program->path)) {
        validation->lacks_module |= bytes_contain(buffer_bytes(objection), "ModuleNotFoundError");
        return !validation->lacks_module;
    }
    if (status == ICPC_ACCEPTS)
        return true;
    struct bytes errors = text_trim(buffer_bytes(&seen->outcome.errors));
    buffer_printf(objection, "exit status %d", status);
    errors = errors.size ? errors : text_trim(buffer_bytes(&seen->outcome.output.head));
    buffer_repeat(objection, ": ", errors.size > 0);
    text_add_clipped(objection, errors, TEXT_ONE_LINE, DRAW_LINE_LENGTH);
    return true;
}

static const struct test_case *input_at(const struct suite *suite, size_t index)
{
    return index < suite->case_count ? &suite->cases[index]
                                     : &suite->terms.invalid_inputs[index - suite->case_count];
}

/* Returns why it could not be run, or NULL. */
static const char *run_validator(const struct runner *runner, size_t which, struct arena *arena,
                                 struct validation *validation)
{
    const struct suite *suite = runner->suite;
    const struct program *program = validation->program;
    if (!program->language && !program->has_scripts)
        return arena_printf(arena, "%s is not supported", program->foreign_language);
    size_t count = suite->case_count + suite->terms.invalid_input_count;
    struct test_case *runs = arena_allocate(arena, count, sizeof *runs);
    for (size_t i = 0; i < count; i++) {
        const struct test_case *test = input_at(suite, i);
        runs[i] = (struct test_case){.input_path = test->input_path, .files = test->files};
        if (test->settings->validator_arguments)
            words_add_all(arena, &runs[i].arguments, &test->settings->validator_arguments[which]);
        words_add_all(arena, &runs[i].arguments, &test->arguments);
    }
    SCOPED(examiner_close) struct examiner examiner;
    SCOPED_ERROR(why);
    if (!examiner_open(&examiner, runner, program, "input validator", &why))
        return arena_text(arena, bytes_of(error_text(&why)));
    batch_run(examiner.runner,
              &(struct batch){&examiner.entrant, 1, runs, count, validation, .ran = on_ran});
    return validation->lacks_module ? "it imports a module that is not installed"
           : validation->met_fault  ? "its sandbox failed"
                                    : NULL;
}

void inputs_validate(const struct runner *runner, struct error *faults)
{
    const struct suite *suite = runner->suite;
    SCOPED_ARENA(arena);
    size_t count = suite->case_count + suite->terms.invalid_input_count, rejections = 0;
    bool *is_rejected = arena_allocate(&arena, count, sizeof *is_rejected), have_all_run = true;
    for (size_t which = 0; which < suite->terms.input_validators.count && !interrupt_is_pending();
         which++) {
        struct validation validation = {&suite->terms.input_validators.items[which],
                                        .objections =
                                            arena_allocate(&arena, count, sizeof(struct buffer))};
        const char *name = path_name(validation.program->path),
                   *obstacle = run_validator(runner, which, &arena, &validation);
        if (obstacle && !interrupt_is_pending())
            runner->options.warn("the input validator %s is not run: %s", name, obstacle);
        have_all_run &= !obstacle;
        for (size_t i = 0; i < count; i++) {
            bool rejects = !obstacle && validation.objections[i].size;
            if (rejects && i < suite->case_count && rejections++ < MOST_NAMED)
                error_input(faults, "%s: the input validator %s rejects it (%s)",
                            suite_shown(suite, &arena, suite->cases[i].input_path), name,
                            buffer_text(&validation.objections[i]));
            is_rejected[i] |= rejects;
            buffer_free(&validation.objections[i]);
        }
    }
    if (rejections > MOST_NAMED)
        error_input(faults, "and %zu more inputs are rejected", rejections - MOST_NAMED);
    for (size_t i = suite->case_count; have_all_run && i < count; i++)
        if (!is_rejected[i])
            error_input(faults, "%s: no input validator rejects it",
                        suite_shown(suite, &arena, input_at(suite, i)->input_path));
}

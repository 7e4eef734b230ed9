#include "judge/grading/preparing.h"

#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/text.h"
#include "harness/run/batch.h"
#include "judge/check/draw.h"
#include "judge/grading/case.h"

struct preparing {
    struct task *task;
    struct test_case *cases;
    size_t *wanting; /* the positions of those that are being worked on */
    size_t count;
    const struct program *answerer;
    pthread_mutex_t lock;
    struct error *error;
};

static bool save(struct preparing *preparing, const char *path, struct content content)
{
    SCOPED(release_fd) int fd = file_create_empty(path);
    return (fd >= 0 && content_write(content, fd)) ||
           error_machine_errno(preparing->error, "cannot write %s", path);
}

static bool are_one_command(const struct input_recipe *a, const struct input_recipe *b)
{
    bool same = a && b && a->file && b->file && a->generator == b->generator &&
                a->arguments.count == b->arguments.count;
    for (size_t i = 0; same && i < a->arguments.count; i++)
        same = same_text(a->arguments.items[i], b->arguments.items[i]);
    return same;
}

/* A generator of several tests calls each by its number, with or without zeros before it. */
static bool save_written(struct preparing *preparing, const struct sandbox *sandbox,
                         const struct test_case *test)
{
    SCOPED_ARENA(arena);
    for (int zeros = 0; zeros < 3; zeros++) {
        struct content file = {0};
        SCOPED(release_fd)
        int fd = run_collect(
            sandbox, arena_printf(&arena, "%.*s%s", zeros, "00", test->recipe->file), &file.size);
        file.fd = fd;
        if (fd >= 0)
            return save(preparing, test->input_path, file);
    }
    return error_input(preparing->error, "%s: the generator of test %s wrote no file \"%s\"",
                       preparing->task->suite->path, test->name, test->recipe->file);
}

static bool save_inputs(struct preparing *preparing, const struct sandbox *sandbox,
                        const struct test_case *test, const struct run_result *run)
{
    const struct task *task = preparing->task;
    const char *generator = task->generators.items[test->recipe->generator].submission.path;
    SCOPED(judgement_free) struct judgement ending = {.verdict = VERDICT_AC};
    if (run->fault.count)
        return error_machine(preparing->error, "the generator %s could not be run: %s", generator,
                             error_text(&run->fault));
    judge_ending(&ending, run, 0, generator);
    if (ending.verdict != VERDICT_AC) {
        buffer_add_text(&ending.message, run->outcome.errors.size ? "; it said: " : "");
        text_add_clipped(&ending.message, text_trim(buffer_bytes(&run->outcome.errors)),
                         TEXT_ONE_LINE, DRAW_LINE_LENGTH);
        return error_input(preparing->error, "the generator %s fails on test %s: %s", generator,
                           test->name, buffer_text(&ending.message));
    }
    if (!test->recipe->file)
        return save(preparing, test->input_path, spool_content(&run->outcome.output));
    for (size_t i = 0; i < task->case_count; i++)
        if (are_one_command(test->recipe, preparing->cases[i].recipe) &&
            !save_written(preparing, sandbox, &preparing->cases[i]))
            return false;
    return true;
}

static bool has_generators(void *context, struct worker *worker, size_t program)
{
    (void)context, (void)worker, (void)program;
    return true;
}

static bool generate(void *context, struct worker *worker, size_t program, size_t index)
{
    (void)program;
    struct preparing *preparing = context;
    struct task *task = preparing->task;
    const struct test_case *test = &preparing->cases[preparing->wanting[index]];
    const struct candidate *generator = &task->generators.items[test->recipe->generator];
    struct run_result *run = &case_run_start(task, worker)->run;
    struct run_spec spec = case_spec(task, generator, generator->build.artifacts);
    spec.arguments = test->recipe->arguments;
    spec.spills_output = true;
    struct sandbox *sandbox = run_stage(worker, &spec, run);
    if (sandbox)
        run_staged(sandbox, &spec, NULL, run);
    pthread_mutex_lock(&preparing->lock);
    bool is_made = !preparing->error->count && !interrupt_is_pending() &&
                   save_inputs(preparing, sandbox, test, run);
    pthread_mutex_unlock(&preparing->lock);
    return is_made;
}

static const char *place_for(struct task *task, const struct test_case *test, const char *ending)
{
    return arena_printf(&task->arena, "%s/%s%s", task->prepared.path, test->name, ending);
}

static void make_inputs(struct preparing *preparing)
{
    struct task *task = preparing->task;
    for (size_t i = 0; i < task->case_count; i++) {
        struct test_case *test = &preparing->cases[i];
        bool is_covered = false;
        if (!test->recipe)
            continue;
        test->input_path = place_for(task, test, "");
        for (size_t j = 0; test->recipe->file && j < preparing->count; j++)
            is_covered |=
                are_one_command(test->recipe, preparing->cases[preparing->wanting[j]].recipe);
        if (!is_covered)
            preparing->wanting[preparing->count++] = i;
    }
    batch_run(task->pool, &(struct batch){.program_count = 1,
                                          .run_count = preparing->count,
                                          .width = task->width,
                                          .context = preparing,
                                          .build = has_generators,
                                          .run = generate});
}

/* With an interactor, the answer is what that wrote for the checker. */
static bool save_answer(void *context, size_t index, const struct case_run *seen)
{
    struct preparing *preparing = context;
    const struct suite *suite = preparing->task->suite;
    const struct test_case *test = &preparing->cases[preparing->wanting[index]];
    SCOPED(judgement_free) struct judgement judgement = {0};
    if (preparing->error->count)
        return false;
    judge_case(&judgement, suite,
               &(struct test_case){.has_exit_status = true, .score_use = SCORE_IGNORED}, seen,
               preparing->answerer->path);
    if (judgement.verdict == VERDICT_AC && suite->stdio.output && !seen->output_is_file)
        judge_file_is_there(&judgement, &seen->run, suite->stdio.output, &(struct bytes){0});
    if (judgement.verdict != VERDICT_AC)
        return (judgement.verdict == VERDICT_JE ? error_machine : error_input)(
            preparing->error, "the main solution %s gives no answer to test %s (%s): %s",
            preparing->answerer->path, test->name, verdict_code(judgement.verdict),
            buffer_text(&judgement.message));
    return save(preparing, test->expected_path,
                spool_content(suite->interactor ? &seen->log : &seen->run.outcome.output));
}

static bool build_answerer(struct preparing *preparing, const struct program *program,
                           struct candidate *solution, struct error *error)
{
    struct task *task = preparing->task;
    candidate_free(solution);
    *solution =
        candidate_of_program(&task->arena, task->suite, "main solution", program, ROLE_REFERENCE);
    solution->is_only_timed = true;
    preparing->answerer = program;
    return task_build_helper(task, solution, error);
}

/* A main solution may build only on Windows. */
static bool find_answerer(struct preparing *preparing, struct candidate *solution)
{
    const struct suite *suite = preparing->task->suite;
    SCOPED_ERROR(of_main);
    SCOPED_ERROR(of_others);
    if (build_answerer(preparing, suite->main_solution, solution, &of_main))
        return true;
    for (const struct jury_solution *other = suite->jury;
         of_main.kind == ERROR_INPUT && other < suite->jury + suite->jury_count; other++) {
        if (other->program.language && jury_solution_is_accepted(other) &&
            build_answerer(preparing, &other->program, solution, &of_others)) {
            preparing->task->options->warn(
                "%s does not compile here, so the missing answers come from %s",
                suite->main_solution->path, other->name);
            return true;
        }
    }
    return error_move(preparing->error, &of_main);
}

static void make_answers(struct preparing *preparing)
{
    struct task *task = preparing->task;
    struct test_case *runs = arena_allocate(&task->arena, task->case_count, sizeof *runs);
    preparing->count = 0;
    for (size_t i = 0; i < task->case_count; i++) {
        struct test_case *test = &preparing->cases[i];
        if (test->expected_path)
            continue;
        runs[preparing->count] = *test;
        preparing->wanting[preparing->count++] = i;
        test->expected_path = place_for(task, test, ".a");
    }
    SCOPED(candidate_free)
    struct candidate solution = {0};
    if (preparing->count && find_answerer(preparing, &solution))
        case_run_all(task, &solution, runs, preparing->count, save_answer, preparing);
}

bool preparing_complete(struct task *task, struct error *error)
{
    bool lacks_any = false;
    for (size_t i = 0; i < task->case_count; i++)
        lacks_any |=
            task->cases[i].recipe || (task->suite->main_solution && !task->cases[i].expected_path);
    if (!lacks_any || task->prepared.path)
        return true;
    if (!scratch_create(&task->prepared, &task->arena, error))
        return false;
    interrupt_defer(); /* until task_free has removed them */
    struct preparing preparing = {
        .task = task,
        .cases = arena_copy(&task->arena, task->cases, task->case_count, sizeof *task->cases),
        .wanting = arena_allocate(&task->arena, task->case_count, sizeof(size_t)),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .error = error};
    task->cases = preparing.cases;
    make_inputs(&preparing);
    if (!error->count && task->suite->main_solution && !interrupt_is_pending())
        make_answers(&preparing);
    return !error->count && (!interrupt_is_pending() || error_machine(error, "interrupted"));
}

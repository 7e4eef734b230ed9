/* Building a task's solutions and helpers. */
#include "judge/grading/task_build.h"

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "harness/run/batch.h"

static struct candidates helpers_of(struct task *task, const char *name, struct programs programs)
{
    struct candidates helpers = {0};
    for (size_t i = 0; i < programs.count; i++) {
        const struct candidate helper =
            candidate_of_program(&task->arena, task->suite, name, &programs.items[i], ROLE_CHECKER);
        candidates_add(&task->arena, &helpers, &helper);
    }
    return helpers;
}

struct building {
    struct arena arena;
    struct build_order {
        struct task *task;
        struct candidate *candidate;
    } * orders;
    size_t count;
    bool shows_progress;
    pthread_mutex_t lock;
    size_t done;
};

static void release_building(struct building *building)
{
    arena_free(&building->arena);
}

static void add_to_build(struct building *building, struct task *task, struct candidates candidates)
{
    for (size_t i = 0; i < candidates.count; i++) {
        building->orders = arena_grow(&building->arena, building->orders, building->count,
                                      sizeof *building->orders);
        building->orders[building->count++] = (struct build_order){task, &candidates.items[i]};
    }
}

static bool build_one(void *context, struct worker *worker, size_t index)
{
    struct building *building = context;
    const struct task_options *options = building->orders->task->options;
    task_build(building->orders[index].task, worker, building->orders[index].candidate);
    pthread_mutex_lock(&building->lock);
    if (building->shows_progress && options->on_progress)
        options->on_progress(++building->done, building->count);
    pthread_mutex_unlock(&building->lock);
    return false;
}

static void build_together(struct building *building)
{
    if (!building->count)
        return;
    building->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    const struct task *narrowest = building->orders->task;
    for (size_t i = 0; i < building->count; i++)
        if (building->orders[i].task->width.builds < narrowest->width.builds)
            narrowest = building->orders[i].task;
    batch_run(narrowest->pool, &(struct batch){.program_count = building->count,
                                               .width = narrowest->width,
                                               .context = building,
                                               .build = build_one});
}

void task_enlist_helpers(struct task *task)
{
    const struct suite *suite = task->suite;
    task->checkers = helpers_of(task, "checker", suite->checkers).items;
    if (suite->interactor)
        task->interactor =
            *helpers_of(task, "interactor", (struct programs){suite->interactor, 1}).items;
    if (suite->grader)
        task->grader = *helpers_of(task, "grader", (struct programs){suite->grader, 1}).items;
    task->generators = helpers_of(task, "generator", suite->generators);
    if (task_checks_suite(task))
        task->validators = helpers_of(task, "input validator", suite->input_validators);
    /* Every problem has one, and it gives its own reason when it rejects an input. */
    for (size_t i = 0; i < task->validators.count; i++)
        task->validators.items[i].omits_lines = true;
}

/* Those without which nothing can be graded. */
static void add_needed(struct building *building, struct task *task)
{
    const struct suite *suite = task->suite;
    add_to_build(building, task, (struct candidates){task->checkers, suite->checkers.count});
    add_to_build(building, task, (struct candidates){&task->interactor, suite->interactor != NULL});
    add_to_build(building, task, (struct candidates){&task->grader, suite->grader != NULL});
    add_to_build(building, task, task->generators);
}

static void add_verified(struct building *building, struct task *task)
{
    add_to_build(building, task, task->validators);
    if (task->options->verifies && task->suite->jury_count && !task->options->shard.count)
        add_to_build(building, task, task->candidates);
}

/* Each may take seconds, so they are built side by side. */
bool task_build_helpers(struct task *task, struct error *error)
{
    SCOPED(release_building) struct building building = {0};
    add_needed(&building, task);
    size_t needed = building.count;
    add_verified(&building, task);
    build_together(&building);
    for (size_t i = 0; i < needed; i++)
        if (!task_build_helper(task, building.orders[i].candidate, error))
            return false;
    return true;
}

void tasks_build_together(struct task *tasks, size_t count)
{
    SCOPED(release_building) struct building building = {.shows_progress = true};
    for (struct task *task = tasks; task < tasks + count; task++) {
        if (!task->is_fitted)
            continue;
        add_needed(&building, task);
        add_verified(&building, task);
    }
    build_together(&building);
}

/* Tests may start the programs that the suite's `build` makes, so they run among its files. They
 * may include a header that it makes, too. */
static void build_with_project(const struct task *task, struct worker *worker,
                               struct build_spec spec, struct candidate *candidate)
{
    SCOPED_ARENA(arena);
    struct build *build = &candidate->build, *project = &candidate->project;
    struct build_spec own = spec;
    own.sources.count = spec.tests->stated_count;
    own.tests = NULL;
    own.entry = NULL;
    own.sanitize = false;
    own.language = &language_project;
    own.build_command = task->suite->build;
    build_submission(&task->pool->builder, &worker->sandboxes, &own, project);
    if (project->status != BUILD_DONE) {
        *build = *project;
        *project = (struct build){0};
        return;
    }
    const struct named_files made = project->artifacts->files;
    spec.headers = (struct named_files){0};
    for (size_t i = 0; i < own.headers.count; i++)
        named_files_add(&arena, &spec.headers, own.headers.items[i]);
    for (const struct named_file *file = made.items; file < made.items + made.count; file++)
        if (path_is_header(file->name) && !named_files_find(spec.submission->files, file->name) &&
            !named_files_find(own.headers, file->name) &&
            !named_files_find(spec.sources, file->name))
            named_files_add(&arena, &spec.headers, *file);
    if (!spec.language->keeps_c_rules)
        spec.c_rules = (struct c_rules){0};
    build_submission(&task->pool->builder, &worker->sandboxes, &spec, build);
    build->notes = arena_printf(&build->arena, "%s%s", build->notes, project->notes);
    for (size_t i = 0; i < build->artifact_count; i++) {
        build->artifacts[i].data = made;
        build->artifacts[i].project = project->artifacts;
    }
}

void task_build(struct task *task, struct worker *worker, struct candidate *candidate)
{
    /* What copies answers is no solution, so the suite's rules for those do not apply. */
    struct build_spec spec =
        task->specs[candidate->answers.count ? ROLE_GENERATOR : candidate->role];
    spec.submission = &candidate->submission;
    spec.omits_lines = candidate->omits_lines;
    if (candidate->build.status != BUILD_UNTRIED)
        return;
    pthread_rwlock_rdlock(&task->pool->quiet);
    if (spec.tests && task->suite->build)
        build_with_project(task, worker, spec, candidate);
    else
        build_submission(&task->pool->builder, &worker->sandboxes, &spec, &candidate->build);
    candidate->lacks_header = candidate->build.lacks_header;
    pthread_rwlock_unlock(&task->pool->quiet);
}

void task_build_all(struct task *task, struct candidates candidates)
{
    SCOPED(release_building) struct building building = {0};
    add_to_build(&building, task, candidates);
    build_together(&building);
}

bool task_build_helper(struct task *task, struct candidate *helper, struct error *error)
{
    SCOPED_ARENA(arena);
    const struct suite *suite = task->suite;
    const struct build *build = &helper->build;
    const char *name = helper->submission.name, *path = helper->submission.path;
    struct place place =
        helper->role == ROLE_REFERENCE ? suite->reference_place : suite->generator_place;
    if (build->status == BUILD_UNTRIED && helper->submission.is_on_disk &&
        (access(path, R_OK) != 0 || !suite_language_of(task->suite, path)))
        return suite_mistake(
            suite, place,
            arena_printf(&arena, "the %s %s is not a source file that can be read", name, path),
            error);
    task_build(task, task->pool->workers, helper);
    if (build->status == BUILD_DONE)
        return true;
    if (build->fault.count && helper->role == ROLE_CHECKER)
        return error_machine(error, "the %s %s cannot be built: %s", name, path,
                             error_text(&build->fault));
    if (build->fault.count)
        return build->fault.kind == ERROR_INPUT
                   ? error_input(error, "%s: %s", suite->path, error_text(&build->fault))
                   : error_machine(error, "%s", error_text(&build->fault));
    if (helper->role != ROLE_CHECKER) {
        suite_mistake(suite, place, arena_printf(&arena, "the %s does not compile", name), error);
        return error_input(error, "%.2000s", build->messages);
    }
    bool lacks_testlib = build->lacks_header && text_has_name(bytes_of(build->messages), "testlib");
    return error_input(error, "the %s %s does not compile%s:\n%.2000s", name, path,
                       lacks_testlib ? "; put testlib.h beside it" : "", build->messages);
}

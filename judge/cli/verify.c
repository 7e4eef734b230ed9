#include "harness/archive/extract.h"
#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/path.h"
#include "judge/cli/console.h"
#include "judge/cli/tasks.h"
#include "judge/grading/due_verdict.h"
#include "judge/suite/folder/pairs.h"
#include "judge/suite/package/package.h"
#include "judge/suite/polygon/polygon.h"

struct tasks {
    struct arena arena;
    struct task *items;
    size_t count;
};

static void release_tasks(struct tasks *tasks)
{
    for (size_t i = 0; i < tasks->count; i++)
        task_free(&tasks->items[i]);
    arena_free(&tasks->arena);
}

/* What contest tools keep beside their packages. */
static bool is_about_contest(const char *path)
{
    return text_has_word(bytes_of("contest.yaml problems.yaml problemset.yaml languages.yaml"),
                         path_name(path));
}

static bool lies_in_any(const char *path, const struct words *folders)
{
    for (size_t i = 0; i < folders->count; i++)
        if (path_is_within(path, folders->items[i]))
            return true;
    return false;
}

static bool marks_package(struct arena *arena, const char *folder, const char *name)
{
    return same_text(name, "problem.xml")
               ? polygon_is_at(folder)
               : text_has_word(bytes_of("problem.yaml domjudge-problem.ini"), name) &&
                     (file_is_folder(path_join(arena, folder, "data")) ||
                      file_is_folder(path_join(arena, folder, "submissions")));
}

/* A zip beside a package of the same name is taken for a copy of it. */
static bool is_packed_package(struct arena *arena, const char *file, const struct words *packages)
{
    return text_matches_any(path_extension(file), ".zip .kpp") &&
           !words_contain(packages, arena_text(arena, path_without_extension(file))) &&
           archive_has_near_top(file, "problem.yaml problem.xml domjudge-problem.ini");
}

/* A folder is a package, or holds suites and packages, or else is a folder of pairs. */
static bool find_suites(struct arena *arena, const char *path, struct words *suites,
                        struct error *error)
{
    struct words files = {0}, packages = {0};
    size_t before = suites->count;
    if (!file_is_folder(path) || package_is_at(path) || polygon_is_at(path))
        words_add(arena, suites, path);
    else if (!folder_list(arena, path, &files))
        return error_input_errno(error, "cannot read the folder %s", files.items[files.count - 1]);
    for (size_t i = 0; i < files.count; i++) {
        const char *file = path_join(arena, path, files.items[i]),
                   *data = strstr(file + strlen(path), "/data/secret/"),
                   *folder = data ? arena_text(arena, (struct bytes){file, (size_t)(data - file)})
                                  : path_folder(arena, file);
        if (!words_contain(&packages, folder) &&
            (data ? package_is_at(folder) : marks_package(arena, folder, path_name(file))))
            words_add(arena, &packages, folder);
    }
    for (size_t i = 0; i < files.count; i++) {
        const char *file = path_join(arena, path, files.items[i]);
        if (!lies_in_any(file, &packages) && is_packed_package(arena, file, &packages))
            words_add(arena, &packages, file);
    }
    for (size_t i = 0; i < files.count; i++) {
        const char *file = path_join(arena, path, files.items[i]);
        if ((text_ends_with(file, ".yaml") || text_ends_with(file, ".yml")) &&
            !lies_in_any(file, &packages) && !(packages.count && is_about_contest(file)))
            words_add(arena, suites, file);
    }
    words_add_all(arena, suites, &packages);
    if (suites->count == before && pairs_solutions(arena, path))
        words_add(arena, suites, path);
    return suites->count > before ||
           error_input(error,
                       "the folder %s holds no suite: no .yaml or .yml file, no problem package, "
                       "and no solutions/ beside its cases",
                       path);
}

static bool expect_verdicts(struct task *task, const struct options *options, struct error *error)
{
    const struct suite *suite = task->suite;
    struct candidates *candidates = &task->candidates;
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        struct candidate *candidate = &candidates->items[i];
        candidate->expected = due_verdict_of(&task->arena, suite, candidate);
        if (candidate->expected != VERDICT_SKIP)
            candidates->items[kept++] = *candidate;
        else
            console_warn("%s is not verified: it is in no folder that names a verdict, such as "
                         "accepted/ or wrong_answer/",
                         candidate->submission.path);
    }
    candidates->count = kept;
    bool has_accepted = !suite->is_package || options->submissions.count;
    for (size_t i = 0; i < kept; i++)
        has_accepted |=
            bytes_start_with(bytes_of(candidates->items[i].submission.name), "accepted/");
    if (!has_accepted)
        return error_input(error, "%s has no solution in submissions/accepted", suite->path);
    return kept ||
           suite_mistake(suite, suite->solutions_place,
                         "none of these solutions is in a folder that names a verdict", error);
}

/* False if there is nothing to verify in it. */
static bool load(struct task *task, const char *path, const struct task_options *verifying,
                 const struct options *options, struct error *error)
{
    if (!task_load(task, path, verifying, error))
        return false;
    if (!task->suite->solutions && !task->suite->jury_folder &&
        !words_contain(&options->operands, path)) {
        console_warn("%s has no \"solutions\" to verify", path);
        return false;
    }
    return tasks_find_candidates(task, &(struct words){0}, options, error) &&
           expect_verdicts(task, options, error);
}

static void leave_out(struct error *faults, const char *path, struct error *why)
{
    error_move(faults, why);
    error_input(faults, "so %s is not verified", path);
}

static void note_faulty(struct results *results, const char *path)
{
    words_add(&results->arena, &results->faulty_suites, visible_line(&results->arena, path));
}

/* A suite that turns out to be at fault before it has any result does not stop the others. */
static bool verify_among_others(struct task *task, struct pipeline *pipeline,
                                struct outputs *outputs, struct error *error)
{
    size_t before = outputs->results.suite_count;
    struct left_out *left_out = task->options->left_out;
    if (left_out->why.count)
        error_move(&outputs->suite_faults, &left_out->why);
    for (; left_out->paths.count; left_out->paths.count--)
        note_faulty(&outputs->results, *left_out->paths.items++);
    size_t faults = outputs->suite_faults.count;
    bool is_graded = tasks_grade_one(task, pipeline, outputs, error);
    if (!is_graded || outputs->suite_faults.count > faults)
        note_faulty(&outputs->results, task->suite->path);
    if (is_graded)
        return true;
    if (error->kind != ERROR_INPUT || outputs->results.suite_count > before ||
        interrupt_is_pending())
        return false;
    leave_out(&outputs->suite_faults, task->suite->path, error);
    task->case_count = 0;
    return true;
}

static enum exit_status run(const struct options *options, struct error *error)
{
    struct left_out left_out = {0};
    struct task_options verifying = options->task;
    verifying.verifies = true;
    verifying.left_out = &left_out;
    SCOPED(release_tasks) struct tasks tasks = {0};
    struct words paths = {0};
    for (size_t i = 0; i < options->operands.count; i++)
        if (!find_suites(&tasks.arena, options->operands.items[i], &paths, error))
            return EXIT_BAD_INPUT;
    for (size_t i = 0; i < options->operands.count; i++)
        if (file_is_folder(options->operands.items[i]))
            words_add(&tasks.arena, &verifying.contest_folders,
                      path_resolve(&tasks.arena, options->operands.items[i]));
    tasks.items = arena_allocate(&tasks.arena, paths.count, sizeof *tasks.items);
    for (size_t i = 0; i < paths.count; i++) {
        SCOPED_ERROR(why);
        if (!load(&tasks.items[tasks.count++], paths.items[i], &verifying, options, &why))
            task_free(&tasks.items[--tasks.count]);
        if (why.count)
            words_add(&tasks.arena, &left_out.paths, paths.items[i]);
        if (why.count && paths.count > 1)
            leave_out(&left_out.why, paths.items[i], &why);
        else if (why.count)
            error_move(&left_out.why, &why);
    }
    if (tasks.count == 0 && !left_out.why.count)
        error_input(error, "there is nothing to verify");
    enum exit_status status =
        tasks.count == 0
            ? EXIT_BAD_INPUT
            : tasks_run(tasks.items, tasks.count, options,
                        paths.count > 1 ? verify_among_others : tasks_grade_one, error);
    if (left_out.why.count)
        error_move(error, &left_out.why);
    error_free(&left_out.why);
    return status;
}

const struct command command_verify = {
    .name = "verify",
    .operands = "SUITE...",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_REPORTING | OPTIONS_RUNNING | OPTIONS_CANDIDATES | OPTIONS_SELECTING |
                     OPTIONS_BASELINE | OPTIONS_LONG_RUN,
    .summary = "does each known solution still get its verdict?",
    .description =
        "Checks that each of a suite's solutions gets the verdict that its folder names:\n"
        "accepted/, wrong_answer/, time_limit_exceeded/ and so on. A wrong solution that\n"
        "passes is a hole in the suite. A package is held to its format's rules, and its\n"
        "inputs are validated. A folder means all the suites and packages in it, and\n"
        "the report then ends with a table of them.\n",
    .examples = "  rookjudge verify cases/\n"
                "  rookjudge verify cases/rook.yaml -o junit.xml -o run.jsonl\n",
    .run = run,
};

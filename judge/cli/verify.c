#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/cli/console.h"
#include "judge/cli/tasks.h"
#include "judge/results/expectation.h"
#include "judge/suite/folder/pairs.h"
#include "judge/suite/package/package.h"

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

/* A folder is a package, or holds suites and packages, or else is a folder of pairs. */
static bool find_suites(struct arena *arena, const char *path, struct words *suites,
                        struct error *error)
{
    struct words files = {0}, packages = {0};
    size_t before = suites->count;
    if (!file_is_folder(path) || package_is_at(path))
        words_add(arena, suites, path);
    else if (!folder_list(arena, path, &files))
        return error_input_errno(error, "cannot read the folder %s", files.items[files.count - 1]);
    for (size_t i = 0; i < files.count; i++) {
        const char *folder = path_folder(arena, path_join(arena, path, files.items[i]));
        if (same_text(path_name(files.items[i]), "problem.yaml") &&
            file_is_folder(path_join(arena, folder, "data")))
            words_add(arena, &packages, folder);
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

/* The nearest folder above it that names a verdict, up to the suite's `solutions` itself. */
static enum verdict verdict_by_folder(struct arena *arena, const struct suite *suite,
                                      const struct submission *submission)
{
    const char *top = submission->is_on_disk ? suite->solutions : "";
    size_t top_size = strlen(top) - text_ends_with(top, "/");
    for (const char *path = submission->path; strchr(path, '/');) {
        path = path_folder(arena, path);
        enum verdict verdict = verdict_of_folder(path_name(path));
        if (verdict != VERDICT_SKIP || strlen(path) <= larger(top_size, 1))
            return verdict;
    }
    return VERDICT_SKIP;
}

static bool expect_verdicts(struct task *task, const struct options *options, struct error *error)
{
    const struct suite *suite = task->suite;
    struct candidates *candidates = &task->candidates;
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        struct candidate *candidate = &candidates->items[i];
        candidate->expected = candidate->jury
                                  ? expectations_verdict(candidate->jury->expectations)
                                  : verdict_by_folder(&task->arena, suite, &candidate->submission);
        if (candidate->jury ? candidate->jury->expectations.count
                            : candidate->expected != VERDICT_SKIP)
            candidates->items[kept++] = *candidate;
        else
            console_warn("%s is not verified: it is in no folder that names a verdict, such as "
                         "accepted/ or wrong_answer/",
                         candidate->submission.path);
    }
    candidates->count = kept;
    bool has_accepted = !suite->jury_folder || options->submissions.count;
    for (size_t i = 0; i < kept; i++)
        has_accepted |=
            bytes_start_with(bytes_of(candidates->items[i].submission.name), "accepted/");
    if (!has_accepted)
        return error_input(error, "%s has no solution in submissions/accepted", suite->path);
    return kept ||
           suite_mistake(suite, suite->solutions_place,
                         "none of these solutions is in a folder that names a verdict", error);
}

static enum exit_status run(const struct options *options, struct error *error)
{
    struct task_options verifying = options->task;
    verifying.verifies = true;
    SCOPED(release_tasks) struct tasks tasks = {0};
    struct words paths = {0};
    for (size_t i = 0; i < options->operands.count; i++)
        if (!find_suites(&tasks.arena, options->operands.items[i], &paths, error))
            return EXIT_BAD_INPUT;
    tasks.items = arena_allocate(&tasks.arena, paths.count, sizeof *tasks.items);
    for (size_t i = 0; i < paths.count; i++) {
        struct task *task = &tasks.items[tasks.count++];
        if (!task_load(task, paths.items[i], &verifying, error))
            continue;
        if (!task->suite->solutions && !task->suite->jury_count &&
            !words_contain(&options->operands, paths.items[i])) {
            console_warn("%s has no \"solutions\" to verify", paths.items[i]);
            task_free(&tasks.items[--tasks.count]);
        } else if (tasks_find_candidates(task, &(struct words){0}, options, error)) {
            expect_verdicts(task, options, error);
        }
    }
    if (tasks.count == 0)
        error_input(error, "there is nothing to verify");
    return error->count ? EXIT_BAD_INPUT : tasks_grade(tasks.items, tasks.count, options, error);
}

const struct command command_verify = {
    .name = "verify",
    .operands = "SUITE...",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_REPORTING | OPTIONS_RUNNING | OPTIONS_SELECTING | OPTIONS_BASELINE |
                     OPTIONS_LONG_RUN,
    .summary = "does each known solution still get its verdict?",
    .description =
        "Checks that each of a suite's solutions gets the verdict that its folder names:\n"
        "accepted/, wrong_answer/, time_limit_exceeded/ and so on. A wrong solution that\n"
        "passes is a hole in the suite. A package is held to its format's rules, and its\n"
        "inputs are validated. A folder means all the suites and packages in it.\n",
    .examples = "  rookjudge verify cases/\n"
                "  rookjudge verify cases/rook.yaml -o junit.xml -o run.jsonl\n",
    .run = run,
};

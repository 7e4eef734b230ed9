#include "harness/base/content.h"
#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/path.h"
#include "judge/cli/console.h"
#include "judge/cli/tasks.h"
#include "judge/grading/sample_parts.h"
#include "judge/report/harness_results.h"
#include "judge/results/evaluation.h"
#include "judge/suite/benchmark/imports.h"

/* The progress bar's hook has no context. */
static struct sample_parts parts;
static size_t samples_done;

static void show_progress(size_t done, size_t total)
{
    (void)total;
    console_progress(2 * samples_done + done, 2 * parts.samples->count);
}

/* Samples and results both end in .jsonl, so the content decides whether a file may be replaced. */
static bool may_hold_samples(const char *path, const char *mark_of_results)
{
    SCOPED(spool_free) struct spool file = {0};
    return !file_is_folder(path) && spool_open(&file, path, false, NULL) &&
           (bytes_contain(buffer_bytes(&file.head), "\"task_id\"") ||
            bytes_contain(buffer_bytes(&file.head), "\"prompt\"")) &&
           !bytes_contain(buffer_bytes(&file.head), mark_of_results);
}

/* The file need not exist yet. */
static bool is_among(const char *path, const struct words *others)
{
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < others->count; i++) {
        const char *other = others->items[i];
        if (file_is_same(path, other) ||
            (same_text(path_name(path), path_name(other)) && *path_name(path) &&
             file_is_same(path_folder(&arena, path), path_folder(&arena, other))) ||
            same_text(path, other))
            return true;
    }
    return false;
}

static bool check_results_paths(const struct options *options, const struct benchmark *benchmark,
                                struct error *error)
{
    SCOPED_ARENA(arena);
    const struct words *paths = &options->results_paths;
    bool wants_folder = benchmark->format->layout == RESULTS_OF_MULTIPL_E;
    if (paths->count && options->task.shard.count)
        return error_input(error, "a shard has only some results; merge the shards with \"report "
                                  "-o all.jsonl\", and give --results with --resume all.jsonl");
    if (paths->count && paths->count != larger(options->operands.count - 1, 1))
        return error_input(error, "give --results once for each file of samples, in their order");
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        bool is_taken = is_among(path, &options->output_paths) ||
                        is_among(path, &(struct words){paths->items, i}) ||
                        is_among(path, &options->baselines) ||
                        is_among(path, &(struct words){(const char *[]){options->resumed_path},
                                                       options->resumed_path != NULL}) ||
                        (!wants_folder && is_among(path, &options->operands));
        if (is_taken)
            return error_input(error, "%s is in use by this run; give --results another name",
                               path);
        if (may_hold_samples(path, "\"passed\""))
            return error_input(error, "%s holds samples; --results names a file to write", path);
        if (text_ends_with(path, ".gz"))
            return error_input(error, "--results writes plain text, so leave .gz off %s", path);
        if (file_exists(path) && file_is_folder(path) != wants_folder)
            return error_input(error, "--results for %s should be a %s, and %s is not one",
                               benchmark->format->name, wants_folder ? "folder" : "file", path);
        if (access(path_folder(&arena, path), W_OK) != 0)
            return error_input_errno(error, "cannot write %s", path);
    }
    return true;
}

/* Refuses an -o that would overwrite the benchmark or a file of samples. */
static bool check_options(const struct options *options, struct error *error)
{
    for (size_t i = 0; i < options->output_paths.count; i++) {
        const char *path = options->output_paths.items[i];
        if (may_hold_samples(path, "\"sandbox\"") || is_among(path, &options->operands))
            return error_input(error, "%s holds tasks or samples; give -o another name", path);
    }
    return true;
}

static bool select_tasks(struct benchmark *benchmark, const struct words *patterns,
                         struct error *error)
{
    SCOPED(release_memory) bool *has_matched = must_allocate(patterns->count, sizeof *has_matched);
    for (size_t i = 0; i < benchmark->task_count; i++)
        benchmark->tasks[i].is_left_out =
            !task_is_selected(patterns, benchmark->tasks[i].id, has_matched);
    for (size_t i = 0; i < patterns->count; i++)
        if (!has_matched[i])
            return error_input(error, "no task has an id that matches \"%s\"", patterns->items[i]);
    return true;
}

static void warn_of_large_ks(const struct evaluation *evaluation, const uint32_t *ks)
{
    for (const struct set_score *set = evaluation->sets;
         set < evaluation->sets + evaluation->set_count; set++) {
        for (size_t i = 0, given = 0; i < MOST_KS && ks[i]; i++) {
            if (given < set->rate_count && set->rates[given].k == ks[i])
                given++;
            else
                console_warn("pass@%u is left out: %s has fewer samples than that for some task",
                             ks[i], set->path);
        }
    }
}

static void finish(struct outputs *outputs, struct error *error)
{
    const struct options *options = outputs->options;
    evaluation_fill_copies(&outputs->results);
    SCOPED(evaluation_free) struct evaluation evaluation = evaluation_of(&outputs->results);
    console_clear_progress();
    warn_of_large_ks(&evaluation, options->ks);
    for (size_t i = 0; i < options->results_paths.count; i++) {
        const char *path = options->results_paths.items[i];
        if (i < evaluation.set_count && evaluation.sets[i].has_score)
            harness_results_write(path, parts.benchmark, parts.samples, &parts.samples->sets[i],
                                  &outputs->results, error);
        else
            console_warn("%s is not written, as it would count a JE as a failure", path);
    }
}

static bool grade_part(struct task *task, struct pipeline *pipeline, struct outputs *outputs,
                       struct error *error)
{
    sample_parts_fill(&parts, task);
    if (!tasks_grade_one(task, pipeline, outputs, error))
        return false;
    samples_done += task->candidates.count;
    if (task == &parts.tasks[parts.count - 1] && !interrupt_is_pending())
        finish(outputs, error);
    return true;
}

static enum exit_status run(const struct options *options, struct error *error)
{
    const struct words *operands = &options->operands;
    SCOPED(benchmark_free) struct benchmark benchmark = {0};
    SCOPED(samples_free) struct samples samples = {0};
    if (!check_options(options, error) || !benchmark_load(&benchmark, operands->items[0], error) ||
        !check_results_paths(options, &benchmark, error) ||
        !select_tasks(&benchmark, &options->task.case_patterns, error) ||
        !samples_load(&samples, &benchmark,
                      &(struct words){operands->items + 1, operands->count - 1}, error))
        return EXIT_BAD_INPUT;
    struct task_options own = options->task;
    own.case_patterns = (struct words){0};
    own.on_progress = show_progress;
    own.include_folders = words_copy(&benchmark.arena, &own.include_folders);
    imports_add_jars(&benchmark.arena, &own.include_folders, buffer_bytes(&benchmark.imports));
    struct evaluation_plan plan = {path_name(benchmark.path), {1, 10, 100}};
    if (options->ks[0])
        memcpy(plan.ks, options->ks, sizeof plan.ks);
    enum exit_status status = sample_parts_plan(&parts, &benchmark, &samples, &plan, &own, error)
                                  ? tasks_run(parts.tasks, parts.count, options, grade_part, error)
                                  : EXIT_BAD_INPUT;
    sample_parts_free(&parts);
    return status;
}

const struct command command_eval = {
    .name = "eval",
    .operands = "PROBLEMS [SAMPLES...]",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_REPORTING | OPTIONS_RUNNING | OPTIONS_SELECTING | OPTIONS_BASELINE |
                     OPTIONS_LONG_RUN | OPTIONS_EVAL,
    .summary = "pass@k of samples on a code benchmark",
    .description =
        "Runs each sample with its task's tests in a fresh sandboxed process. PROBLEMS\n"
        "is HumanEval, MBPP, an OriginFmt file of EvalPlus, HumanEval-X, MultiPL-E,\n"
        "McEval or HumanEval-Decompile, plain or gzipped. With no SAMPLES, it grades the\n"
        "benchmark's own references; with several, it compares them. --case picks tasks.\n"
        "It exits with 0 whatever the samples score.\n",
    .examples = "  rookjudge eval cases/tiny_benchmark.jsonl solutions/tiny_benchmark/*.jsonl\n"
                "  rookjudge eval HumanEval.jsonl.gz samples.jsonl --k 1,10,100\n"
                "  rookjudge eval HumanEval.jsonl.gz a.jsonl --results a.jsonl_results.jsonl\n",
    .run = run,
};

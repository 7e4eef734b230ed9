#include "judge/cli/outputs.h"

#include <errno.h>
#include <sys/stat.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/analysis/baseline.h"
#include "judge/class/feedback.h"
#include "judge/cli/console.h"

static bool check_paths(const struct options *options, struct error *error)
{
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < options->output_paths.count; i++) {
        const char *path = options->output_paths.items[i];
        errno = EISDIR;
        if (file_is_folder(path) ||
            access(access(path, F_OK) == 0 ? path : path_folder(&arena, path), W_OK) != 0)
            return error_input_errno(error, "cannot write %s", path);
    }
    return true;
}

static bool write_in_place(const char *path, struct bytes content)
{
    FILE *out = fopen(path, "we");
    if (!out)
        return false;
    bool written = fwrite(content.data, 1, content.size, out) == content.size;
    return fclose(out) == 0 && written;
}

/* An earlier file survives a full disk, where its folder lets us write beside it. */
static bool write_file(const char *path, const struct outputs *outputs, struct error *error)
{
    SCOPED(release_memory) char *text = NULL;
    size_t size = 0;
    FILE *memory = must_have(open_memstream(&text, &size));
    options_format_of(path)->write(
        &(struct report){.out = memory,
                         .results = &outputs->results,
                         .gradebook = buffer_bytes(&outputs->filled_gradebook)});
    must_have(fclose(memory) == 0 ? text : NULL);
    struct bytes content = {text, size};
    struct stat status;
    bool is_special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    return (!is_special && file_replace(path, content)) ||
           ((is_special || errno == EACCES) && write_in_place(path, content)) ||
           error_machine_errno(error, "cannot write %s", path);
}

bool outputs_prepare(struct outputs *outputs, const struct options *options, struct error *error)
{
    *outputs = (struct outputs){.options = options, .started_us = monotonic_us()};
    for (size_t i = 0; i < options->baselines.count; i++)
        if (!store_read(&outputs->baseline, options->baselines.items[i], console_warn, error))
            return false;
    for (size_t i = 0; i < options->feedback_folders.count; i++)
        if (!feedback_prepare(options->feedback_folders.items[i], error))
            return false;
    return check_paths(options, error);
}

bool outputs_open_gradebook(struct outputs *outputs, const char *suite_name, struct error *error)
{
    const struct options *options = outputs->options;
    if (!options->gradebook)
        return !options->grade_column || error_input(error, "--grade-column needs --gradebook");
    bool writes_csv = options->format->write == report_csv;
    for (size_t i = 0; i < options->output_paths.count; i++)
        writes_csv |= options_format_of(options->output_paths.items[i])->write == report_csv;
    if (!writes_csv)
        return error_input(error,
                           "--gradebook needs a place for the filled sheet: add -o grades.csv");
    return gradebook_open(&outputs->gradebook, options->gradebook, suite_name,
                          options->grade_column, console_warn, error);
}

static bool is_for_stored_results(const char *path)
{
    return options_format_of(path)->write == report_stored;
}

bool outputs_start_storing(struct outputs *outputs, struct error *error)
{
    const struct words *paths = &outputs->options->output_paths;
    struct store *store = &outputs->store;
    if (store->files)
        return true;
    store->files = must_allocate(paths->count, sizeof(FILE *));
    for (size_t i = 0; i < paths->count; i++) {
        if (!is_for_stored_results(paths->items[i]))
            continue;
        FILE *file = fopen(paths->items[i], "we");
        if (!file)
            return error_machine_errno(error, "cannot write %s", paths->items[i]);
        store->files[store->file_count++] = file;
    }
    store_header(store, &outputs->results);
    return true;
}

static void write_files(struct outputs *outputs, struct error *error)
{
    const struct words *paths = &outputs->options->output_paths;
    struct store *store = &outputs->store;
    store_end(store, &outputs->results);
    for (size_t i = 0, stored = 0; i < paths->count; i++) {
        /* If storing failed on the way, there may be room again by now. */
        if (!store->files || !is_for_stored_results(paths->items[i]) ||
            ferror(store->files[stored++]))
            write_file(paths->items[i], outputs, error);
    }
}

static enum exit_status status_of(const struct results *results)
{
    bool is_all_well = true;
    for (size_t i = 0; i < results->suite_count; i++) {
        const struct suite_result *suite = results->suites[i];
        for (size_t j = 0; j < suite->candidate_count; j++) {
            struct summary summary = summary_of(suite, &suite->candidates[j]);
            if (summary.verdict == VERDICT_JE)
                return EXIT_MACHINE_FAILED;
            is_all_well &= summary.is_as_it_should_be;
        }
    }
    if (results->changes.baseline)
        is_all_well = !results->changes.has_regression;
    return is_all_well ? EXIT_ALL_WELL : EXIT_CANDIDATE_FAILED;
}

enum exit_status outputs_finish(struct outputs *outputs, struct error *error)
{
    const struct options *options = outputs->options;
    struct results *results = &outputs->results;
    if (outputs->started_us)
        results->elapsed_us = monotonic_us() - outputs->started_us;
    if (options->baselines.count)
        baseline_compare(results, &outputs->baseline, options->baselines.items[0]);
    console_clear_progress();
    console_hold();
    if (options->gradebook && results->suite_count)
        gradebook_fill(&outputs->gradebook, results->suites[0], console_warn,
                       &outputs->filled_gradebook);
    write_files(outputs, error);
    for (size_t i = 0; i < options->feedback_folders.count; i++)
        feedback_write(options->feedback_folders.items[i], results, error);
    options->format->write(&(struct report){stdout, results, console_has_colour(STDOUT_FILENO),
                                            console_width(STDOUT_FILENO),
                                            buffer_bytes(&outputs->filled_gradebook)});
    console_release();
    fflush(stdout);
    if (outputs->suite_faults.count)
        error_move(error, &outputs->suite_faults);
    return status_of(results);
}

void outputs_free(struct outputs *outputs)
{
    for (size_t i = 0; i < outputs->store.file_count; i++)
        fclose(outputs->store.files[i]);
    free(outputs->store.files);
    error_free(&outputs->suite_faults);
    gradebook_free(&outputs->gradebook);
    buffer_free(&outputs->filled_gradebook);
    results_free(&outputs->results);
    results_free(&outputs->baseline);
}

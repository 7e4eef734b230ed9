#include "judge/cli/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/analysis/baseline.h"
#include "judge/class/feedback_files.h"
#include "judge/cli/console.h"

static bool is_being_stored(const char *path)
{
    struct stat status;
    SCOPED(release_fd)
    int fd =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    return fd >= 0 && flock(fd, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

/* A file that the run reads has to outlast a run that is stopped, so it is only ever replaced
 * whole. */
static bool is_an_input(const struct options *options, const char *path)
{
    const struct words *const lists[] = {&options->baselines, &options->operands,
                                         &options->submissions};
    bool is_input = options->gradebook && file_is_same(path, options->gradebook);
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->count; i++)
            is_input |= file_is_same(path, lists[list]->items[i]);
    return is_input;
}

static bool check_paths(const struct options *options, struct error *error)
{
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < options->output_paths.count; i++) {
        const char *path = options->output_paths.items[i];
        errno = EISDIR;
        if (file_is_folder(path) ||
            access(file_exists(path) ? path : path_folder(&arena, path), W_OK) != 0)
            return error_input_errno(error, "cannot write %s", path);
        const char *real = is_an_input(options, path) ? path_resolve(&arena, path) : NULL;
        if (real && access(path_folder(&arena, real), W_OK) != 0)
            return error_input_errno(
                error, "cannot replace %s, which this run reads, as no draft can be made beside it",
                path);
        if (options->adjustments && file_is_same(path, options->adjustments))
            return error_input(error, "%s is the sheet of --adjust; give -o another name", path);
        if (is_being_stored(path))
            return error_input(error, "cannot write %s: another run is writing to it", path);
    }
    return true;
}

static bool write_and_close(FILE *out, const char *path, const struct outputs *outputs)
{
    if (!out)
        return false;
    const char *resumed = outputs->options->resumed_path;
    (path == resumed ? report_stored : options_format_of(path)->write)(
        &(struct report){.out = out,
                         .results = &outputs->results,
                         .gradebook = buffer_bytes(&outputs->filled_gradebook)});
    bool is_whole = fflush(out) == 0 && !ferror(out);
    return fclose(out) == 0 && is_whole;
}

/* An earlier file survives a full disk, where its folder lets us write beside it. */
static bool write_file(const char *path, const struct outputs *outputs, struct error *error)
{
    struct stat status;
    struct file_draft draft;
    bool is_special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    bool is_written =
        !is_special && file_draft_open(&draft, path)
            ? file_draft_finish(&draft, write_and_close(fdopen(dup(draft.fd), "w"), path, outputs))
            : (is_special || errno == EACCES) && write_and_close(fopen(path, "we"), path, outputs);
    return is_written || error_machine_errno(error, "cannot write %s", path);
}

bool outputs_is_for_stored_results(const char *path)
{
    return options_format_of(path)->write == report_stored;
}

bool outputs_have_format(const struct outputs *outputs, void (*write)(const struct report *report))
{
    const struct options *options = outputs->options;
    bool has = options->format->write == write;
    for (size_t i = 0; i < options->output_paths.count; i++)
        has |= options_format_of(options->output_paths.items[i])->write == write;
    return has;
}

bool outputs_are_stored(const struct outputs *outputs)
{
    return outputs->options->resumed_path || outputs_have_format(outputs, report_stored);
}

static bool check_shard(const struct outputs *outputs, struct error *error)
{
    const struct options *options = outputs->options;
    if (options->task.shard.count && (options->gradebook || options->feedback_paths.count))
        return error_input(error, "a shard has only part of each grade; give --gradebook and "
                                  "--feedback to the \"report\" that merges them");
    if (options->task.shard.count && !outputs_are_stored(outputs))
        console_warn("this shard cannot be merged, as it is not stored: add -o NAME.jsonl");
    return true;
}

static bool open_resumed(struct outputs *outputs, struct error *error)
{
    const struct options *options = outputs->options;
    if (!resume_file_open(&outputs->resuming, options->resumed_path, options->task.shard, error))
        return false;
    for (size_t i = 0; i < options->output_paths.count; i++) {
        const char *path = options->output_paths.items[i];
        if (resume_file_is_at(&outputs->resuming, path) && !outputs_is_for_stored_results(path))
            return error_input(error,
                               "%s cannot be both a report and the file of --resume; "
                               "give that one a name such as run.jsonl",
                               path);
    }
    return true;
}

static bool prepare_feedback(const struct options *options, const char *path, struct error *error)
{
    const char *download = options->task.download;
    if (feedback_is_zip(path) &&
        (is_an_input(options, path) || (download && file_is_same(path, download))))
        return error_input(error, "this run reads %s; give --feedback another name", path);
    return feedback_prepare(path, error);
}

bool outputs_prepare(struct outputs *outputs, const struct options *options, struct error *error)
{
    *outputs = (struct outputs){.options = options, .started_us = monotonic_us()};
    outputs->results.shard = options->task.shard;
    if (!check_shard(outputs, error) ||
        !store_read_all(&outputs->baseline, &options->baselines, console_warn, error))
        return false;
    for (size_t i = 0; i < options->feedback_paths.count; i++)
        if (!prepare_feedback(options, options->feedback_paths.items[i], error))
            return false;
    return check_paths(options, error) && (!options->resumed_path || open_resumed(outputs, error));
}

/* Appends to the file of --resume. Other stored results are written whole, at the end. */
static void start_appending(struct outputs *outputs)
{
    struct store *store = &outputs->store;
    store->files[store->file_count++] = outputs->resuming.file;
    store->resumed_suites = outputs->resuming.earlier.suite_count;
    store->sandbox = &outputs->results.sandbox;
    if (!resume_file_cut_back(&outputs->resuming))
        store_header(store, &outputs->results);
}

bool outputs_start_storing(struct outputs *outputs, struct error *error)
{
    const struct words *paths = &outputs->options->output_paths;
    struct store *store = &outputs->store;
    if (store->files)
        return true;
    store->files = must_allocate(paths->count + 1, sizeof(FILE *));
    if (outputs->resuming.file) {
        if (!is_an_input(outputs->options, outputs->resuming.path))
            start_appending(outputs);
        return true;
    }
    for (size_t i = 0; i < paths->count; i++) {
        if (!outputs_is_for_stored_results(paths->items[i]) ||
            is_an_input(outputs->options, paths->items[i]))
            continue;
        FILE *file = fopen(paths->items[i], "we");
        if (!file)
            return error_machine_errno(error, "cannot write %s", paths->items[i]);
        flock(fileno(file), LOCK_EX | LOCK_NB); /* so that other runs keep off it */
        store->files[store->file_count++] = file;
    }
    store_header(store, &outputs->results);
    return true;
}

static bool is_open_at(const struct store *store, const char *path)
{
    for (size_t i = 0; i < store->file_count; i++)
        if (file_is_open_at(fileno(store->files[i]), path))
            return !ferror(store->files[i]); /* after a failure, there may be room again by now */
    return false;
}

static void write_files(struct outputs *outputs, struct error *error)
{
    const struct words *paths = &outputs->options->output_paths;
    struct store *store = &outputs->store;
    const struct resume_file *resuming = &outputs->resuming;
    store_end(store, &outputs->results);
    if (resuming->file && ferror(resuming->file))
        error_machine(error, "cannot write all of %s; resume it when its disk has room",
                      resuming->path);
    for (size_t i = 0; i < paths->count; i++)
        if (resuming->file ? !resume_file_is_at(resuming, paths->items[i])
                           : !outputs_is_for_stored_results(paths->items[i]) ||
                                 !is_open_at(store, paths->items[i]))
            write_file(paths->items[i], outputs, error);
    if (resuming->file && store->files && !store->file_count)
        write_file(resuming->path, outputs, error);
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
            is_all_well &= summary.is_as_it_should_be || suite->evaluation.benchmark;
        }
    }
    if (results->audit)
        is_all_well = !results->audit->hole_count || results->audit->is_closed;
    if (results->changes.baseline)
        is_all_well = !results->changes.has_regression;
    return is_all_well ? EXIT_ALL_WELL : EXIT_CANDIDATE_FAILED;
}

static void fill_gradebook(struct outputs *outputs)
{
    const struct options *options = outputs->options;
    struct gradebook_filling filling = {.suite = outputs->results.suites[0],
                                        .positions = outputs->roll.positions,
                                        .keeps_grades = options->keeps_grades,
                                        .warn = console_warn};
    for (size_t i = 0; i < options->feedback_paths.count; i++)
        filling.comments_on_all |= feedback_is_zip(options->feedback_paths.items[i]);
    gradebook_fill(&outputs->gradebook, &filling, &outputs->filled_gradebook);
}

enum exit_status outputs_finish(struct outputs *outputs, struct error *error)
{
    const struct options *options = outputs->options;
    struct results *results = &outputs->results;
    if (outputs->started_us)
        results->elapsed_us = monotonic_us() - outputs->started_us;
    if (outputs->suite_faults.count)
        results->suite_faults =
            visible_text(&results->arena, bytes_of(error_text(&outputs->suite_faults)), TEXT_LINES);
    if (options->baselines.count)
        baseline_compare(results, &outputs->baseline, options->baselines.items[0]);
    console_clear_progress();
    console_hold();
    if (options->gradebook && results->suite_count)
        fill_gradebook(outputs);
    write_files(outputs, error);
    for (size_t i = 0; i < options->feedback_paths.count; i++)
        feedback_write(options->feedback_paths.items[i], results, &outputs->roll,
                       &outputs->gradebook, console_warn, error);
    options->format->write(&(struct report){stdout, results, console_has_colour(STDOUT_FILENO),
                                            console_width(STDOUT_FILENO),
                                            buffer_bytes(&outputs->filled_gradebook)});
    console_release();
    fflush(stdout);
    if (outputs->suite_faults.count)
        error_move(error, &outputs->suite_faults);
    else if (results->suite_faults)
        error_input(error, "%s", results->suite_faults);
    return status_of(results);
}

void outputs_free(struct outputs *outputs)
{
    for (size_t i = 0; !outputs->resuming.file && i < outputs->store.file_count; i++)
        fclose(outputs->store.files[i]);
    free(outputs->store.files);
    error_free(&outputs->suite_faults);
    gradebook_free(&outputs->gradebook);
    buffer_free(&outputs->filled_gradebook);
    results_free(&outputs->results);
    results_free(&outputs->baseline);
    resume_file_close(&outputs->resuming);
}

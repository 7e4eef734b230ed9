#include "judge/cli/classwork.h"

#include "harness/base/files.h"
#include "judge/class/adjustments.h"
#include "judge/class/unpack.h"
#include "judge/cli/console.h"
#include "judge/results/copies.h"
#include "judge/results/same_student.h"

/* The first that is given of those that need one suite; or NULL. */
static const char *option_for_one_suite(const struct options *options)
{
    return options->gradebook        ? "--gradebook"
           : options->adjustments    ? "--adjust"
           : options->students.count ? "--student"
           : options->unpack_folder  ? "--unpack"
                                     : NULL;
}

static bool check_options(const struct outputs *outputs, struct error *error)
{
    const struct options *options = outputs->options;
    if (!options->gradebook && (options->grade_column || options->keeps_grades))
        return error_input(error, "%s needs --gradebook",
                           options->grade_column ? "--grade-column" : "--keep-grades");
    return !options->gradebook || outputs_have_format(outputs, report_csv) ||
           error_input(error, "--gradebook needs a place for the filled sheet: add -o grades.csv");
}

/* Whether stored results are there that have a student whom this run leaves out. */
static bool holds_others(const struct roll *roll, const char *path)
{
    SCOPED(results_free) struct results earlier = {0};
    SCOPED_ERROR(ignored);
    SCOPED_MAP(left_out);
    for (size_t i = 0; i < roll->all.candidate_count; i++)
        if (roll->positions[i] == NO_STUDENT)
            map_set(&left_out, bytes_of(roll->all.candidates[i].name), 0);
    if (!file_is_regular(path) || !store_read(&earlier, path, &(struct stored_file){0}, &ignored))
        return false;
    for (size_t i = 0; earlier.suite_count && !earlier.suites[0]->is_regrade &&
                       i < earlier.suites[0]->candidate_count;
         i++)
        if (map_get(&left_out, bytes_of(earlier.suites[0]->candidates[i].name), NULL))
            return true;
    return false;
}

static bool spares_others(const struct outputs *outputs, struct error *error)
{
    const struct options *options = outputs->options;
    for (size_t i = 0; options->students.count && i <= options->output_paths.count; i++) {
        const char *path = i ? options->output_paths.items[i - 1] : options->resumed_path;
        if (path && (!i || options_format_of(path)->write == report_stored) &&
            holds_others(&outputs->roll, path))
            return error_input(
                error,
                "%s has the whole class's results, which --student would lose; store "
                "this run under another name, and give both files to \"report\"",
                path);
    }
    return true;
}

/* Marks that were given by hand outlast a regrade, until a sheet is given again. */
static void keep_marks(struct suite_result *all, const struct results *earlier, const char *path)
{
    if (all->is_adjusted || earlier->suite_count != 1 || !earlier->suites[0]->is_adjusted)
        return;
    SCOPED(candidate_index_free) struct candidate_index index = {0};
    candidate_index_fill(&index, earlier->suites[0]);
    for (size_t i = 0, position = 0; i < all->candidate_count; i++)
        if (candidate_index_find(&index, &all->candidates[i], &position))
            all->candidates[i].adjustment = index.candidates[position].adjustment;
    all->is_adjusted = true;
    console_note("keeping the marks that are stored in %s; --adjust replaces them", path);
}

static bool settle_roll(struct outputs *outputs, struct error *error)
{
    const struct options *options = outputs->options;
    struct arena *arena = &outputs->results.arena;
    struct suite_result *all = &outputs->roll.all;
    copies_find(arena, all);
    if ((options->adjustments && !adjustments_read(arena, options->adjustments, all,
                                                   options->gradebook, console_warn, error)) ||
        (options->gradebook &&
         !(gradebook_open(&outputs->gradebook, options->gradebook, all->name, options->grade_column,
                          error) &&
           gradebook_join(&outputs->gradebook, all->candidates, all->candidate_count, error))))
        return false;
    return roll_select(&outputs->roll, arena, &options->students, error) &&
           spares_others(outputs, error);
}

bool classwork_of_task(struct outputs *outputs, struct task *task, struct error *error)
{
    const struct options *options = outputs->options;
    if (!check_options(outputs, error))
        return false;
    const struct results *resumed = &outputs->resuming.earlier;
    if (!options->task.download && !option_for_one_suite(options) &&
        !(resumed->suite_count && resumed->suites[0]->is_adjusted))
        return true;
    outputs->results.arena.is_paged = true;
    roll_of_task(&outputs->roll, &outputs->results.arena, task);
    if (!options->adjustments) {
        keep_marks(&outputs->roll.all, resumed, options->resumed_path);
        keep_marks(&outputs->roll.all, &outputs->baseline,
                   options->baselines.count ? options->baselines.items[0] : "");
    }
    if (!settle_roll(outputs, error) ||
        (options->unpack_folder &&
         !unpack_class(options->unpack_folder, task, &outputs->roll, error)))
        return false;
    roll_narrow_task(&outputs->roll, task);
    return true;
}

bool classwork_of_results(struct outputs *outputs, struct error *error)
{
    struct results *results = &outputs->results;
    const char *option = option_for_one_suite(outputs->options);
    if (option && results->suite_count != 1)
        return error_input(error, "%s takes the results of one suite, but these have %zu", option,
                           results->suite_count);
    if (!check_options(outputs, error))
        return false;
    for (size_t i = 0; !option && i < results->suite_count; i++)
        copies_find(&results->arena, results->suites[i]);
    if (!option)
        return true;
    outputs->roll.all = *results->suites[0];
    if (!settle_roll(outputs, error))
        return false;
    roll_narrow_record(&outputs->roll, &results->arena, results->suites[0]);
    return true;
}

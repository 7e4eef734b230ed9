#include "judge/cli/classwork.h"

#include "harness/base/files.h"
#include "judge/class/adjustments.h"
#include "judge/class/unpack.h"
#include "judge/cli/console.h"
#include "judge/cli/kept_marks.h"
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

/* Replacing the file must not lose the results of a student whom this run leaves out. */
static bool spares_others_in(const struct roll *roll, const char *path, struct error *error)
{
    SCOPED(results_free) struct results earlier = {0};
    SCOPED(candidate_index_free) struct candidate_index index = {0};
    SCOPED_ERROR(ignored);
    if (!file_is_regular(path) || !store_read(&earlier, path, &(struct stored_file){0}, &ignored) ||
        !earlier.suite_count)
        return true;
    candidate_index_fill(&index, &roll->all);
    for (size_t i = 0, position = 0; i < earlier.suites[0]->candidate_count; i++) {
        const struct candidate_result *student = &earlier.suites[0]->candidates[i];
        if (!candidate_index_find(&index, student, &position) ||
            roll->positions[position] == NO_STUDENT)
            return error_input(error,
                               "%s has the results of %s, which --student would lose; store "
                               "this run under another name, and give both files to \"report\"",
                               path, student->name);
    }
    return true;
}

static bool spares_others(const struct outputs *outputs, struct error *error)
{
    const struct options *options = outputs->options;
    for (size_t i = 0; options->students.count && i <= options->output_paths.count; i++) {
        const char *path = i ? options->output_paths.items[i - 1] : options->resumed_path;
        if (path && (!i || outputs_is_for_stored_results(path)) &&
            !spares_others_in(&outputs->roll, path, error))
            return false;
    }
    return true;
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
    const char *baseline = options->baselines.count ? options->baselines.items[0] : NULL;
    if (!options->adjustments)
        kept_marks_resume(&outputs->roll.all, resumed, options->resumed_path);
    bool inherits = !options->adjustments && !outputs->roll.all.is_adjusted &&
                    kept_marks_inherit(&outputs->roll.all, &outputs->baseline, baseline);
    if (!settle_roll(outputs, error) ||
        (inherits &&
         !kept_marks_cover(&outputs->roll, outputs->baseline.suites[0], baseline, error)) ||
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

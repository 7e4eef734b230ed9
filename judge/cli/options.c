#include "judge/cli/options.h"

#include <math.h>
#include <strings.h>

#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/units.h"
#include "harness/language/table.h"
#include "judge/cli/console.h"

enum { MOST_JOBS = 4096 };

struct option {
    const char *name;
    const char *short_name;
    const char *value_name; /* NULL for a switch */
    unsigned group;
    const char *help;
    bool (*set)(struct options *options, const char *value, struct error *error);
    unsigned field; /* without `set`: the offset of a bool to turn on, or of a list to add to */
    bool is_single; /* the field is one text, and not a list */
};

static bool unknown_choice(struct error *error, const char *what, const char *typed,
                           const struct words *choices)
{
    SCOPED_ARENA(arena);
    return error_input(
        error, "%s should be %s or %s, not \"%s\"", what,
        words_join(&arena, &(struct words){choices->items, choices->count - 1}, ", "),
        choices->count ? choices->items[choices->count - 1] : "", typed);
}

static bool set_format(struct options *options, const char *value, struct error *error)
{
    struct words names = {0};
    for (options->format = report_formats; options->format->name; options->format++) {
        if (same_text(options->format->name, value))
            return true;
        words_add(&options->arena, &names, options->format->name);
    }
    return unknown_choice(error, "--format", value, &names);
}

const struct report_format *options_format_of(const char *path)
{
    for (const struct report_format *format = report_formats; format->name; format++)
        if (format->extension && strcasecmp(format->extension, path_extension(path)) == 0)
            return format;
    return NULL;
}

static bool add_output(struct options *options, const char *value, struct error *error)
{
    struct words extensions = {0};
    for (const struct report_format *format = report_formats; format->name; format++)
        if (format->extension)
            words_add(&options->arena, &extensions, format->extension);
    words_add(&options->arena, &options->output_paths, value);
    return options_format_of(value) ||
           unknown_choice(error, "the ending of a file for -o", value, &extensions);
}

static bool set_jobs(struct options *options, const char *value, struct error *error)
{
    char *end = NULL;
    long jobs = strtol(value, &end, 10);
    options->pool.jobs = (unsigned)jobs;
    return (!*end && jobs >= 1 && jobs <= MOST_JOBS) ||
           error_input(error, "-j should be a number from 1 to %d, not \"%s\"", MOST_JOBS, value);
}

static const char *sandbox_names[] = {"auto", "namespaces", "landlock", "none"};

const char *options_sandbox_name(enum sandbox_mode mode)
{
    return sandbox_names[mode];
}

static bool set_sandbox(struct options *options, const char *value, struct error *error)
{
    for (options->pool.sandbox = 0; options->pool.sandbox < COUNT_OF(sandbox_names);
         options->pool.sandbox++)
        if (same_text(sandbox_names[options->pool.sandbox], value))
            return true;
    return unknown_choice(error, "--sandbox", value,
                          &(struct words){sandbox_names, COUNT_OF(sandbox_names)});
}

static bool add_limits(struct options *options, const char *value, struct error *error)
{
    struct words names = limits_names(&options->arena);
    char *rest = arena_text(&options->arena, bytes_of(value));
    for (char *setting; (setting = strsep(&rest, ","));) {
        const char *name = strsep(&setting, "=");
        if (!setting)
            return error_input(error, "--limit takes NAME=VALUE, such as time=2s, not \"%s\"",
                               value);
        if (!words_contain(&names, name))
            return unknown_choice(error, "the name of a limit", name, &names);
        const char *due = limits_set(&(struct limits){0}, name, setting);
        if (due)
            return error_input(error, "--limit %s should be %s, not \"%s\"", name, due, setting);
        words_add(&options->arena, &options->task.limits, name);
        words_add(&options->arena, &options->task.limits, setting);
    }
    return true;
}

static bool set_tolerance(struct options *options, const char *value, struct error *error)
{
    char *end = NULL;
    double tolerance = options->task.tolerance = strtod(value, &end);
    options->task.has_tolerance = true;
    return (end != value && !*end && tolerance >= 0 && isfinite(tolerance)) ||
           error_input(error, "--tolerance should be a number from 0 up, such as 1e-6, not \"%s\"",
                       value);
}

static bool set_budget(struct options *options, const char *value, struct error *error)
{
    return units_parse_time(value, &options->budget_us) ||
           error_input(error,
                       "--budget should be a time above zero, such as 30s or 5min, not \"%s\"",
                       value);
}

static bool set_seed(struct options *options, const char *value, struct error *error)
{
    const uint64_t most = UINT64_C(1) << 53; /* exact in any JSON reader */
    char *end = NULL;
    options->has_seed = true;
    options->seed = strtoull(value, &end, 10);
    return (end != value && !*end && options->seed < most) ||
           error_input(error, "--seed should be a whole number below 2^53, not \"%s\"", value);
}

static bool set_sizes(struct options *options, const char *value, struct error *error)
{
    options->size_count = sizes_parse(value, options->sizes);
    return options->size_count || error_input(error,
                                              "--sizes should be up to %d rising sizes, such as "
                                              "10,100,1000 or 8,16,...,1024, not \"%s\"",
                                              GROWTH_MOST_SIZES, value);
}

static bool set_ks(struct options *options, const char *value, struct error *error)
{
    memset(options->ks, 0, sizeof options->ks);
    char *end = NULL;
    for (size_t count = 0; count < MOST_KS; count++) {
        long k = strtol(end ? end + 1 : value, &end, 10);
        if (k < 1 || k > INT32_MAX || (*end && *end != ','))
            break;
        options->ks[count] = (uint32_t)k;
        if (!*end)
            return true;
    }
    return error_input(error,
                       "--k should be up to %d numbers above 0, such as 1,10,100, not \"%s\"",
                       MOST_KS, value);
}

static bool set_shard(struct options *options, const char *value, struct error *error)
{
    char *end = NULL;
    struct shard *shard = &options->task.shard;
    shard->number = strtoul(value, &end, 10);
    shard->count = *end == '/' ? strtoul(end + 1, &end, 10) : 0;
    return (!*end && shard->number >= 1 && shard->number <= shard->count &&
            shard->count <= MOST_SHARDS) ||
           error_input(
               error, "--shard should be K/N, with K from 1 to N and N up to a million, not \"%s\"",
               value);
}

static bool set_grade_column(struct options *options, const char *value, struct error *error)
{
    options->grade_column = value;
    return *value || error_input(error, "--grade-column needs a column's header");
}

static bool set_encoding(struct options *options, const char *value, struct error *error)
{
    (void)options;
    return encoding_choose(value) ||
           error_input(error,
                       "--encoding should be one that \"iconv -l\" lists and that extends ASCII, "
                       "such as CP932, GBK or BIG5, not \"%s\"; UTF-16 needs no option",
                       value);
}

static bool set_zip_path(struct options *options, const char *value, struct error *error)
{
    options->zip_path = value;
    return strcasecmp(path_extension(value), ".zip") == 0 ||
           error_input(error, "the file for -o should end in .zip, but is \"%s\"", value);
}

static bool add_for_language(struct options *options, struct words *settings, const char *value,
                             struct error *error)
{
    struct words keys = language_keys(&options->arena);
    const char *key = arena_text(&options->arena, (struct bytes){value, strcspn(value, "=")});
    words_add(&options->arena, settings, value);
    if (!strchr(value, '='))
        return error_input(error, "\"%s\" should start with a language, as in cpp=clang++", value);
    return words_contain(&keys, key) || unknown_choice(error, "a language", key, &keys);
}

static bool add_compiler(struct options *options, const char *value, struct error *error)
{
    return add_for_language(options, &options->task.compilers, value, error);
}

static bool add_flags(struct options *options, const char *value, struct error *error)
{
    return add_for_language(options, &options->task.flags, value, error);
}

static bool add_include(struct options *options, const char *value, struct error *error)
{
    const char *folder = path_resolve(&options->arena, value);
    if (!folder || access(folder, R_OK) != 0)
        return error_input_errno(error, "cannot read the folder %s, which --include names", value);
    if (!words_contain(&options->task.include_folders, folder))
        words_add(&options->arena, &options->task.include_folders, folder);
    return file_is_folder(folder) ||
           error_input(error, "--include takes a folder, and %s is not one", value);
}

#define SWITCH(name) .field = offsetof(struct options, name)
#define LIST(name) SWITCH(name)
#define SINGLE(name) SWITCH(name), .is_single = true

static const struct option table[] = {
    {"--format", NULL, "F", OPTIONS_REPORTING,
     "text json junit tap csv markdown html gradescope jsonl", .set = set_format},
    {"--output", "-o", "FILE", OPTIONS_REPORTING,
     "also write FILE, in the format that its ending names", .set = add_output},
    {"--feedback", NULL, "PATH", OPTIONS_FEEDBACK,
     "write each student's feedback, in a folder or a .zip", LIST(feedback_paths)},
    {"--output", "-o", "DIR", OPTIONS_HANDOUT, "the folder to write (default: handout)",
     SINGLE(handout_folder)},
    {"--watch", NULL, NULL, OPTIONS_WATCH, "grade again at each save, the last failure first",
     SWITCH(watches)},
    {"--output", "-o", "FILE", OPTIONS_AUTOGRADER, "the zip to write (default: autograder.zip)",
     .set = set_zip_path},
    {"--case", NULL, "GLOB", OPTIONS_SELECTING, "run only these cases, or with !GLOB all but these",
     LIST(task.case_patterns)},
    {"--fail-fast", NULL, NULL, OPTIONS_SELECTING, "stop each candidate at its first failure",
     SWITCH(task.stops_at_failure)},
    {"--baseline", NULL, "RESULTS", OPTIONS_BASELINE,
     "list changes since then; exit 1 only if one is worse", LIST(baselines)},
    {"--resume", NULL, "RESULTS", OPTIONS_LONG_RUN, "store results here, and do only what it lacks",
     SINGLE(resumed_path)},
    {"--shard", NULL, "K/N", OPTIONS_LONG_RUN, "do part K of N; report merges the stored parts",
     .set = set_shard},
    {"--k", NULL, "K,K,...", OPTIONS_EVAL, "give pass@k for these (default: 1,10,100)",
     .set = set_ks},
    {"--results", NULL, "FILE", OPTIONS_EVAL, "also write the benchmark's own results file",
     LIST(results_paths)},
    {"--class", NULL, "PATH", OPTIONS_CLASS, "grade each student in this folder or archive",
     SINGLE(task.download)},
    {"--unpack", NULL, "DIR", OPTIONS_CLASS, "also write each student's own sources in DIR/STUDENT",
     SINGLE(unpack_folder)},
    {"--student", NULL, "GLOB", OPTIONS_GRADEBOOK, "take only these students, by name or id",
     LIST(students)},
    {"--adjust", NULL, "SHEET", OPTIONS_GRADEBOOK,
     "apply this sheet's late days, points and comments", SINGLE(adjustments)},
    {"--gradebook", NULL, "SHEET", OPTIONS_GRADEBOOK,
     "fill in this Moodle or Canvas sheet, as -o NAME.csv", SINGLE(gradebook)},
    {"--grade-column", NULL, "NAME", OPTIONS_GRADEBOOK,
     "the sheet's column for the grades, where it is in doubt", .set = set_grade_column},
    {"--keep-grades", NULL, NULL, OPTIONS_GRADEBOOK, "fill only the gradebook's empty cells",
     SWITCH(keeps_grades)},
    {"--encoding", NULL, "NAME",
     OPTIONS_RUNNING | OPTIONS_GRADEBOOK | OPTIONS_DRAFTING | OPTIONS_AUTOGRADER,
     "of names and sheets that are not Unicode, as in CP932", .set = set_encoding},
    {"--budget", NULL, "TIME", OPTIONS_BUDGET, "how long to go on, such as 30s", .set = set_budget},
    {"--sizes", NULL, "N,N,...", OPTIONS_COMPARE,
     "also time inputs of these sizes, and fit the growth", .set = set_sizes},
    {"--seed", NULL, "N", OPTIONS_STRESS, "the seed of the first input", .set = set_seed},
    {"--reference", NULL, "FILE", OPTIONS_STRESS, "trust this solution, in place of the suite's",
     LIST(task.references)},
    {"--generator", NULL, "FILE", OPTIONS_STRESS, "make inputs with this, in place of the suite's",
     LIST(task.generators)},
    {"--save", NULL, NULL, OPTIONS_STRESS, "add the failing inputs to the suite's file",
     SWITCH(saves)},
    {"--submission", NULL, "PATH", OPTIONS_CANDIDATES,
     "take this folder or archive as one candidate", LIST(submissions)},
    {"--include", NULL, "DIR", OPTIONS_RUNNING, "put this library's folder on the include path",
     .set = add_include},
    {"--jobs", "-j", "N", OPTIONS_RUNNING, "run N jobs at a time (default: one for each core)",
     .set = set_jobs},
    {"--limit", NULL, "NAME=VALUE", OPTIONS_RUNNING | OPTIONS_AUTOGRADER | OPTIONS_HANDOUT,
     "override a limit, as in time=2s or memory=512MiB", .set = add_limits},
    {"--check", NULL, "NAME", OPTIONS_CANDIDATES,
     "compare answers this way, as in lines or unordered", SINGLE(task.check)},
    {"--tolerance", NULL, "X", OPTIONS_CANDIDATES,
     "let real numbers be off by this much, as in 1e-6", .set = set_tolerance},
    {"--sanitize", NULL, NULL, OPTIONS_RUNNING,
     "find memory errors and undefined behaviour, by line", SWITCH(task.sanitize)},
    {"--reuse-process", NULL, NULL, OPTIONS_RUNNING,
     "let Java's or JavaScript's cases share a process", SWITCH(task.reuses_processes)},
    {"--compiler", NULL, "LANG=CMD", OPTIONS_RUNNING,
     "use this compiler or runtime, as in cpp=clang++", .set = add_compiler},
    {"--flags", NULL, "LANG=FLAGS", OPTIONS_RUNNING, "give it more flags, as in cpp=-std=c++17",
     .set = add_flags},
    {"--no-cache", NULL, NULL, OPTIONS_RUNNING, "compile everything afresh, and keep nothing",
     SWITCH(pool.no_cache)},
    {"--sandbox", NULL, "S", OPTIONS_RUNNING | OPTIONS_AUTOGRADER | OPTIONS_HANDOUT,
     "auto (the default), namespaces, landlock or none", .set = set_sandbox},
    {"--function", NULL, "SIGNATURE", OPTIONS_DRAFTING,
     "what a solution defines, or a file that has it", LIST(prototypes)},
    {"--help", "-h", NULL, 0, "show this help", SWITCH(wants_help)},
};

static bool is_offered(const struct option *option, unsigned groups)
{
    return !option->group || (option->group & groups);
}

/* Sets `value` if it is joined to the name, as in --jobs=4 or -j4. */
static const struct option *find_option(const char *argument, unsigned groups, const char **value)
{
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const struct option *option = &table[i];
        if (!is_offered(option, groups))
            continue;
        size_t size = strlen(option->name);
        if (strncmp(argument, option->name, size) == 0 &&
            (!argument[size] || argument[size] == '=')) {
            *value = argument[size] ? argument + size + 1 : NULL;
            return option;
        }
        if (option->short_name && bytes_start_with(bytes_of(argument), option->short_name)) {
            *value = argument[2] ? argument + 2 : NULL;
            return option;
        }
    }
    return NULL;
}

static bool unknown_option(const char *argument, const char *command, unsigned groups,
                           struct error *error)
{
    SCOPED(release_memory) char *name = must_have(strndup(argument, strcspn(argument, "=")));
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (is_offered(&table[i], groups))
            suggestion_offer(&suggestion, table[i].name);
    if (suggestion.best)
        return error_input(error, "%s has no option %s; did you mean %s?", command, name,
                           suggestion.best);
    return error_input(error, "%s has no option %s; see \"rookjudge %s --help\"", command, name,
                       command);
}

bool options_parse(struct options *options, const char *command, unsigned groups, char **arguments,
                   struct error *error)
{
    *options = (struct options){
        .format = report_formats,
        .pool.warn = console_warn,
        .task = {.pool = &options->pool, .warn = console_warn, .on_progress = console_progress}};
    for (bool takes_options = true; *arguments;) {
        const char *argument = *arguments++, *value = NULL;
        if (takes_options && same_text(argument, "--")) {
            takes_options = false;
            continue;
        }
        if (!takes_options || argument[0] != '-' || !argument[1]) {
            words_add(&options->arena, &options->operands, argument);
            continue;
        }
        const struct option *option = find_option(argument, groups, &value);
        if (!option)
            return unknown_option(argument, command, groups, error);
        if (!option->value_name && value)
            return error_input(error, "%s takes no value", option->name);
        if (option->value_name && !value && !(value = *arguments++))
            return error_input(error, "%s needs a value: %s", argument, option->help);
        void *field = (char *)options + option->field;
        if (!option->value_name)
            *(bool *)field = true;
        else if (option->is_single && *(const char **)field)
            return error_input(error, "%s can be given only once", option->name);
        else if (option->is_single)
            *(const char **)field = value;
        else if (!option->set)
            words_add(&options->arena, field, value);
        else if (!option->set(options, value, error))
            return false;
    }
    return true;
}

void options_free(struct options *options)
{
    arena_free(&options->arena);
}

void options_print_help(FILE *out, unsigned groups)
{
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const struct option *option = &table[i];
        if (!is_offered(option, groups))
            continue;
        SCOPED_BUFFER(usage);
        if (option->short_name)
            buffer_printf(&usage, "%s, ", option->short_name);
        buffer_printf(&usage, "%s %s", option->name, option->value_name ? option->value_name : "");
        fprintf(out, "  %-20s %s\n", buffer_text(&usage), option->help);
    }
}

/* Loading a task, and choosing its cases. */
#include "judge/grading/task.h"

#include <fnmatch.h>

#include "harness/base/interrupt.h"
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "judge/grading/listing.h"
#include "judge/grading/load.h"
#include "judge/suite/comparing.h"

#define ONLINE_JUDGE_FLAG "-DONLINE_JUDGE"

/* The last of some KEY=VALUE settings that is for this language; or NULL. */
static const char *setting_for(const struct words *settings, const struct language *language)
{
    const char *value = NULL;
    size_t size = strlen(language->key);
    for (size_t i = 0; i < settings->count; i++)
        if (strncmp(settings->items[i], language->key, size) == 0 &&
            settings->items[i][size] == '=')
            value = settings->items[i] + size + 1;
    return value;
}

static bool is_sanitizer_flag(const char *flag)
{
    return bytes_start_with(bytes_of(flag), "-fsanitize");
}

/* A helper is built with the suite's compilers, but not with what the suite asks of solutions. */
static struct language_setting setting_of(struct task *task, enum candidate_role role,
                                          size_t position)
{
    const struct suite *suite = task->suite;
    const struct task_options *options = task->options;
    const struct language_setting own =
        suite->languages ? suite->languages[position]
                         : (struct language_setting){.language = languages[position]};
    const char *compiler = setting_for(&options->compilers, own.language),
               *flags = setting_for(&options->flags, own.language);
    struct language_setting setting =
        role == ROLE_SOLUTION ? own : (struct language_setting){.language = own.language};
    setting.compiler = compiler ? compiler : own.compiler;
    setting.flags = (struct words){0};
    for (size_t i = 0;
         role == ROLE_SOLUTION && own.language->takes_cflags && i < suite->cflags.count; i++)
        if (!options->forgoes_sanitizers || !is_sanitizer_flag(suite->cflags.items[i]))
            words_add(&task->arena, &setting.flags, suite->cflags.items[i]);
    if (role == ROLE_SOLUTION && suite->defines_online_judge &&
        text_has_word(bytes_of(own.language->contest_flags), ONLINE_JUDGE_FLAG))
        words_add(&task->arena, &setting.flags, ONLINE_JUDGE_FLAG);
    if (role == ROLE_SOLUTION || (role == ROLE_CHECKER && suite->checkers_take_flags))
        words_add_all(&task->arena, &setting.flags, &own.flags);
    if (role != ROLE_CHECKER && flags)
        words_add_split(&task->arena, &setting.flags, flags);
    return setting;
}

static struct build_spec *start_spec(struct task *task, enum candidate_role role)
{
    size_t count = language_count + task->suite->own_language_count;
    struct language_setting *settings = arena_allocate(&task->arena, count, sizeof *settings);
    for (size_t i = 0; i < count; i++)
        settings[i] = setting_of(task, role, i);
    bool is_project = task->suite->is_project && (role == ROLE_SOLUTION || role == ROLE_REFERENCE);
    task->specs[role] = (struct build_spec){
        .languages = settings,
        .language_count = count,
        .language = is_project ? &language_project : NULL,
        .build_command = is_project ? task->suite->build : NULL,
        .prelude = true,
        .include_folders = role == ROLE_CHECKER && !task->suite->jury_folder
                               ? (struct words){0}
                               : task->options->include_folders,
        .limits = {task->limits.compile_cpu_us, task->limits.compile_memory_bytes}};
    return &task->specs[role];
}

static void plan_builds(struct task *task)
{
    const struct suite *suite = task->suite;
    /* cflags that ask for a sanitizer get ours, whose runtime the spawner has to load. */
    bool asks_for_sanitizer = suite->sanitize;
    for (size_t i = 0; i < suite->cflags.count; i++)
        asks_for_sanitizer |= is_sanitizer_flag(suite->cflags.items[i]);
    if (asks_for_sanitizer && task->options->forgoes_sanitizers)
        task->options->warn("%s asks for sanitizers, which compare leaves out", suite->path);
    struct build_spec *spec = start_spec(task, ROLE_SOLUTION);
    spec->interface = suite->interface;
    spec->tests = suite->tests;
    spec->language = suite->tests ? suite->test_language : spec->language;
    spec->headers = suite->headers;
    spec->sources = suite->sources;
    spec->most_source_bytes = suite->most_source_bytes;
    spec->prelude = suite->prelude;
    spec->is_sample = suite->samples;
    spec->preamble = suite->samples ? suite->samples->preamble : NULL;
    spec->sanitize =
        (task->options->sanitize || asks_for_sanitizer) && !task->options->forgoes_sanitizers;
    task->specs[ROLE_REFERENCE] = *spec;
    spec->entry = suite->entry;
    spec->c_rules = suite->c_rules;
    if (task->options->forgoes_sanitizers) /* watching the heap would spoil the times too */
        spec->c_rules.checks_leaks = spec->c_rules.fails_allocations = false;
    start_spec(task, ROLE_GENERATOR);
    /* testlib is slow to compile. */
    spec = start_spec(task, ROLE_CHECKER);
    spec->limits.cpu_us = larger(spec->limits.cpu_us, TOOL_OWN_LIMITS->cpu_us);
    spec->limits.memory_bytes = larger(spec->limits.memory_bytes, TOOL_OWN_LIMITS->memory_bytes);
}

static const char *last_or(const struct words *words, const char *otherwise)
{
    return words->count ? words->items[words->count - 1] : otherwise;
}

bool task_load(struct task *task, const char *path, const struct task_options *options,
               struct error *error)
{
    *task = (struct task){.options = options, .suite = &task->loaded};
    struct words shared = words_copy(&task->arena, &options->include_folders);
    words_add_all(&task->arena, &shared, &options->contest_folders);
    return suite_load(&task->loaded, path, shared, error) && task_start(task, options, error);
}

bool task_start(struct task *task, const struct task_options *options, struct error *error)
{
    const struct suite *suite = task->suite = &task->loaded;
    task->options = options;
    task->reuses_processes = options->reuses_processes;
    if (!comparing_override(&task->loaded, options->check,
                            options->has_tolerance ? &options->tolerance : NULL, error))
        return false;
    if (suite->is_project && options->sanitize)
        return error_input(error, "%s: --sanitize does not apply: %s", suite->path,
                           SUITE_BUILDS_ITSELF);
    for (size_t i = 0; i < suite->warnings.count; i++)
        options->warn("%s", suite->warnings.items[i]);
    task->limits = suite->limits;
    for (size_t i = 0; i < options->limits.count; i += 2)
        limits_set(&task->limits, options->limits.items[i], options->limits.items[i + 1]);
    task->derives_cpu_limit =
        suite->time_rule.is_derived && !words_contain(&options->limits, "time");
    task->reference = candidate_of_file(
        "reference", last_or(&options->references, suite->reference), ROLE_REFERENCE);
    task->generator = candidate_of_file(
        "generator", last_or(&options->generators, suite->generator), ROLE_GENERATOR);
    plan_builds(task);
    if (suite->tests && !listing_complete(task, error))
        return false;
    task->cases = suite->cases;
    task->case_count = suite->case_count;
    return true;
}

void task_free(struct task *task)
{
    if (task->prepared.path) {
        scratch_remove(&task->prepared);
        interrupt_resume();
    }
    suite_free(&task->loaded);
    arena_free(&task->arena);
}

bool task_is_selected(const struct words *patterns, const char *name, bool *has_matched)
{
    bool has_wishes = false, is_wished = false, is_ruled_out = false;
    for (size_t i = 0; i < patterns->count; i++) {
        bool rules_out = patterns->items[i][0] == '!';
        const char *pattern = patterns->items[i] + rules_out;
        bool matches = same_text(pattern, name) || fnmatch(pattern, name, 0) == 0;
        has_matched[i] |= matches || rules_out;
        has_wishes |= !rules_out;
        *(rules_out ? &is_ruled_out : &is_wished) |= matches;
    }
    return (is_wished || !has_wishes) && !is_ruled_out;
}

bool tasks_select_cases(struct task *tasks, size_t count, struct error *error)
{
    const struct words *patterns = &tasks->options->case_patterns;
    SCOPED(release_memory) bool *has_matched = must_allocate(patterns->count, sizeof *has_matched);
    size_t total = 0;
    for (struct task *task = tasks; patterns->count && task < tasks + count; task++) {
        const struct suite *suite = task->suite;
        struct test_case *kept = arena_allocate(&task->arena, suite->case_count, sizeof *kept);
        task->cases = kept;
        task->case_count = 0;
        for (size_t i = 0; i < suite->case_count; i++)
            if (task_is_selected(patterns, suite->cases[i].name, has_matched))
                kept[task->case_count++] = suite->cases[i];
        total += task->case_count;
    }
    for (size_t i = 0; i < patterns->count; i++)
        if (!has_matched[i])
            return error_input(error, "no case has a name that matches \"%s\"", patterns->items[i]);
    return total || !patterns->count || error_input(error, "--case leaves no case to run");
}

unsigned task_processes(const struct task *task, const struct language *language)
{
    bool has_driver = false;
    for (size_t i = 0; task->drivers_may_fork && i < language_count; i++)
        has_driver |= languages[i] == language && task->suite->languages[i].included.count;
    enum { OF_A_PROJECT = 32 };
    return task->limits.processes                            ? (unsigned)task->limits.processes
           : suite_takes_projects(task->suite) || has_driver ? OF_A_PROJECT
                                                             : 1;
}

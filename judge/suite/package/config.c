/* problem.yaml. */
#include <math.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"
#include "harness/language/table.h"
#include "judge/suite/package/package.h"

YAML_KEYS(problem_keys, problem_format_version, name, type, validation, validator_flags,
          validator_args, grading, scoring, limits, languages, allow_file_writing, constants);

#define IDLE_KEYS                                                                                \
    "uuid source source_url license rights_owner keywords author version credits embargo_until " \
    "embargo-until verified comment ans_is_output"

enum { MOST_PASSES = 10000 };

static bool read_version(struct package *package, struct yaml_file *file, const struct node *node)
{
    static const char *const versions[] = {"legacy",  "legacy-icpc",   "2025-09",
                                           "2023-07", "2023-07-draft", "draft"};
    size_t version = 0;
    if (!yaml_read_choice(file, node, "\"problem_format_version\"", KEYS(versions), &version))
        return false;
    package->is_legacy = version < 2;
    package->is_draft = version > 2;
    return true;
}

static void read_name(struct package *package, const struct node *node)
{
    if (node && node->shape == NODE_MAPPING && node->count)
        node = yaml_find(node, "en") ? yaml_find(node, "en") : &node->items[1];
    if (node && node->shape == NODE_SCALAR && text_trim(node_text(node)).size)
        package->suite->name = arena_text(package->arena, text_trim(node_text(node)));
}

static bool take_kind(struct package *package, struct yaml_file *file, const struct node *node,
                      const char *what, const char *word)
{
    word = same_text(word, "multipass") ? "multi-pass" : word;
    package->is_multi_pass |= same_text(word, "multi-pass");
    package->suite->takes_answers |= same_text(word, "submit-answer");
    package->is_scored |= same_text(word, "scoring");
    package->is_interactive |= same_text(word, "interactive");
    package->says_custom |= same_text(word, "custom");
    package->validator_scores |= same_text(word, "score");
    const char *choices = same_text(what, "type")
                              ? "pass-fail scoring interactive multi-pass submit-answer"
                              : "default custom interactive multi-pass score scoring";
    return text_has_word(bytes_of(choices), word) ||
           yaml_mistake(file, node->place, "unknown word \"%.40s\" in \"%s\"; the choices are: %s",
                        word, what, choices);
}

/* Drafts of the newer version wrote the validation as {interactive: true}. */
static bool read_kinds(struct package *package, struct yaml_file *file, const struct node *node,
                       const char *what)
{
    struct words words = {0};
    bool is_set = false;
    for (size_t i = 0; node && node->shape == NODE_MAPPING && i < node->count; i += 2)
        if (node->items[i].shape == NODE_SCALAR && node_as_bool(&node->items[i + 1], &is_set) &&
            is_set)
            words_add(&file->arena, &words, node->items[i].text);
    if (node && node->shape != NODE_MAPPING &&
        !package_read_words(package, file, node, what, &words))
        return false;
    for (size_t i = 0; node && i < words.count; i++)
        if (!take_kind(package, file, node, what, words.items[i]))
            return false;
    if (node && package->suite->takes_answers &&
        (package->is_interactive || package->is_multi_pass))
        return yaml_mistake(
            file, node->place,
            "a submit-answer problem runs nothing, so it cannot be interactive or multi-pass");
    return !node || !words_contain(&words, "pass-fail") || !words_contain(&words, "scoring") ||
           yaml_mistake(file, node->place, "a problem is pass-fail or scoring, not both");
}

static bool read_factor(struct yaml_file *file, const struct node *node, double *factor)
{
    long double number = 0;
    if (!node)
        return true;
    if (node->shape != NODE_SCALAR || !text_as_number(node_text(node), &number) || number <= 0 ||
        number > 1e6L)
        return yaml_wrong_kind(file, node, arena_printf(&file->arena, "\"%s\"", node[-1].text),
                               "a number above zero, up to a million");
    *factor = (double)number;
    return true;
}

static bool read_amount(struct yaml_file *file, const struct node *node, uint64_t unit,
                        uint64_t *amount)
{
    double number = 0;
    if (!read_factor(file, node, &number))
        return false;
    if (node)
        *amount = larger(1, (uint64_t)llround(number * (double)unit));
    return true;
}

static bool read_limits(struct package *package, struct yaml_file *file, const struct node *node)
{
    struct suite *suite = package->suite;
    struct limits *limits = &suite->limits;
    struct time_rule *rule = &suite->time_rule;
    limits->memory_bytes = limits->compile_memory_bytes = limits->checker_memory_bytes = 2 * GIB;
    limits->compile_cpu_us = limits->checker_cpu_us = 60 * SECOND_US;
    *rule = (struct time_rule){.factor = package->is_legacy ? 5 : 2,
                               .step_us = SECOND_US,
                               .margin = package->is_legacy ? 2 : 1.5};
    YAML_KEYS(limit_keys, time_limit, output, memory, code, compilation_time, compilation_memory,
              validation_time, validation_memory, time_resolution, time_multiplier,
              time_safety_margin, time_multipliers, validation_passes);
    YAML_KEYS(multiplier_keys, ac_to_time_limit, time_limit_to_tle);
    struct limit_keys found;
    struct multiplier_keys multipliers;
    if (!package_read_keys(file, node, "\"limits\"", limit_keys_names,
                           "validation_output generator_time visualizer_time", &found))
        return false;
    uint64_t passes = 2;
    if (!yaml_read_count(file, found.validation_passes, "\"validation_passes\"", MOST_PASSES,
                         &passes))
        return false;
    suite->most_passes = package->is_multi_pass ? (unsigned)larger(passes, 1) : 0;
    rule->is_derived = !found.time_limit && !suite->takes_answers;
    suite->has_fixed_output_limit = found.output;
    return read_amount(file, found.time_limit, SECOND_US, &limits->cpu_us) &&
           read_amount(file, found.output, MIB, &limits->output_bytes) &&
           read_amount(file, found.memory, MIB, &limits->memory_bytes) &&
           read_amount(file, found.code, KIB, &suite->most_source_bytes) &&
           read_amount(file, found.compilation_time, SECOND_US, &limits->compile_cpu_us) &&
           read_amount(file, found.compilation_memory, MIB, &limits->compile_memory_bytes) &&
           read_amount(file, found.validation_time, SECOND_US, &limits->checker_cpu_us) &&
           read_amount(file, found.validation_memory, MIB, &limits->checker_memory_bytes) &&
           read_amount(file, found.time_resolution, SECOND_US, &rule->step_us) &&
           read_factor(file, found.time_multiplier, &rule->factor) &&
           read_factor(file, found.time_safety_margin, &rule->margin) &&
           package_read_keys(file, found.time_multipliers, "\"time_multipliers\"",
                             multiplier_keys_names, "", &multipliers) &&
           read_factor(file, multipliers.ac_to_time_limit, &rule->factor) &&
           read_factor(file, multipliers.time_limit_to_tle, &rule->margin);
}

static bool read_languages(struct package *package, struct yaml_file *file, const struct node *node)
{
    struct words codes = {0};
    if (!node || !package_read_words(package, file, node, "\"languages\"", &codes))
        return !node;
    for (size_t i = 0; i < language_count; i++) {
        bool is_allowed = words_contain(&codes, "all");
        for (size_t j = 0; j < codes.count; j++)
            is_allowed |= program_language_coded(codes.items[j]) == languages[i];
        package->suite->languages[i].is_forbidden = !is_allowed;
    }
    return true;
}

static bool add_constant(struct package *package, struct yaml_file *file, const char *name,
                         const char *variant, const struct node *value)
{
    struct arena *arena = package->arena;
    struct bytes text;
    if (!yaml_read_text(file, value, "a constant", &text))
        return false;
    for (int is_bare = 0; is_bare <= same_text(variant, "value"); is_bare++) {
        words_add(
            arena, &package->constants,
            arena_printf(arena, "{{%s%s%s}}", name, is_bare ? "" : ".", is_bare ? "" : variant));
        words_add(arena, &package->constants, arena_text(arena, text));
    }
    return true;
}

static bool read_constants(struct package *package, struct yaml_file *file, const struct node *node)
{
    struct bytes name, variant;
    if (node && node->shape != NODE_MAPPING)
        return yaml_wrong_kind(file, node, "\"constants\"", "a mapping of names to values");
    for (size_t i = 0; node && i < node->count; i += 2) {
        const struct node *value = &node->items[i + 1];
        if (!yaml_read_text(file, &node->items[i], "a constant's name", &name) ||
            (value->shape != NODE_MAPPING &&
             !add_constant(package, file, name.data, "value", value)))
            return false;
        for (size_t j = 0; value->shape == NODE_MAPPING && j < value->count; j += 2)
            if (!yaml_read_text(file, &value->items[j], "a variant's name", &variant) ||
                !add_constant(package, file, name.data, variant.data, &value->items[j + 1]))
                return false;
    }
    return true;
}

/* A value of domjudge-problem.ini, without its quotes; empty if there is none. */
static const char *contest_setting(struct package *package, const char *key)
{
    SCOPED_BUFFER(text);
    file_read(path_join(package->arena, package->folder, "domjudge-problem.ini"), MIB, &text);
    for (struct bytes rest = buffer_bytes(&text), line; text_next_line(&rest, &line);) {
        if (!bytes_start_with(text_trim(line), key))
            continue;
        const char *value = arena_text(package->arena, text_trim(line)) + strlen(key);
        value += strspn(value, " \t='\"");
        return arena_text(package->arena, (struct bytes){value, strcspn(value, "'\"")});
    }
    return "";
}

static bool read_contest_settings(struct package *package)
{
    SCOPED_BUFFER(text);
    struct arena *arena = package->arena;
    uint64_t time_us = 0;
    file_read(path_join(arena, package->folder, ".timelimit"), KIB, &text);
    if (units_parse_time(text.size ? arena_text(arena, text_trim(buffer_bytes(&text)))
                                   : contest_setting(package, "timelimit"),
                         &time_us))
        package->suite->time_rule.fallback_us = time_us;
    bool has_own = package->says_custom || package->validator_flags.count || !package->is_legacy;
    return has_own ||
           (!*contest_setting(package, "special_compare") &&
            !*contest_setting(package, "special_run")) ||
           error_input(
               package->error,
               "%s/domjudge-problem.ini: special_compare and special_run name programs of a "
               "DOMjudge server, which are not supported",
               package->folder);
}

bool package_read_config(struct package *package)
{
    struct suite *suite = package->suite;
    const char *path = path_join(package->arena, package->folder, "problem.yaml");
    SCOPED(yaml_unload) struct yaml_file file = {0};
    struct problem_keys found;
    if ((file_exists(path) && !package_load_yaml(package, path, &file)) ||
        !package_read_keys(&file, file.root, "problem.yaml", problem_keys_names, IDLE_KEYS,
                           &found) ||
        !read_version(package, &file, found.problem_format_version))
        return false;
    bool may_write = package->is_legacy;
    read_name(package, found.name);
    const struct node *flags = found.validator_flags ? found.validator_flags : found.validator_args;
    if (!read_kinds(package, &file, found.type, "type") ||
        !read_kinds(package, &file, found.validation, "validation") ||
        !package_read_words(package, &file, flags, "\"validator_flags\"",
                            &package->validator_flags) ||
        !package_read_grading(package, &file, found.grading ? found.grading : found.scoring) ||
        !read_limits(package, &file, found.limits) ||
        !read_languages(package, &file, found.languages) ||
        !yaml_read_bool(&file, found.allow_file_writing, "\"allow_file_writing\"", &may_write) ||
        !read_constants(package, &file, found.constants))
        return false;
    suite->is_legacy_package = package->is_legacy;
    suite->forbids_writing = !may_write;
    suite->errors_are_free = package->is_legacy;
    suite->checker_sees_source = !package->is_legacy;
    return read_contest_settings(package);
}

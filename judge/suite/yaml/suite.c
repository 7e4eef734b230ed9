/* A suite's top-level keys. */
#include "judge/suite/yaml/suite.h"

#include <limits.h>

#include "harness/archive/entry.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "judge/suite/comparing.h"

static bool read_name(struct suite_reader *reader, const struct node *node)
{
    struct suite *suite = reader->suite;
    struct bytes name = {0};
    if (!yaml_read_text(reader->file, node, "\"name\"", &name))
        return false;
    name = text_trim(name);
    if (name.size == 0)
        name = path_without_extension(path_name(suite->path));
    suite->name = arena_text(&suite->arena, name);
    return true;
}

static bool read_interface(struct suite_reader *reader, const struct suite_keys *found,
                           const struct suite_kind *const *kinds)
{
    struct suite *suite = reader->suite;
    while (kinds[1] && !kinds[0]->claims(suite, found))
        kinds++;
    suite->kind = *kinds;
    return suite->kind->read_interface(reader, found) &&
           (!found->constraints || yaml_read_constraints(reader, found->constraints));
}

static bool read_limits(struct suite_reader *reader, const struct node *node)
{
    struct yaml_file *file = reader->file;
    struct words names = limits_names(&file->arena);
    const struct node **found =
        arena_allocate(&file->arena, names.count, sizeof(const struct node *));
    if (!yaml_read_keys(file, node, "\"limits\"", &names, found))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        if (!found[i])
            continue;
        const char *text = found[i]->shape == NODE_SCALAR ? found[i]->text : "";
        const char *due = limits_set(&reader->suite->limits, names.items[i], text);
        if (due)
            return yaml_wrong_kind(file, found[i],
                                   arena_printf(&file->arena, "\"%s\"", names.items[i]), due);
    }
    return true;
}

static bool read_rules(struct suite_reader *reader, const struct suite_keys *found)
{
    struct suite *suite = reader->suite;
    struct rule_changes changes;
    suite->rules = (struct text_rules){.check = suite->kind->checks[0],
                                       .has_tolerance = suite->kind->has_tolerance,
                                       .absolute_tolerance = SUITE_USUAL_TOLERANCE,
                                       .relative_tolerance = SUITE_USUAL_TOLERANCE};
    if (!yaml_read_rules(reader,
                         (struct rule_nodes){found->check, found->tolerance, found->ignore_case},
                         suite->rules.check, &changes))
        return false;
    rule_changes_apply(&changes, &suite->rules);
    suite->states_check = changes.sets_check;
    suite->repairs_text = suite->rules.check != CHECK_EXACT;
    return !found->groups || yaml_read_group_rules(reader, found->groups);
}

static bool read_path(struct suite_reader *reader, const struct node *node, const char *what,
                      const char **path, struct place *place)
{
    if (node)
        *place = node->place;
    return !node || yaml_read_path(reader, node, what, path);
}

static bool read_entry(struct suite_reader *reader, const struct node *node)
{
    struct bytes text;
    if (!yaml_read_text(reader->file, node, "\"entry\"", &text))
        return false;
    text = text_trim(text);
    const char *entry = reader->suite->entry = arena_text(&reader->suite->arena, text);
    if (entry_path_escapes(entry, 0) || entry_path_has_dots(entry))
        return yaml_wrong_kind(reader->file, node, "\"entry\"", "a path within a submission");
    return (suite_language_of(reader->suite, entry) && strlen(entry) == text.size &&
            text.size < NAME_MAX && !strpbrk(entry, "\\\n")) ||
           yaml_wrong_kind(reader->file, node, "\"entry\"",
                           "the name of a source file, such as main.c");
}

static bool read_building(struct suite_reader *reader, const struct suite_keys *found)
{
    struct suite *suite = reader->suite;
    struct yaml_file *file = reader->file;
    struct words flags = {0};
    if (!yaml_read_words(file, found->cflags, "\"cflags\"", &file->arena, &flags))
        return false;
    for (size_t i = 0; i < flags.count; i++) {
        if (found->cflags->shape == NODE_LIST && strstr(flags.items[i], " -"))
            words_add_split(&suite->arena, &suite->cflags, flags.items[i]); /* [-Wall -Werror] */
        else
            words_add(&suite->arena, &suite->cflags,
                      arena_text(&suite->arena, bytes_of(flags.items[i])));
    }
    return (!found->entry || read_entry(reader, found->entry)) &&
           yaml_read_bool(file, found->prelude, "\"prelude\"", &suite->prelude) &&
           yaml_read_bool(file, found->sanitize, "\"sanitize\"", &suite->sanitize);
}

static bool read_paths(struct suite_reader *reader, const struct suite_keys *found)
{
    struct suite *suite = reader->suite;
    return read_path(reader, found->solutions, "\"solutions\"", &suite->solutions,
                     &suite->solutions_place) &&
           read_path(reader, found->reference, "\"reference\"", &suite->reference,
                     &suite->reference_place) &&
           read_path(reader, found->generator, "\"generator\"", &suite->generator,
                     &suite->generator_place);
}

static bool read_checkers(struct suite_reader *reader, const struct suite_keys *found)
{
    const struct node *idle = found->check ? found->check : found->tolerance;
    if (idle && (found->checker || found->interactor))
        suite_warn(reader->suite, "%s:%u: \"%s\" has no effect, as the %s decides",
                   reader->suite->path, idle->place.line, idle[-1].text,
                   found->checker ? "checker" : "interactor");
    return yaml_read_checkers(reader, found->checker, found->interactor);
}

static void suite_reader_free(struct suite_reader *reader)
{
    map_free(&reader->files_by_path);
    free(reader->contents);
}

bool yaml_read_suite(struct suite *suite, struct yaml_file *file,
                     const struct suite_kind *const *kinds)
{
    static const struct node no_cases = {.shape = NODE_LIST};
    SCOPED(suite_reader_free) struct suite_reader reader = {.file = file, .suite = suite};
    struct suite_keys found;
    for (size_t i = 0; i < file->warnings.count; i++)
        suite_warn(suite, "%s", file->warnings.items[i]);
    if (!file->root)
        return yaml_mistake(file, (struct place){1, 1}, "the suite is empty; it needs \"cases\"");
    if (!yaml_read_members(file, file->root, "the suite", suite_keys_names, &found))
        return false;
    /* With a reference, all the cases may be random ones, or be yet to be found. */
    if ((found.reference || found.tests) &&
        (!found.cases || found.cases->count == 0 || node_is_null(found.cases)))
        found.cases = &no_cases;
    if (!found.cases)
        return yaml_mistake(file, file->root->place, "the suite has no \"cases\"");
    const struct node *of_tests = found.run_ignored ? found.run_ignored : found.exposes;
    if (of_tests && !found.tests)
        return yaml_mistake(file, of_tests[-1].place,
                            "\"%s\" is about \"tests\", which this suite lacks", of_tests[-1].text);
    return read_name(&reader, found.name) &&
           (!found.groups || yaml_read_groups(&reader, found.groups)) &&
           (!found.late || yaml_read_late(&reader, found.late)) &&
           yaml_read_files(&reader, found.headers, &suite->headers) &&
           yaml_read_files(&reader, found.sources, &suite->sources) &&
           read_interface(&reader, &found, kinds) &&
           (!found.languages || yaml_read_languages(&reader, found.languages)) &&
           (!found.limits || read_limits(&reader, found.limits)) && read_rules(&reader, &found) &&
           read_building(&reader, &found) && read_paths(&reader, &found) &&
           read_checkers(&reader, &found) && yaml_read_project(&reader, &found) &&
           yaml_read_stdio(&reader, found.stdio, &suite->stdio) &&
           (found.cases == &no_cases || suite->is_draft ||
            (suite->tests ? yaml_read_test_patterns : yaml_read_cases)(&reader, found.cases)) &&
           (!found.random || yaml_read_random(&reader, found.random)) &&
           yaml_check_project(&reader, &found) && comparing_check_patterns(suite, file->error) &&
           yaml_read_c_rules(&reader, &found) && (suite->tests || yaml_share_points(&reader));
}

bool yaml_read_draft(struct suite *suite, struct bytes text, const struct suite_kind *const *kinds,
                     struct error *error)
{
    suite_init(suite, "");
    suite->is_draft = true;
    SCOPED(yaml_unload) struct yaml_file file;
    return yaml_load_text(&file, suite->path, text, error) && yaml_read_suite(suite, &file, kinds);
}

bool yaml_read_suite_text(struct suite *suite, const char *path, struct bytes text,
                          const struct suite_kind *const *kinds, struct error *error)
{
    suite_init(suite, path);
    SCOPED(yaml_unload) struct yaml_file file;
    return yaml_load_text(&file, suite->path, text, error) && yaml_read_suite(suite, &file, kinds);
}

/* A package's layout: its files, its validators and what it adds to each solution. */
#include "judge/suite/package/package.h"

#include <ctype.h>
#include <errno.h>
#include <sys/stat.h>

#include "harness/archive/entry.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/table.h"

enum { MOST_DEPTH = 32 };

static bool has(struct arena *arena, const char *folder, const char *name)
{
    return file_exists(path_join(arena, folder, name));
}

bool package_is_at(const char *folder)
{
    SCOPED_ARENA(arena);
    return has(&arena, folder, "problem.yaml") || has(&arena, folder, "domjudge-problem.ini") ||
           (has(&arena, folder, "data/secret") &&
            (has(&arena, folder, "submissions") || has(&arena, folder, "output_validators")));
}

static bool is_legal_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '_' && (at == name || !strchr(".-+", *at)))
            return false;
    return true;
}

static bool check_place(struct package *package, const char *path)
{
    SCOPED_ARENA(arena);
    const char *target = path_resolve(&arena, path);
    if (!target)
        return error_input(package->error, "%s is a link that leads nowhere", path);
    return path_is_within(target, package->real_folder) || suite_shares(package->suite, target) ||
           error_input(package->error,
                       "%s is a link that leads outside the package; --include %s allows that",
                       path, file_is_folder(target) ? target : path_folder(&arena, target));
}

bool package_children(struct package *package, const char *folder, struct words *names)
{
    SCOPED_ARENA(arena);
    struct words all = {0};
    if (!folder_children(package->arena, folder, &all))
        return errno == ENOENT || errno == ENOTDIR ||
               error_input_errno(package->error, "cannot read the folder %s", folder);
    for (size_t i = 0; i < all.count; i++) {
        const char *name = all.items[i], *path = path_join(&arena, folder, name);
        if (entry_name_is_litter(name, false) || entry_name_is_litter(name, true))
            continue;
        if (!is_legal_name(name))
            suite_warn(package->suite, "%s is left out: the format does not allow its name", path);
        else if (check_place(package, path))
            words_add(package->arena, names, name);
        else
            return false;
    }
    return true;
}

bool package_files(struct package *package, const char *folder, const char *below,
                   struct words *names)
{
    struct words children = {0};
    const char *here = path_join(package->arena, folder, below);
    if (text_count(bytes_of(below), '/') > MOST_DEPTH)
        return error_input(package->error, "%s lies too deep; does a link lead in a circle?", here);
    if (!package_children(package, here, &children))
        return false;
    for (size_t i = 0; i < children.count; i++) {
        const char *name = path_join(package->arena, below, children.items[i]);
        if (!file_is_folder(path_join(package->arena, folder, name)))
            words_add(package->arena, names, name);
        else if (!package_files(package, folder, name, names))
            return false;
    }
    return true;
}

static struct bytes with_constants(struct package *package, struct bytes text)
{
    const struct words *constants = &package->constants;
    for (size_t i = 0; i < constants->count; i += 2) {
        SCOPED_BUFFER(filled);
        if (!bytes_contain(text, constants->items[i]))
            continue;
        buffer_add_replacing(&filled, text, constants->items[i], constants->items[i + 1]);
        text = arena_bytes(package->arena, buffer_bytes(&filled));
    }
    return text;
}

bool package_load_yaml(struct package *package, const char *path, struct yaml_file *file)
{
    SCOPED_BUFFER(text);
    *file = (struct yaml_file){0};
    if (!file_read(path, 16 * MIB, &text))
        return error_input_errno(package->error, "cannot read %s", path);
    if (!yaml_load_text(file, path, with_constants(package, buffer_bytes(&text)), package->error))
        return false;
    for (size_t i = 0; i < file->warnings.count; i++)
        suite_warn(package->suite, "%s", file->warnings.items[i]);
    return true;
}

bool package_read_keys(struct yaml_file *file, const struct node *mapping, const char *what,
                       const char *names, const char *idle_keys, void *found)
{
    struct words all = yaml_key_names(file, names);
    size_t count = all.count;
    words_add_split(&file->arena, &all, idle_keys);
    value_of_key *values = arena_allocate(&file->arena, all.count, sizeof(value_of_key));
    if (mapping && !node_is_null(mapping) && !yaml_read_keys(file, mapping, what, &all, values))
        return false;
    for (size_t i = 0; i < count; i++)
        ((value_of_key *)found)[i] = values[i] && node_is_null(values[i]) ? NULL : values[i];
    return true;
}

bool package_read_words(struct package *package, struct yaml_file *file, const struct node *node,
                        const char *what, struct words *words)
{
    if (!node)
        return true;
    *words = (struct words){0};
    if (node->shape != NODE_SCALAR)
        return yaml_read_words(file, node, what, package->arena, words);
    for (struct bytes rest = node_text(node), word; text_next_word(&rest, &word);)
        words_add(package->arena, words, arena_text(package->arena, word));
    return true;
}

bool package_read_program(struct package *package, const char *path, struct program *program)
{
    struct words names = {0};
    bool is_folder = file_is_folder(path);
    if ((is_folder && !package_files(package, path, "", &names)) ||
        !program_read(package->arena, path, is_folder ? &names : NULL, program, package->error))
        return false;
    if (!is_folder && program->language &&
        program->language->has_headers) /* headers, not other solutions */
        program_add_mentioned(package->arena, program, path_folder(package->arena, path));
    struct named_file *files = (struct named_file *)program->files.items;
    for (size_t i = 0; i < program->files.count; i++)
        files[i].content = with_constants(package, files[i].content);
    program->convention = CONVENTION_ICPC;
    return true;
}

/* What holds no source, such as a header that the others share, is no program. */
static bool add_program(struct package *package, const char *path, struct programs *programs)
{
    struct program program;
    if (!package_read_program(package, path, &program))
        return false;
    if (program.language || program.foreign_language || program.has_scripts)
        programs_add(package->arena, programs, &program);
    return true;
}

static bool add_programs_in(struct package *package, const char *name, struct programs *programs)
{
    const char *folder = path_join(package->arena, package->folder, name);
    struct words names = {0};
    if (!package_children(package, folder, &names))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (!add_program(package, path_join(package->arena, folder, names.items[i]), programs))
            return false;
    return true;
}

static bool find_output_validators(struct package *package, struct programs *found)
{
    const char *folder = path_join(package->arena, package->folder, "output_validator");
    struct words names = {0};
    if (!package_children(package, folder, &names))
        return false;
    if (names.count == 1 && file_is_folder(path_join(package->arena, folder, names.items[0])))
        folder = path_join(package->arena, folder, names.items[0]);
    return names.count ? add_program(package, folder, found)
                       : add_programs_in(package, "output_validators", found);
}

static bool read_output_validators(struct package *package)
{
    struct suite *suite = package->suite;
    struct programs found = {0};
    if (!find_output_validators(package, &found))
        return false;
    bool is_due = package->says_custom || package->is_interactive || package->is_multi_pass ||
                  (found.count && !has(package->arena, package->folder, "problem.yaml"));
    if (found.count && package->is_legacy && !is_due) {
        suite_warn(suite, "%s is not used, as problem.yaml does not say \"validation: custom\"",
                   found.items->path);
        return true;
    }
    if (found.count == 0 && (is_due || (!package->is_legacy &&
                                        has(package->arena, package->folder, "output_validator"))))
        return error_input(package->error, "%s needs a program in %s/, and has none",
                           package->folder,
                           package->is_legacy ? "output_validators" : "output_validator");
    for (size_t i = 0; i < found.count; i++)
        if (!found.items[i].language && !found.items[i].has_scripts)
            return error_input(package->error,
                               "the output validator %s is in %s, which is not supported",
                               found.items[i].path, found.items[i].foreign_language);
    if (package->is_interactive && found.count > 1)
        return error_input(package->error,
                           "%s is interactive, so it may have only one output validator",
                           package->folder);
    if (package->is_interactive)
        suite->interactor = found.items;
    else
        suite->checkers = found;
    return true;
}

bool package_read_grader(struct package *package)
{
    struct programs found = {0};
    if (!add_programs_in(package, "graders", &found))
        return false;
    if (found.count != 1)
        return error_input(
            package->error,
            "%s has \"grading: custom\", so it needs one program in graders/, and has %zu",
            package->folder, found.count);
    package->suite->grader = found.items;
    return found.items->language || found.items->has_scripts ||
           error_input(package->error, "the grader %s is in %s, which is not supported",
                       found.items->path, found.items->foreign_language);
}

static bool read_includes(struct package *package)
{
    struct arena *arena = package->arena;
    for (size_t i = 0; i < language_count; i++) {
        const char *folder =
            arena_printf(arena, "%s/include/%s", package->folder, program_code_of(languages[i]));
        struct program included;
        if (!file_is_folder(folder) && program_variant_of(languages[i]))
            folder = arena_printf(arena, "%s/include/%s", package->folder,
                                  program_variant_of(languages[i]));
        if (!file_is_folder(folder) && !package->is_legacy)
            folder = path_join(arena, package->folder, "include/default");
        if (!file_is_folder(folder))
            continue;
        if (!package_read_program(package, folder, &included))
            return false;
        package->suite->languages[i].included = included.files;
    }
    return true;
}

static void note_unread_validator(struct suite *suite, const struct error *why)
{
    const char *text =
        arena_printf(&suite->arena, "an input validator cannot be read: %s", error_text(why));
    words_add(&suite->arena, &suite->unread_validators, suite_shown(suite, &suite->arena, text));
}

/* Input validators have no part in a verdict, so one that cannot be read does not stop the grading.
 */
static void read_input_validators(const struct package *package, const char *name)
{
    SCOPED_ERROR(why);
    struct package forgiving = *package;
    forgiving.error = &why;
    const char *folder = path_join(package->arena, package->folder, name);
    struct words names = {0};
    package_children(&forgiving, folder, &names);
    for (size_t i = 0; i < names.count; i++)
        add_program(&forgiving, path_join(package->arena, folder, names.items[i]),
                    &package->suite->input_validators);
    if (why.count)
        note_unread_validator(package->suite, &why);
}

static bool refuse_static_validator(struct package *package)
{
    struct words names = {0};
    const char *folder = path_join(package->arena, package->folder, "static_validator");
    return package_children(package, folder, &names) &&
           (names.count == 0 ||
            error_input(package->error, "%s: static validators are not supported", folder));
}

bool package_read_suite(struct suite *suite, const char *folder, struct error *error)
{
    struct arena *arena = &suite->arena;
    struct package package = {suite, arena, error, folder,
                              .real_folder = path_resolve(arena, folder)};
    suite->is_package = true;
    suite->checker_noun = "output validator";
    suite->checkers_take_flags = true;
    suite->rules.check = CHECK_TOKENS;
    suite_add_languages(suite);
    for (size_t i = 0; i < language_count; i++)
        if (languages[i]->contest_flags)
            words_add_split(arena, &suite->languages[i].flags, languages[i]->contest_flags);
    if (!package_read_config(&package))
        return false;
    read_input_validators(&package, "input_validators");
    read_input_validators(&package, "input_format_validators");
    read_input_validators(&package, "input_validator");
    return refuse_static_validator(&package) && read_output_validators(&package) &&
           read_includes(&package) && package_read_data(&package) && package_score(&package) &&
           package_read_submissions(&package);
}

/* A suite's `checker` and `interactor`. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/suite/yaml/suite.h"

static bool read_program(struct suite_reader *reader, const struct node *node, const char *what,
                         struct program *program)
{
    struct suite *suite = reader->suite;
    struct arena *arena = &suite->arena;
    const char *path = NULL;
    struct words names = {0};
    SCOPED_ERROR(why);
    if (!yaml_read_path(reader, node, what, &path))
        return false;
    bool is_folder = file_is_folder(path);
    if (is_folder && !folder_list(arena, path, &names))
        error_input_errno(&why, "cannot read the folder %s", path);
    if (why.count || !program_read(arena, path, is_folder ? &names : NULL, program, &why))
        return yaml_mistake(reader->file, node->place, "%s", error_text(&why));
    if (!program->language && !program->has_scripts)
        return yaml_mistake(reader->file, node->place, "%s is not in a language that is supported",
                            path);
    /* Polygon keeps testlib.h in files/. */
    const char *home = is_folder ? path : path_folder(arena, path);
    const char *const folders[] = {home, path_folder(arena, suite->path),
                                   path_join(arena, home, "files")};
    for (size_t i = 0, named = 0; i < COUNT_OF(folders); i++) {
        program_add_mentioned(arena, program, folders[i]);
        for (; named < program->files.count; named++)
            words_add(arena, &suite->named_paths,
                      path_join(arena, folders[i], program->files.items[named].name));
    }
    program_guess_convention(program);
    return true;
}

static bool read_checker(struct suite_reader *reader, const struct node *node, const char *what,
                         struct programs *programs)
{
    YAML_KEYS(checker_keys, path, convention, args, out_of);
    struct yaml_file *file = reader->file;
    struct checker_keys found = {.path = node};
    struct program program = {0};
    long double out_of = 0;
    if (node->shape == NODE_MAPPING &&
        !yaml_read_members(file, node, what, checker_keys_names, &found))
        return false;
    if (!found.path)
        return yaml_mistake(file, node->place, "%s needs a \"path\"", what);
    if (!read_program(reader, found.path, what, &program))
        return false;
    size_t convention = program.convention;
    if (!yaml_read_choice(file, found.convention, "\"convention\"", KEYS(convention_keys),
                          &convention) ||
        !yaml_read_words(file, found.args, "\"args\"", &reader->suite->arena, &program.arguments) ||
        !yaml_read_number(file, found.out_of, "\"out_of\"", &out_of))
        return false;
    if (found.out_of && (out_of <= 0 || out_of > 1e9L))
        return yaml_wrong_kind(file, found.out_of, "\"out_of\"", "a number above zero");
    program.convention = (enum convention)convention;
    program.has_stated_convention = found.convention;
    program.full_score = (double)out_of;
    programs_add(&reader->suite->arena, programs, &program);
    return true;
}

bool yaml_read_checkers(struct suite_reader *reader, const struct node *checker,
                        const struct node *interactor)
{
    struct suite *suite = reader->suite;
    struct programs interactors = {0};
    if (interactor && !suite->kind->takes_interactor)
        return yaml_mistake(
            reader->file, interactor[-1].place,
            "an \"interactor\" talks to a whole program, so the suite can have no function");
    if ((checker && !read_checker(reader, checker, "\"checker\"", &suite->checkers)) ||
        (interactor && !read_checker(reader, interactor, "\"interactor\"", &interactors)))
        return false;
    suite->interactor = interactors.items;
    if (interactor && interactors.count && interactors.items->convention == CONVENTION_CMS)
        return yaml_mistake(
            reader->file, interactor->place,
            "\"convention: cms\" is for a checker; an interactor's is testlib or icpc");
    return !checker || !suite->interactor || suite->interactor->convention == CONVENTION_TESTLIB ||
           yaml_mistake(reader->file, checker[-1].place,
                        "an ICPC interactor leaves no output for a \"checker\" to read");
}

#include "judge/suite/folder/runs.h"

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/suite/folder/commands.h"
#include "judge/suite/folder/materials.h"
#include "judge/suite/folder/unused.h"
#include "judge/suite/kind.h"

#define MOST_COMMAND_BYTES (16 * KIB)
#define MOST_GIVEN_BYTES (48 * MIB)

/* Where the course's runner keeps what a program prints. Commands write there too. */
#define OUTPUT_FOLDER "tests-out/"

enum part { RUN, PRE, POST, OUT, ERR, RC, OTHER, DESC, PART_COUNT };

static const char *const endings[PART_COUNT] = {".run", ".pre", ".post",  ".out",
                                                ".err", ".rc",  ".other", ".desc"};

struct run_case {
    const char *name;
    struct material *parts[PART_COUNT]; /* NULL where there is no such file */
};

/* One folder that has NAME.run files directly in it. */
struct reading {
    struct materials materials;
    struct material *setup;
    struct run_case *cases;
    size_t count;
    struct error *error;
};

static void reading_free(struct reading *reading)
{
    materials_free(&reading->materials);
}

static bool is_command(const char *name)
{
    return text_ends_with(name, ".run") && !text_matches_any(name, "solutions/* submissions/*");
}

bool runs_are_among(const struct words *files)
{
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < files->count; i++) {
        struct bytes stem = path_without_extension(files->items[i]);
        for (enum part part = OUT; is_command(files->items[i]) && part <= OTHER; part++)
            if (words_contain(files, arena_printf(&arena, "%.*s%s", (int)stem.size, stem.data,
                                                  endings[part])))
                return true;
    }
    return false;
}

static const char *path_of(struct reading *reading, const struct material *material)
{
    return path_join(&reading->materials.suite->arena, reading->materials.folder, material->name);
}

static bool read_secret(struct reading *reading, struct material *material)
{
    if (material)
        material->is_secret = true;
    return !material || materials_read(&reading->materials, material, reading->error);
}

static bool find_cases(struct reading *reading)
{
    struct materials *all = &reading->materials;
    reading->cases = arena_allocate(&all->arena, all->count, sizeof *reading->cases);
    for (const struct material *file = all->items; file < all->items + all->count; file++) {
        if (strchr(file->name, '/') || file->name[0] == '.' || !is_command(file->name))
            continue;
        struct run_case *found = &reading->cases[reading->count++];
        found->name = arena_text(&all->arena, path_without_extension(file->name));
        for (enum part part = 0; part < PART_COUNT; part++) {
            found->parts[part] =
                materials_find(all, arena_printf(&all->arena, "%s%s", found->name, endings[part]));
            if (!read_secret(reading, found->parts[part]))
                return false;
        }
    }
    reading->setup = materials_find(all, "pre");
    return read_secret(reading, reading->setup);
}

/* Commands go on saying tests/ in a folder that has been copied or unpacked under another name. */
static const char *name_in_commands(struct reading *reading)
{
    struct arena *arena = &reading->materials.arena;
    const char *whole = path_resolve(arena, reading->materials.folder);
    const char *own = path_name(whole ? whole : reading->materials.folder);
    for (size_t i = 0; *own && i < reading->count; i++) {
        const char *run = arena_text(arena, reading->cases[i].parts[RUN]->content);
        for (const char *at = run; (at = strstr(at, own)); at++)
            if (at[strlen(own)] == '/' && (at == run || strchr(" \t\n\"'<=/(", at[-1])))
                return own;
    }
    for (size_t i = 0; i < reading->count; i++)
        if (text_has_name(reading->cases[i].parts[RUN]->content, "tests"))
            return "tests";
    return *own ? own : "tests";
}

static bool mistake(struct reading *reading, const struct material *file, const char *cause)
{
    return error_at(reading->error, path_of(reading, file), file->content, (struct place){1, 1},
                    cause);
}

static bool read_command(struct reading *reading, const struct material *file, const char **text)
{
    struct arena *arena = &reading->materials.arena;
    *text = "";
    if (!file)
        return true;
    if (file->content.size > MOST_COMMAND_BYTES ||
        memchr(file->content.data, 0, file->content.size))
        return mistake(reading, file, "this should be a shell command, as text of at most 16 KiB");
    *text = file == reading->setup ? arena_text(arena, file->content)
                                   : command_of_file(arena, file->content);
    return true;
}

static bool read_status(struct reading *reading, const struct material *file,
                        struct test_case *test)
{
    if (!file)
        return true;
    const char *text = arena_text(&reading->materials.arena, text_trim(file->content));
    long status = strtol(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || status > UINT8_MAX)
        return mistake(reading, file, "this should be an exit status, from 0 to 255");
    test->exit_status = (int)status;
    test->has_exit_status = true;
    return true;
}

static bool read_answers(struct reading *reading, const struct run_case *found,
                         struct test_case *test, struct case_demands *demands)
{
    struct arena *arena = &reading->materials.suite->arena;
    struct material *const *parts = found->parts;
    if (!parts[OUT] && !parts[ERR] && !parts[RC] && !parts[OTHER])
        return mistake(reading, parts[RUN],
                       arena_printf(arena, "this command has no answer: no %s.out, %s.err or %s.rc",
                                    found->name, found->name, found->name));
    test->has_expected = parts[OUT];
    test->expected = parts[OUT] ? parts[OUT]->content : bytes_of("");
    demands->has_errors = parts[ERR];
    demands->errors = parts[ERR] ? parts[ERR]->content : bytes_of("");
    if (parts[OTHER]) {
        const struct output_file other = {
            .name = arena_printf(arena, OUTPUT_FOLDER "%s", parts[OTHER]->name),
            .path = path_of(reading, parts[OTHER])};
        demands->output_files = arena_copy(arena, &other, 1, sizeof other);
        demands->output_file_count = 1;
    }
    return read_status(reading, parts[RC], test);
}

static void settle(struct suite *suite, const struct run_case *found, struct test_case *test)
{
    struct case_settings settings = {.rules = suite->rules};
    if (!suite->states_check)
        settings.rules.check = CHECK_EXACT;
    settings.checker_arguments =
        arena_allocate(&suite->arena, larger(suite->checkers.count, 1), sizeof(struct words));
    test->settings = arena_copy(&suite->arena, &settings, 1, sizeof settings);
    /* A hint is shown for a hidden case too, which its description would give away. */
    struct bytes words = found->parts[DESC] ? text_trim(found->parts[DESC]->content) : bytes_of("");
    if (words.size && !test->is_hidden)
        test->hint = arena_text(&suite->arena, words);
}

static bool give_files(struct reading *reading, const struct run_case *found,
                       const struct command_texts *texts, struct test_case *test)
{
    struct materials *materials = &reading->materials;
    const char *all = arena_printf(&materials->arena, "%s\n%s\n%s\n%s", texts->setup, texts->pre,
                                   texts->run, texts->post);
    test->files = (struct named_files){0};
    if (!materials_give(materials, all, &test->files, reading->error))
        return false;
    named_files_add(&materials->suite->arena, &test->files,
                    (struct named_file){OUTPUT_FOLDER, bytes_of("")});
    uint64_t size = 0;
    for (size_t i = 0; i < test->files.count; i++)
        size += test->files.items[i].content.size;
    return (size <= MOST_GIVEN_BYTES && test->files.count <= SANDBOX_MOST_FILES) ||
           mistake(reading, found->parts[RUN],
                   "this command names more than the limit of 48 MiB in 1024 files");
}

static const char *rewriter_of(struct reading *reading, const struct command_texts *texts,
                               const struct material *answer)
{
    struct materials *all = &reading->materials;
    return answer ? command_for_answer(&all->suite->arena, texts,
                                       path_join(&all->arena, all->seen_as, answer->name))
                  : NULL;
}

static bool add_case(struct reading *reading, const struct run_case *found, const char *prefix,
                     const struct test_case *model, struct words *programs)
{
    enum { SIGNAL_STATUS = 128 };
    struct suite *suite = reading->materials.suite;
    struct case_demands *demands = arena_allocate(&suite->arena, 1, sizeof *demands);
    struct test_case test = *model;
    struct command_texts texts;
    if (!read_command(reading, reading->setup, &texts.setup) ||
        !read_command(reading, found->parts[PRE], &texts.pre) ||
        !read_command(reading, found->parts[RUN], &texts.run) ||
        !read_command(reading, found->parts[POST], &texts.post) ||
        !read_answers(reading, found, &test, demands) || !give_files(reading, found, &texts, &test))
        return false;
    if (!*texts.run)
        return mistake(reading, found->parts[RUN], "this should be a shell command, but is empty");
    demands->run = command_for_case(&suite->arena, &texts, test.exit_status > SIGNAL_STATUS);
    demands->expected_by = rewriter_of(reading, &texts, found->parts[OUT]);
    demands->errors_by = rewriter_of(reading, &texts, found->parts[ERR]);
    command_add_programs(&suite->arena, texts.run, programs);
    test.name = arena_text(&suite->arena, bytes_of(path_join(&suite->arena, prefix, found->name)));
    test.demands = demands;
    settle(suite, found, &test);
    *suite_add_case(suite) = test;
    return true;
}

static void warn_of_missing(struct reading *reading, enum part part, const char *result)
{
    const struct run_case *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < reading->count; i++)
        if (!reading->cases[i].parts[part] && !count++)
            first = &reading->cases[i];
    if (first)
        suite_warn(reading->materials.suite, "%s has no %s%s, so %s%s",
                   path_of(reading, first->parts[RUN]), first->name, endings[part], result,
                   count > 1 ? arena_printf(&reading->materials.arena,
                                            "; the same goes for %zu more", count - 1)
                             : "");
}

static bool read_one_folder(struct suite *suite, const char *folder, const char *prefix,
                            const struct test_case *model, struct words *programs,
                            struct error *error)
{
    SCOPED(reading_free) struct reading reading = {.error = error};
    if (!materials_list(&reading.materials, suite, folder, error) || !find_cases(&reading))
        return false;
    reading.materials.seen_as = name_in_commands(&reading);
    for (size_t i = 0; i < reading.count; i++)
        if (!add_case(&reading, &reading.cases[i], prefix, model, programs))
            return false;
    warn_of_missing(&reading, OUT, "its standard output is not judged");
    warn_of_missing(&reading, ERR, "its standard error is not judged");
    warn_of_missing(&reading, RC, "it has to exit with 0");
    return true;
}

bool runs_add_cases(struct suite *suite, const char *folder, const struct words *files,
                    const char *prefix, const struct test_case *model, struct error *error)
{
    struct arena *arena = &suite->arena;
    struct words folders = {0}, programs = {0};
    if (!suite->kind->takes_commands)
        return error_input(error, "%s holds NAME.run files, which are for a whole program", folder);
    for (size_t i = 0; i < files->count; i++) {
        const char *below =
            is_command(files->items[i]) ? path_folder(arena, files->items[i]) : NULL;
        if (below && !words_contain(&folders, below))
            words_add(arena, &folders, below);
    }
    for (size_t i = 0; i < folders.count; i++) {
        const char *below = folders.items[i];
        bool is_top = !*below || same_text(below, ".");
        if (!read_one_folder(suite, is_top ? folder : path_join(arena, folder, below),
                             is_top || folders.count == 1 ? prefix
                                                          : path_join(arena, prefix, below),
                             model, &programs, error))
            return false;
    }
    unused_warn(suite, folder, files);
    if (!suite->is_project)
        suite->build = command_for_building(arena, &programs);
    suite->is_project = true;
    return true;
}

/* A folder of given files, or a checker's imports, can bring along what the teacher did not mean.
 */
#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/map.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/handout/handout.h"

/* Anything shorter could be the same by chance, and gives little away. */
enum { FEWEST_BYTES = 16 };

struct search {
    const struct handout *handout;
    struct arena arena;
    struct map by_content; /* to positions in `names` */
    struct words names;    /* of all that students get */
    struct map visible;    /* the visible cases' files, each by its role and its hash */
};

static void search_free(struct search *search)
{
    map_free(&search->by_content);
    map_free(&search->visible);
    arena_free(&search->arena);
}

/* Sources were read as clean text, and cases' files as they are. */
static struct bytes key_of(struct search *search, struct bytes content)
{
    SCOPED_BUFFER(text);
    struct hasher hasher = hasher_start();
    buffer_add_bytes(&text, content);
    encoding_normalise(&text);
    const struct bytes trimmed = text_trim(buffer_bytes(&text));
    hasher_add(&hasher, trimmed);
    return trimmed.size < FEWEST_BYTES
               ? bytes_of("")
               : arena_bytes(&search->arena, bytes_of(hasher_finish(&hasher).hex));
}

static struct bytes key_of_file(struct search *search, const char *path)
{
    SCOPED_BUFFER(content);
    return path && file_is_regular(path) && file_read(path, 32 * MIB, &content)
               ? key_of(search, buffer_bytes(&content))
               : bytes_of("");
}

static void note_given(struct search *search, struct named_file file)
{
    map_set(&search->by_content, key_of(search, file.content), search->names.count);
    words_add(&search->arena, &search->names, file.name);
}

static bool check(struct search *search, struct bytes key, const char *what, const char *name)
{
    size_t position = 0;
    return !key.size || !map_get(&search->by_content, key, &position) ||
           error_input(search->handout->error,
                       "the handout's %s would give away %s %s; keep that apart from the files "
                       "that students get",
                       search->names.items[position], what, name);
}

static struct words keys_of_case(struct search *search, const struct test_case *test)
{
    struct arena *arena = &search->arena;
    struct words keys = {0};
    words_add(arena, &keys, key_of_file(search, test->input_path).data);
    words_add(arena, &keys, key_of_file(search, test->expected_path).data);
    for (size_t i = 0; i < test->files.count; i++)
        words_add(arena, &keys, key_of(search, test->files.items[i].content).data);
    for (size_t i = 0; test->demands && i < test->demands->output_file_count; i++)
        words_add(arena, &keys, key_of_file(search, test->demands->output_files[i].path).data);
    if (test->listed)
        words_add(arena, &keys, key_of(search, test->listed->file->text).data);
    return keys;
}

static bool check_cases(struct search *search)
{
    const struct suite *suite = search->handout->task->suite;
    for (int of_hidden = 0; of_hidden < 2; of_hidden++) {
        for (const struct test_case *test = suite->cases; test < suite->cases + suite->case_count;
             test++) {
            const struct words keys =
                test->is_hidden == of_hidden ? keys_of_case(search, test) : (struct words){0};
            for (size_t i = 0; i < keys.count; i++) {
                /* An answer is no less secret for lying in a visible case's folder. */
                const struct bytes role =
                    bytes_of(arena_printf(&search->arena, "%d%s", i < 2, keys.items[i]));
                if (!of_hidden)
                    map_set(&search->visible, role, 0);
                else if (!map_get(&search->visible, role, NULL) &&
                         !check(search, bytes_of(keys.items[i]), "a file of the hidden case",
                                test->name))
                    return false;
            }
        }
    }
    return true;
}

/* A project, or work for tests that are code, may hold its copy of a given file. */
static bool is_copy_of_given(const struct search *search, struct bytes key, const char *path)
{
    const struct suite *suite = search->handout->task->suite;
    size_t position = 0;
    return (suite->tests || suite_takes_projects(suite)) &&
           map_get(&search->by_content, key, &position) &&
           same_text(path_name(search->names.items[position]), path_name(path));
}

static bool check_solutions(struct search *search)
{
    const struct suite *suite = search->handout->task->suite;
    struct words names = {0};
    if (suite->solutions)
        folder_list(&search->arena, suite->solutions, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(&search->arena, suite->solutions, names.items[i]);
        const struct bytes key = key_of_file(search, suite_language_of(suite, path) ? path : NULL);
        if (!is_copy_of_given(search, key, path) && !check(search, key, "the solution", path))
            return false;
    }
    for (const struct jury_solution *jury = suite->jury;
         jury && jury < suite->jury + suite->jury_count; jury++)
        if (jury->program.files.count == 1 &&
            !check(search, key_of(search, jury->program.files.items->content), "the solution",
                   jury->name))
            return false;
    return check(search, key_of_file(search, suite->reference), "the reference",
                 suite->reference) &&
           check(search, key_of_file(search, suite->generator), "the generator", suite->generator);
}

static void warn_of_secret_folder(const struct task *task)
{
    for (size_t i = 0; !task->suite->is_package && i < task->case_count; i++) {
        const struct test_case *test = &task->cases[i];
        if (test->input_path &&
            text_matches_any(test->name,
                             "secret* hidden* private* */secret* */hidden* */private*")) {
            task->options->warn("the handout has the case \"%s\", as only \"hidden: true\" in a "
                                "YAML suite hides one",
                                test->name);
            return;
        }
    }
}

bool handout_check_secrets(const struct handout *handout)
{
    SCOPED(search_free) struct search search = {.handout = handout};
    const struct suite *suite = handout->task->suite;
    for (size_t i = 0; i < handout->file_count; i++)
        note_given(&search, (struct named_file){handout->files[i].name, handout->files[i].content});
    for (size_t i = 0; i < handout->written_out.count; i++)
        note_given(&search, handout->written_out.items[i]);
    if (!check(&search, key_of_file(&search, suite_is_test_file(suite) ? NULL : suite->path),
               "the suite", suite->path) ||
        !check_solutions(&search) || !check_cases(&search))
        return false;
    warn_of_secret_folder(handout->task);
    if (suite_is_checked(suite))
        handout->task->options->warn(
            "the handout has the source of the %s, as it cannot grade without; see that this does "
            "not show how to solve the problem",
            suite->interactor ? "interactor" : "checker");
    return true;
}

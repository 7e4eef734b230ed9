#include "judge/grading/answers.h"

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"

#define COPIER \
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n"

struct candidate answers_candidate(const char *name, const char *path, struct named_files files)
{
    static const struct named_file copier = {"main.c", {COPIER, sizeof COPIER - 1}};
    return (struct candidate){.submission = {name, path, .files = {&copier, 1}}, .answers = files};
}

/* How much of the case's name the file's name is, as 1.out is all of "1" and a part of "secret/1".
 */
static size_t match_of(const struct named_file *file, const char *name)
{
    const char *extension = path_extension(file->name);
    const struct bytes stem = text_is_one_of(bytes_of(extension), ".out .ans .txt .output")
                                  ? path_without_extension(file->name)
                                  : bytes_of(file->name);
    size_t size = strlen(name);
    return stem.size <= size && bytes_are(stem, name + size - stem.size) &&
                   (stem.size == size || name[size - stem.size - 1] == '/')
               ? stem.size
               : 0;
}

/* A short name that fits several cases means the last, since samples come first. */
static const struct test_case *case_of(const struct named_file *file, const struct suite *suite)
{
    for (size_t i = suite->case_count; i-- > 0;)
        if (match_of(file, suite->cases[i].name))
            return &suite->cases[i];
    return NULL;
}

static bool answers_name_a_case(struct named_files files, const struct suite *suite)
{
    for (size_t i = 0; i < files.count; i++)
        if (case_of(&files.items[i], suite))
            return true;
    return false;
}

bool answers_are_in(const struct program *program, const struct suite *suite)
{
    return suite->takes_answers && program->files.count &&
           ((!program->language && !program->foreign_language) ||
            (file_is_folder(program->path) && answers_name_a_case(program->files, suite)));
}

struct bytes answers_for_case(struct named_files files, const struct suite *suite,
                              const struct test_case *test)
{
    struct bytes best = files.count == 1 && !answers_name_a_case(files, suite)
                            ? files.items->content
                            : bytes_of("");
    size_t longest = 0;
    for (const struct named_file *file = files.items; file < files.items + files.count; file++) {
        size_t match = match_of(file, test->name);
        if (match > longest &&
            (match == strlen(test->name) || same_text(case_of(file, suite)->name, test->name))) {
            longest = match;
            best = file->content;
        }
    }
    return best;
}

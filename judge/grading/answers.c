#include "judge/grading/answers.h"

#include "harness/base/path.h"
#include "harness/base/text.h"

#define COPIER \
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n"

bool answers_are_in(const struct program *program)
{
    return program->files.count && !program->language && !program->foreign_language;
}

struct candidate answers_candidate(const char *name, const char *path, struct named_files files)
{
    static const struct named_file copier = {"main.c", {COPIER, sizeof COPIER - 1}};
    return (struct candidate){.submission = {name, path, .files = {&copier, 1}}, .answers = files};
}

static bool is_called(const struct named_file *file, const char *name)
{
    return !text_ends_with(file->name, ".in") &&
           (same_text(file->name, name) || bytes_are(path_without_extension(file->name), name));
}

struct bytes answers_for_case(struct named_files files, const struct suite *suite,
                              const struct test_case *test)
{
    for (const char *name = test->name; name;
         name = strchr(name, '/') ? strchr(name, '/') + 1 : NULL)
        for (size_t i = 0; i < files.count; i++)
            if (is_called(&files.items[i], name))
                return files.items[i].content;
    bool is_for_all = files.count == 1;
    for (size_t i = 0; is_for_all && i < suite->case_count; i++)
        is_for_all = !is_called(files.items, suite->cases[i].name) &&
                     !is_called(files.items, path_name(suite->cases[i].name));
    return is_for_all ? files.items->content : bytes_of("");
}

#include "harness/compile/test_code.h"

bool test_code_uses(const struct test_code *code, enum test_framework framework)
{
    for (size_t i = 0; code && i < code->file_count; i++)
        if (code->files[i].framework == framework)
            return true;
    return false;
}

struct listed_test *test_file_add(struct arena *arena, struct test_file *file, const char *name)
{
    file->tests = arena_grow(arena, file->tests, file->test_count, sizeof *file->tests);
    file->tests[file->test_count] = (struct listed_test){.name = name, .request = name};
    return &file->tests[file->test_count++];
}

void test_code_hash(struct hasher *hasher, const struct test_code *tests)
{
    HASHER_ADD_NUMBERS(hasher, tests->runs_ignored, tests->exposes);
    hasher_add_files(hasher, tests->spares);
    for (const struct test_file *file = tests->files; file < tests->files + tests->file_count;
         file++) {
        hasher_add_text(hasher, file->name);
        hasher_add(hasher, file->text);
    }
}

/* A suite's `build` and `run`. */
#include "harness/base/text.h"
#include "judge/suite/yaml/suite.h"

enum { LONGEST_COMMAND = 64 * 1024 };

bool yaml_read_command(struct yaml_file *file, const struct node *node, const char *what,
                       struct arena *arena, const char **command)
{
    if (!node)
        return true;
    if (node->shape != NODE_SCALAR || !text_trim(node_text(node)).size ||
        strlen(node->text) != node->count)
        return yaml_wrong_kind(file, node, what, "a shell command");
    if (node->count > LONGEST_COMMAND)
        return yaml_mistake(file, node->place, "%s is longer than the limit of 64 KiB", what);
    *command = arena_text(arena, text_trim(node_text(node)));
    return true;
}

bool yaml_read_project(struct suite_reader *reader, const struct suite_keys *found)
{
    struct suite *suite = reader->suite;
    const struct node *first = found->build ? found->build : found->run;
    suite->is_project = first && !suite->tests;
    if (suite->is_project && !suite->kind->takes_commands)
        return yaml_mistake(reader->file, first[-1].place,
                            "\"%s\" is for a whole program, so the suite can have no function",
                            first[-1].text);
    return yaml_read_command(reader->file, found->build, "\"build\"", &suite->arena,
                             &suite->build) &&
           yaml_read_command(reader->file, found->run, "\"run\"", &suite->arena, &suite->run);
}

bool yaml_check_project(struct suite_reader *reader, const struct suite_keys *found)
{
    struct suite *suite = reader->suite;
    const struct test_case *lacking = NULL;
    for (const struct test_case *test = suite->cases; test < suite->cases + suite->case_count;
         test++) {
        bool has_own = test->demands && test->demands->run;
        suite->is_project |= has_own;
        if (!has_own && !suite->run && !lacking)
            lacking = test;
    }
    if (!suite->is_project)
        return true;
    if (lacking)
        return yaml_mistake(reader->file,
                            lacking->place.line ? lacking->place : found->cases->place,
                            "nothing says what the case \"%.80s\" starts; give it or the suite a "
                            "\"run\", such as \"run: ./main\"",
                            lacking->name);
    if (suite->sanitize)
        return yaml_mistake(reader->file, found->sanitize[-1].place, "%s", SUITE_BUILDS_ITSELF);
    const struct node *const idle[] = {found->cflags, found->prelude, found->entry,
                                       found->languages};
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        if (idle[i])
            suite_warn(suite, "%s:%u: \"%s\" has no effect on what \"build\" and \"run\" do",
                       suite->path, idle[i][-1].place.line, idle[i][-1].text);
    return true;
}

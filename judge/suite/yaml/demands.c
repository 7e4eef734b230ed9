/* What a program's case may ask beyond its standard input and output. */
#include "harness/sandbox/sandbox.h"
#include "judge/suite/yaml/cases.h"

enum { MOST_OUTPUT_FILES = 100, MOST_STEPS = 1000 };

bool yaml_read_stdio(struct suite_reader *reader, const struct node *node,
                     struct stdio_files *stdio)
{
    YAML_KEYS(stdio_keys, input, output);
    struct yaml_file *file = reader->file;
    struct suite *suite = reader->suite;
    struct stdio_keys found;
    if (!node)
        return true;
    if (!suite->kind->answers_in_text)
        return yaml_mistake(file, node[-1].place,
                            "\"stdio\" is for a whole program, so the suite can have no function");
    if (suite->interactor)
        return yaml_mistake(
            file, node[-1].place,
            "\"stdio\" does not go with an \"interactor\", which talks on the standard streams");
    if (!yaml_read_members(file, node, "\"stdio\"", stdio_keys_names, &found))
        return false;
    if (!found.input && !found.output)
        return yaml_mistake(file, node->place, "\"stdio\" needs an \"input\" or an \"output\"");
    return (!found.input ||
            yaml_read_file_name(file, found.input, false, &suite->arena, &stdio->input)) &&
           (!found.output ||
            yaml_read_file_name(file, found.output, false, &suite->arena, &stdio->output));
}

static bool read_output_file(struct case_reader *reader, const struct node *key,
                             struct output_file *due)
{
    YAML_KEYS(output_keys, file);
    struct yaml_file *file = reader->file;
    const struct node *value = key + 1;
    struct output_keys found;
    SCOPED_ERROR(why);
    if (!yaml_read_file_name(file, key, false, reader->arena, &due->name))
        return false;
    if (value->shape == NODE_SCALAR) {
        due->content = arena_bytes(reader->arena, node_text(value));
        return true;
    }
    if (value->shape != NODE_MAPPING || !value->count)
        return yaml_wrong_kind(file, value, "an output file", "its text, or {file: PATH}");
    return yaml_read_members(file, value, "an output file", output_keys_names, &found) &&
           yaml_read_path(reader->whole, found.file, "\"file\"", &due->path) &&
           (suite_name_file(reader->whole->suite, due->path, &why) ||
            yaml_mistake(file, found.file->place, "%s", error_text(&why)));
}

static bool read_output_files(struct case_reader *reader, const struct node *node,
                              struct case_demands *demands)
{
    size_t count = node->count / 2;
    if (node->shape != NODE_MAPPING || !count || count > MOST_OUTPUT_FILES)
        return yaml_wrong_kind(reader->file, node, "\"output_files\"",
                               "a mapping of 1 to 100 names, such as {out.txt: \"42\\n\"}");
    struct output_file *files = arena_allocate(reader->arena, count, sizeof *files);
    for (size_t i = 0; i < count; i++) {
        const struct node *key = &node->items[2 * i];
        if (!read_output_file(reader, key, &files[i]))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (same_text(files[earlier].name, files[i].name))
                return yaml_mistake(reader->file, key->place,
                                    "two of these files are called \"%s\"", files[i].name);
    }
    demands->output_files = files;
    demands->output_file_count = count;
    return true;
}

static bool check_typed(struct yaml_file *file, const struct node *node)
{
    if (strcspn(node->text, "\r\n") != node->count)
        return yaml_mistake(
            file, node->place,
            "\"type\" is one line, without its line feed; give each line a step of its own");
    return node->count < TYPING_MOST_BYTES ||
           yaml_mistake(file, node->place, "a terminal takes a line of at most %d bytes",
                        TYPING_MOST_BYTES - 1);
}

static bool read_step(struct case_reader *reader, const struct node *node, struct step *step)
{
    YAML_KEYS(step_keys, type, expect, waits);
    struct yaml_file *file = reader->file;
    struct step_keys found;
    bool waits = false;
    if (!yaml_read_members(file, node, "a step", step_keys_names, &found))
        return false;
    if (node->count != 2)
        return yaml_mistake(
            file, node->place,
            "a step is one of \"type\", \"expect\" and \"waits\"; put a \"- \" before each");
    step->kind = found.type ? STEP_TYPE : found.expect ? STEP_EXPECT : STEP_WAITS;
    if (found.waits)
        return (node_as_bool(found.waits, &waits) && waits) ||
               yaml_wrong_kind(file, found.waits, "\"waits\"", "true");
    if (!yaml_read_text(file, &node->items[1], found.type ? "\"type\"" : "\"expect\"", &step->text))
        return false;
    step->text = arena_bytes(reader->arena, step->text);
    return !found.type || check_typed(file, found.type);
}

static bool check_terminal_is_free(struct case_reader *reader, const struct node *steps)
{
    static const enum case_key rivals[] = {INPUT,         INPUT_FILE, EXPECTED,
                                           EXPECTED_FILE, STDERR,     STDIO};
    const struct suite *suite = reader->suite;
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        if (reader->found[rivals[i]])
            return yaml_mistake(reader->file, reader->found[rivals[i]][-1].place,
                                "a case with \"steps\" has a terminal for all its streams, so it "
                                "can have no \"%s\"",
                                case_keys[rivals[i]]);
    const char *rival = suite->checkers.count                       ? "checker"
                        : suite->interactor                         ? "interactor"
                        : suite->stdio.input || suite->stdio.output ? "stdio"
                                                                    : NULL;
    return !rival || yaml_mistake(reader->file, steps[-1].place,
                                  "\"steps\" do not go with the suite's \"%s\"", rival);
}

static bool read_steps(struct case_reader *reader, const struct node *node,
                       struct case_demands *demands)
{
    const struct node *exit_status = reader->found[EXIT];
    if (node->shape != NODE_LIST || !node->count || node->count > MOST_STEPS)
        return yaml_wrong_kind(reader->file, node, "\"steps\"",
                               "a list of 1 to 1000, such as [{type: 2}, {expect: 4}]");
    struct step *steps = arena_allocate(reader->arena, node->count, sizeof *steps);
    for (size_t i = 0; i < node->count; i++)
        if (!read_step(reader, &node->items[i], &steps[i]))
            return false;
    if (exit_status && steps[node->count - 1].kind == STEP_WAITS)
        return yaml_mistake(
            reader->file, exit_status[-1].place,
            "the last step leaves the program waiting, so it has no \"exit\" to judge");
    demands->steps = steps;
    demands->step_count = node->count;
    return check_terminal_is_free(reader, node);
}

bool yaml_read_demands(struct case_reader *reader, struct test_case *test)
{
    const struct node **found = reader->found;
    if (!found[RUN] && !found[STDERR] && !found[OUTPUT_FILES] && !found[STEPS] && !found[STDIO])
        return true;
    struct case_demands *demands = arena_allocate(reader->arena, 1, sizeof *demands);
    struct bytes errors = bytes_of("");
    test->demands = demands;
    if (!yaml_read_text(reader->file, found[STDERR], "\"stderr\"", &errors))
        return false;
    demands->errors = arena_bytes(reader->arena, errors);
    demands->has_errors = found[STDERR];
    return yaml_read_command(reader->file, found[RUN], "\"run\"", reader->arena, &demands->run) &&
           yaml_read_stdio(reader->whole, found[STDIO], &demands->stdio) &&
           (!found[OUTPUT_FILES] || read_output_files(reader, found[OUTPUT_FILES], demands)) &&
           (!found[STEPS] || read_steps(reader, found[STEPS], demands));
}

/* A handout's suite.yaml, apart from its cases. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "judge/handout/handout.h"
#include "judge/suite/yaml/read.h"

/* These hold no secret and name no file, so they are kept as the teacher wrote them. */
static const char kept_keys[] = "cflags prelude sanitize entry languages run_ignored exposes leaks "
                                "failing_malloc forbid allow";

static const struct node *value_of(const struct node *root, struct bytes key)
{
    SCOPED_ARENA(arena);
    for (size_t i = 0; root && root->shape == NODE_MAPPING && i < root->count; i += 2)
        if (root->items[i].shape == NODE_SCALAR &&
            text_is_one_of(text_trim(node_text(&root->items[i])), arena_text(&arena, key)))
            return &root->items[i + 1];
    return NULL;
}

static void write_text(struct buffer *out, const char *key, const char *text)
{
    if (!text)
        return;
    buffer_printf(out, "%s: ", key);
    yaml_write_text(out, bytes_of(text));
    buffer_add_char(out, '\n');
}

static bool has_visible_case(const struct task *task, size_t group)
{
    for (size_t i = 0; i < task->case_count; i++)
        if (task->cases[i].group == group)
            return true;
    return false;
}

static bool is_written(const struct task *task, size_t function)
{
    const struct suite *suite = task->suite;
    bool is = suite->interface.is_class || (function == 0 && !suite->calls_only_by_group);
    for (size_t i = 0; !is && i < suite->group_count; i++)
        is = suite->groups[i].has_function && suite->groups[i].function == function &&
             has_visible_case(task, i + 1);
    return is;
}

/* In C, whatever the teacher's was in: another language's types may rest on hidden cases. */
static void write_function(struct buffer *out, const struct signature *signature,
                           const char *separator)
{
    buffer_add_text(out, "function: ");
    yaml_write_quoted(out, bytes_of(signature->prototype.text));
    if (signature->answer_slot)
        buffer_printf(out, "%sresult: %s", separator,
                      signature->slots[signature->answer_slot].name);
}

static bool is_parameter(const struct task *task, const struct node *name)
{
    for (size_t i = 0; i < task->suite->function_count; i++) {
        const struct prototype *prototype = &task->suite->functions[i].signature.prototype;
        for (size_t j = 0; j < prototype->parameter_count; j++)
            if (same_text(prototype->parameters[j].name, name->text) && is_written(task, i))
                return true;
    }
    return same_text(name->text, "return");
}

static void write_interface(struct buffer *out, const struct task *task, const struct node *sizes)
{
    const struct suite *suite = task->suite;
    if (suite->interface.is_class) {
        buffer_add_text(out, "functions:\n");
        for (size_t i = 0; i < suite->function_count; i++) {
            buffer_add_text(out, "  - ");
            yaml_write_quoted(out, bytes_of(suite->functions[i].signature.prototype.text));
            buffer_add_char(out, '\n');
        }
    } else if (suite->function_count && !suite->calls_only_by_group) {
        write_function(out, &suite->functions->signature, "\n");
        buffer_add_char(out, '\n');
    }
    size_t count = 0;
    for (size_t i = 0; sizes && i < sizes->count; i += 2)
        if (is_parameter(task, &sizes->items[i]) && is_parameter(task, &sizes->items[i + 1]))
            buffer_printf(out, "%s%s: %s", count++ ? ", " : "sizes: {", sizes->items[i].text,
                          sizes->items[i + 1].text);
    buffer_add_text(out, count ? "}\n" : "");
    for (enum leaf leaf = LEAF_NARY_TREE; leaf < LEAF_COUNT; leaf++)
        if (interface_has_leaf(&suite->interface, leaf))
            write_text(out, "node", type_node_kind(leaf)->name);
}

static void write_groups(struct buffer *out, const struct task *task)
{
    const struct suite *suite = task->suite;
    for (size_t i = 0, count = 0; i < suite->group_count; i++) {
        const struct group *group = &suite->groups[i];
        if (!has_visible_case(task, i + 1))
            continue;
        buffer_add_text(out, count++ ? "  " : "groups:\n  ");
        yaml_write_text(out, bytes_of(group->name));
        buffer_printf(out, ": {scoring: %s", group->is_all_or_nothing ? "all" : "each");
        if (group->has_function) {
            buffer_add_text(out, ", ");
            write_function(out, &suite->functions[group->function].signature, ", ");
        }
        buffer_add_text(out, "}\n");
    }
}

static void write_given(struct handout *handout, struct buffer *out, const char *key,
                        const char *folder, struct named_files files)
{
    if (!files.count)
        return;
    buffer_printf(out, "%s: ", key);
    handout_write_files(handout, out, folder, files);
    buffer_add_char(out, '\n');
}

static void write_helper(struct handout *handout, struct buffer *out, const char *key,
                         const struct program *program)
{
    if (!program)
        return;
    handout_add_all(handout, key, program->files);
    buffer_printf(out, "%s: {path: ", key);
    yaml_write_text(out,
                    bytes_of(file_is_folder(program->path)
                                 ? key
                                 : path_join(&handout->arena, key, program->files.items->name)));
    if (program->has_stated_convention)
        buffer_printf(out, ", convention: %s", convention_keys[program->convention]);
    if (program->arguments.count) {
        buffer_add_text(out, ", args: ");
        yaml_write_words(out, &program->arguments);
    }
    if (program->full_score > 0)
        buffer_printf(out, ", out_of: %.17g", program->full_score);
    buffer_add_text(out, "}\n");
}

static void write_judging(struct handout *handout, struct buffer *out)
{
    const struct suite *suite = handout->task->suite;
    SCOPED_BUFFER(limits);
    limits_write(&limits, &handout->task->limits);
    if (limits.size)
        buffer_printf(out, "limits: {%s}\n", limits.data);
    if (!suite->tests && !suite_is_checked(suite)) {
        struct case_writer writer = {.out = out, .suite = suite};
        handout_write_rules(&writer, &suite->rules, NULL);
        buffer_add_text(out, writer.has_key ? "\n" : "");
    }
    if (suite->stdio.input || suite->stdio.output) {
        buffer_add_text(out, "stdio: ");
        handout_write_stdio(out, suite->stdio);
        buffer_add_char(out, '\n');
    }
    write_helper(handout, out, "checker", suite->checkers.count ? suite->checkers.items : NULL);
    write_helper(handout, out, "interactor", suite->interactor);
}

bool handout_add_suite(struct handout *handout)
{
    const struct suite *suite = handout->task->suite;
    SCOPED(yaml_unload) struct yaml_file file = {0};
    SCOPED_BUFFER(out);
    if (!suite->folder && !suite_is_test_file(suite) &&
        !yaml_load(&file, suite->path, handout->error))
        return false;
    for (size_t i = 0; suite->languages && i < language_count; i++)
        if (suite->languages[i].included.count)
            return error_input(
                handout->error,
                "%s has a grader that is built with each solution, which a handout cannot hold",
                suite->path);
    write_text(&out, "name", suite->name);
    write_interface(&out, handout->task, value_of(file.root, bytes_of("sizes")));
    for (struct bytes rest = bytes_of(kept_keys), key; text_next_word(&rest, &key);) {
        if (!value_of(file.root, key))
            continue;
        buffer_printf(&out, "%.*s: ", (int)key.size, key.data);
        yaml_write_node(&out, value_of(file.root, key));
        buffer_add_char(&out, '\n');
    }
    if (suite->defines_online_judge)
        buffer_add_text(&out,
                        "languages: {c: {flags: -DONLINE_JUDGE}, cpp: {flags: -DONLINE_JUDGE}}\n");
    write_text(&out, "build", suite->build);
    write_text(&out, "run", suite->run);
    write_judging(handout, &out);
    write_given(handout, &out, "headers", "include", suite->headers);
    write_given(handout, &out, "sources", "given",
                (struct named_files){suite->sources.items, suite->tests ? suite->tests->stated_count
                                                                        : suite->sources.count});
    write_groups(&out, handout->task);
    if (!suite->tests)
        handout_write_cases(handout, &out);
    else if (!handout_write_tests(handout, &out))
        return false;
    handout->suite_name = "suite.yaml";
    handout_add(handout, handout->suite_name, arena_bytes(&handout->arena, buffer_bytes(&out)));
    return true;
}

/* A package's handout is a package too, since a YAML suite cannot say all that one does. It has the
 * samples, the validator and the included files, and its time limit is stated. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "judge/handout/handout.h"
#include "judge/suite/yaml/read.h"

static void write_kept(struct buffer *out, const struct node *mapping, const char *keys,
                       const char *indent)
{
    for (size_t i = 0; mapping && mapping->shape == NODE_MAPPING && i < mapping->count; i += 2) {
        if (mapping->items[i].shape != NODE_SCALAR ||
            !text_is_one_of(node_text(&mapping->items[i]), keys))
            continue;
        buffer_printf(out, "%s%s: ", indent, mapping->items[i].text);
        yaml_write_node(out, &mapping->items[i + 1]);
        buffer_add_char(out, '\n');
    }
}

static const char *flags_of(struct arena *arena, const struct test_case *test)
{
    SCOPED_BUFFER(list);
    yaml_write_words(&list, test->settings->checker_arguments);
    return arena_text(arena, buffer_bytes(&list));
}

static bool share_flags(struct handout *handout)
{
    const struct task *task = handout->task;
    for (size_t i = 1; i < task->case_count; i++)
        if (!same_text(flags_of(&handout->arena, &task->cases[i]),
                       flags_of(&handout->arena, task->cases)))
            return false;
    return true;
}

static void add_case(struct handout *handout, const struct test_case *test, bool states_flags)
{
    struct arena *arena = &handout->arena;
    const char *stem = path_join(arena, "data", test->name);
    SCOPED_BUFFER(settings);
    handout_add_copy(handout, arena_printf(arena, "%s.in", stem), test->input_path);
    if (test->expected_path)
        handout_add_copy(handout, arena_printf(arena, "%s.ans", stem), test->expected_path);
    if (test->settings->hint)
        handout_add(handout, arena_printf(arena, "%s.hint", stem), bytes_of(test->settings->hint));
    handout_add_all(handout, arena_printf(arena, "%s.files", stem), test->files);
    if (states_flags)
        buffer_printf(&settings, "output_validator_args: %s\n", flags_of(arena, test));
    if (test->arguments.count) {
        buffer_add_text(&settings, "args: ");
        yaml_write_words(&settings, &test->arguments);
    }
    if (settings.size)
        handout_add(handout,
                    handout->task->suite->is_legacy_package
                        ? path_beside(arena, stem, "testdata.yaml")
                        : arena_printf(arena, "%s.yaml", stem),
                    arena_bytes(arena, buffer_bytes(&settings)));
    if (test->settings->shown_input_path || test->settings->shown_answer_path)
        handout->task->options->warn(
            "the handout has the real files of %s, which the statement shows otherwise",
            test->name);
}

static void add_programs(struct handout *handout)
{
    struct arena *arena = &handout->arena;
    const struct suite *suite = handout->task->suite;
    const struct programs validators =
        suite->interactor ? (struct programs){suite->interactor, 1} : suite->checkers;
    for (size_t i = 0; i < validators.count; i++)
        handout_add_all(handout,
                        suite->is_legacy_package
                            ? arena_printf(arena, "output_validators/%zu", i + 1)
                            : "output_validator",
                        validators.items[i].files);
    for (size_t i = 0; i < language_count; i++)
        handout_add_all(handout, path_join(arena, "include", program_code_of(languages[i])),
                        suite->languages[i].included);
}

bool handout_add_package(struct handout *handout)
{
    const struct task *task = handout->task;
    const struct suite *suite = task->suite;
    const char *path = path_join(&handout->arena, suite->folder, "problem.yaml");
    SCOPED(yaml_unload) struct yaml_file file = {0};
    SCOPED_BUFFER(out);
    if (file_is_regular(path) && !yaml_load(&file, path, handout->error))
        return false;
    bool shares_flags = share_flags(handout);
    buffer_add_text(&out, "name: ");
    yaml_write_text(&out, bytes_of(suite->name));
    buffer_add_char(&out, '\n');
    write_kept(&out, file.root, "problem_format_version languages allow_file_writing", "");
    if (suite_is_checked(suite))
        buffer_printf(&out, "validation: custom%s%s%s\n", suite->interactor ? " interactive" : "",
                      suite->most_passes ? " multi-pass" : "",
                      task->cases->score_use == SCORE_REQUIRED ? " score" : "");
    buffer_add_text(&out, suite->takes_answers ? "type: submit-answer\n" : "");
    if (shares_flags && task->cases->settings->checker_arguments->count)
        buffer_printf(&out, "validator_flags: %s\n", flags_of(&handout->arena, task->cases));
    buffer_printf(&out, "limits:\n  time_limit: %.15g\n  memory: %.15g\n",
                  (double)task->limits.cpu_us / (double)SECOND_US,
                  (double)task->limits.memory_bytes / (double)MIB);
    write_kept(&out, file.root ? yaml_find(file.root, "limits") : NULL,
               "output code compilation_time compilation_memory validation_time validation_memory "
               "validation_passes",
               "  ");
    handout->suite_name = "problem.yaml";
    handout_add(handout, handout->suite_name, arena_bytes(&handout->arena, buffer_bytes(&out)));
    for (size_t i = 0; i < task->case_count; i++)
        add_case(handout, &task->cases[i], !shares_flags);
    add_programs(handout);
    return true;
}

#include "judge/grading/demands.h"

#include <sys/stat.h>

#include "harness/compile/files.h"
#include "judge/check/judgement.h"

static bool give_input_as_file(const char *name, struct case_run *seen, struct run_spec *spec)
{
    SCOPED_BUFFER(input);
    struct named_files files = {0};
    if (!content_read(spec->input, 0, spec->input.size, &input))
        return error_machine_errno(&seen->run.fault, "cannot read the input for %s", name);
    named_files_add(&seen->arena, &files,
                    (struct named_file){name, arena_bytes(&seen->arena, buffer_bytes(&input))});
    const struct named_files given = files;
    for (size_t i = 0; i < spec->files.count; i++)
        if (!files_cover(given, spec->files.items[i].name))
            named_files_add(&seen->arena, &files, spec->files.items[i]);
    spec->files = files;
    spec->input = content_of(bytes_of(""));
    return true;
}

static uint64_t size_of(const struct output_file *file)
{
    struct stat status;
    return file->path && stat(file->path, &status) == 0 ? (uint64_t)status.st_size
                                                        : file->content.size;
}

bool demands_plan(const struct suite *suite, const struct test_case *test, struct case_run *seen,
                  struct run_spec *spec)
{
    const struct case_demands *demands = test->demands;
    const struct stdio_files stdio = suite_stdio_for(suite, test);
    if (stdio.output)
        words_add(&seen->arena, &spec->collects, stdio.output);
    for (size_t i = 0; demands && i < demands->output_file_count; i++) {
        words_add(&seen->arena, &spec->collects, demands->output_files[i].name);
        spec->output_bytes = larger(spec->output_bytes, 2 * size_of(&demands->output_files[i]));
    }
    if (test_case_has_steps(test)) {
        struct typing *typing = arena_allocate(&seen->arena, 1, sizeof *typing);
        typing->lines = steps_typed_lines(&seen->arena, demands);
        typing->ends_input = demands->steps[demands->step_count - 1].kind != STEP_WAITS;
        spec->typing = typing;
    }
    return !stdio.input || give_input_as_file(stdio.input, seen, spec);
}

bool demands_take_output(const struct suite *suite, const struct test_case *test,
                         struct case_run *seen)
{
    const char *name = suite_stdio_for(suite, test).output;
    SCOPED(judgement_free) struct judgement unused = {0};
    struct bytes content;
    if (!name || seen->run.fault.count || !judge_file_is_there(&unused, &seen->run, name, &content))
        return !name;
    spool_reset(&seen->run.outcome.output);
    seen->output_is_file = spool_add(&seen->run.outcome.output, content, NULL);
    return seen->output_is_file;
}

#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/units.h"
#include "judge/autograder/bundle.h"
#include "judge/cli/command.h"

static enum exit_status run(const struct options *options, struct error *error)
{
    SCOPED_ARENA(arena);
    struct words passed_on = {0};
    if (options->pool.sandbox != SANDBOX_AUTO)
        words_add(
            &arena, &passed_on,
            arena_printf(&arena, "--sandbox=%s", options_sandbox_name(options->pool.sandbox)));
    for (size_t i = 0; i < options->task.limits.count; i += 2)
        words_add(&arena, &passed_on,
                  arena_printf(&arena, "--limit=%s=%s", options->task.limits.items[i],
                               options->task.limits.items[i + 1]));
    if (encoding_chosen())
        words_add(&arena, &passed_on, arena_printf(&arena, "--encoding=%s", encoding_chosen()));
    const char *path = options->zip_path ? options->zip_path : "autograder.zip";
    if (file_is_same(path, options->operands.items[0]))
        error_input(error, "%s is the suite; give -o another name", path);
    SCOPED(zip_free) struct zip zip = {0};
    if (error->count || !bundle_make(&zip, options->operands.items[0], &passed_on, error))
        return EXIT_BAD_INPUT;
    struct bytes content = buffer_bytes(&zip.file);
    if (!file_replace(path, content)) {
        error_input_errno(error, "cannot write %s", path);
        return EXIT_BAD_INPUT;
    }
    printf("Wrote %s (%s). Upload it in Gradescope, under Configure Autograder.\n", path,
           units_size(content.size).text);
    return EXIT_ALL_WELL;
}

const struct command command_autograder = {
    .name = "autograder",
    .operands = "SUITE",
    .fewest_operands = 1,
    .most_operands = 1,
    .option_groups = OPTIONS_AUTOGRADER,
    .summary = "make a suite into a zip for Gradescope",
    .description = "Packs the suite, the files that it names and rookjudge's own source, with the\n"
                   "two scripts that Gradescope runs. Its other options apply there.\n",
    .examples = "  rookjudge autograder lab.yaml -o autograder.zip\n"
                "  rookjudge autograder lab.yaml --limit time=3s\n",
    .run = run,
};

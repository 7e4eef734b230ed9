#include "judge/cli/classwork.h"
#include "judge/cli/console.h"

static enum exit_status run(const struct options *options, struct error *error)
{
    SCOPED(outputs_free) struct outputs outputs;
    if (!outputs_prepare(&outputs, options, error))
        return EXIT_BAD_INPUT;
    if (!store_read_all(&outputs.results, &options->operands, console_warn, error))
        return EXIT_BAD_INPUT;
    if (!classwork_of_results(&outputs, error))
        return EXIT_BAD_INPUT;
    outputs.started_us = 0; /* the time is the stored runs' */
    return outputs_finish(&outputs, error);
}

const struct command command_report = {
    .name = "report",
    .operands = "RESULTS...",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_REPORTING | OPTIONS_FEEDBACK | OPTIONS_BASELINE | OPTIONS_GRADEBOOK,
    .summary = "merge stored results and render them",
    .description = "Renders results that were stored with -o NAME.jsonl, in any format, and exits\n"
                   "as their run did. Where two files have the same result, the later one counts.\n"
                   "Shards may come in any order, but have to be all those of one run.\n",
    .examples = "  rookjudge report run.jsonl --format markdown\n"
                "  rookjudge report today.jsonl --baseline yesterday.jsonl -o junit.xml\n",
    .run = run,
};

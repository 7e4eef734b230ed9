#include "judge/cli/tasks.h"
#include "judge/cli/watch.h"

static enum exit_status run(const struct options *options, struct error *error)
{
    if (options->watches)
        return watch_and_grade(options, error);
    SCOPED(task_free) struct task task = {0};
    return tasks_load_one(&task, options, error) ? tasks_grade(&task, 1, options, error)
                                                 : EXIT_BAD_INPUT;
}

const struct command command_grade = {
    .name = "grade",
    .operands = "SUITE [CANDIDATE...]",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_REPORTING | OPTIONS_FEEDBACK | OPTIONS_RUNNING | OPTIONS_CANDIDATES |
                     OPTIONS_SELECTING | OPTIONS_BASELINE | OPTIONS_GRADEBOOK | OPTIONS_CLASS |
                     OPTIONS_LONG_RUN | OPTIONS_WATCH,
    .summary = "verdicts, scores and timings",
    .description =
        "Compiles each candidate once, and runs it on every case in a fresh sandboxed\n"
        "process. A CANDIDATE is a source file, or a folder in which every source file\n"
        "is one. With none, the suite's own solutions are graded. A SUITE is a YAML\n"
        "file, a file of tests (Criterion, Unity, assert or Python's unittest), a folder\n"
        "of .in and .out files, or an ICPC or Polygon package.\n",
    .examples = "  rookjudge grade cases/rook.yaml\n"
                "  rookjudge grade cases/test_rook.c mine.c\n"
                "  rookjudge grade cases/rook.yaml mine.c --watch\n"
                "  rookjudge grade cases/rook.yaml mine.c --case 'corner*' --sanitize\n"
                "  rookjudge grade cases/rook.yaml submissions/ --limit time=2s -o results.json\n",
    .run = run,
};

#include "judge/handout/handout.h"
#include "harness/base/map.h"
#include "harness/base/text.h"
#include "judge/cli/command.h"
#include "judge/cli/console.h"
#include "judge/grading/reference.h"
#include "judge/grading/rewriting.h"

/* Students get the answers, and not the reference; and the time limit, and not the solutions. */
static bool complete_cases(struct task *task, const struct options *options, struct error *error)
{
    struct pool *pool = pool_open(&options->pool, error);
    if (!pool)
        return false;
    bool is_complete = task_open(task, pool, error) && rewriting_complete(task, error) &&
                       reference_complete(task, error);
    task_close(task);
    console_clear_progress();
    pool_close(pool);
    return is_complete;
}

static void print_contents(const struct handout *handout, const char *folder)
{
    SCOPED_ARENA(arena);
    SCOPED_MAP(listed);
    const struct task *task = handout->task;
    size_t hidden = task->suite->case_count - task->case_count, others = 0;
    printf("Wrote %s, with %zu visible case%s; %zu hidden one%s stay%s with you.\n",
           visible_line(&arena, folder), task->case_count, text_plural(task->case_count), hidden,
           text_plural(hidden), hidden == 1 ? "s" : "");
    for (size_t i = 0; i < handout->file_count; i++) {
        if (handout->files[i].source)
            others++;
        else
            printf("    %s\n", visible_line(&arena, handout->files[i].name));
    }
    for (size_t i = 0; i < handout->written_out.count; i++) {
        const char *name = handout->written_out.items[i].name;
        if (!map_get(&listed, bytes_of(name), NULL))
            printf("    %s, inside %s\n", visible_line(&arena, name), handout->suite_name);
        map_set(&listed, bytes_of(name), 0);
    }
    if (others)
        printf("    and %zu file%s of the visible cases\n", others, text_plural(others));
    printf("Students run there: %s\n", visible_line(&arena, handout->command));
}

static enum exit_status run(const struct options *options, struct error *error)
{
    const char *folder = options->handout_folder ? options->handout_folder : "handout";
    SCOPED(task_free) struct task task = {0};
    SCOPED(handout_free) struct handout handout = {.task = &task, .error = error};
    if (!handout_check_folder(folder, error) ||
        !task_load(&task, options->operands.items[0], &options->task, error) ||
        !handout_choose_cases(&task, error) || !complete_cases(&task, options, error) ||
        !handout_make(&handout) || !handout_write(&handout, folder))
        return EXIT_BAD_INPUT;
    print_contents(&handout, folder);
    return EXIT_ALL_WELL;
}

const struct command command_handout = {
    .name = "handout",
    .operands = "SUITE",
    .fewest_operands = 1,
    .most_operands = 1,
    .option_groups = OPTIONS_HANDOUT,
    .summary = "a copy for students, with nothing hidden",
    .description = "Writes a folder with the visible cases, the given files, a starter file and a\n"
                   "README. It has no hidden case, reference, solution, generator or seed.\n",
    .examples = "  rookjudge handout lab.yaml -o handout\n",
    .run = run,
};

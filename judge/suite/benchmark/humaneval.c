/* HumanEval, and EvalPlus's OriginFmt file of it. */
#include "judge/suite/benchmark/benchmark.h"

static void read_task(struct arena *arena, json_t *object, struct benchmark_task *task)
{
    benchmark_read_usual_task(arena, object, task);
    task->tests = bytes_of(arena_printf(arena, "%s\ncheck(%s)", record_text(object, "test").data,
                                        record_text(object, "entry_point").data));
}

const struct benchmark_format format_humaneval = {
    .name = "HumanEval",
    .fields = "task_id prompt entry_point test",
    .cpu_us = 3 * SECOND_US,
    .languages =
        (const struct benchmark_language[]){{"Python", "python", "sample.py", "", NULL}, {0}},
    .read_task = read_task,
};

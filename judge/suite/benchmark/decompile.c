/* HumanEval-Decompile: each task in C, once for each level of optimisation. */
#include "harness/base/text.h"
#include "judge/suite/benchmark/benchmark.h"

static const char *id_of(struct arena *arena, json_t *object)
{
    json_t *number = json_object_get(object, "task_id");
    const char *level = record_text(object, "type").data;
    return json_is_integer(number) && level
               ? arena_printf(arena, "%lld/%s", json_integer_value(number), level)
               : json_string_value(number);
}

/* Moves the lines that include a header to `includes`, and returns the others. */
static struct bytes split(struct arena *arena, struct bytes code, struct buffer *includes)
{
    SCOPED_BUFFER(others);
    for (struct bytes line; text_next_line(&code, &line);)
        buffer_printf(bytes_contain(line, "#include") ? includes : &others, "%.*s\n",
                      (int)line.size, line.data);
    return arena_bytes(arena, buffer_bytes(&others));
}

static void read_task(struct arena *arena, json_t *object, struct benchmark_task *task)
{
    SCOPED_BUFFER(includes);
    task->level = record_text(object, "type").data;
    task->reference = split(arena, record_text(object, "c_func"), &includes);
    task->tests = split(arena, record_text(object, "c_test"), &includes);
    task->prompt = arena_bytes(arena, buffer_bytes(&includes));
}

const struct benchmark_format format_decompile = {
    .name = "HumanEval-Decompile",
    .fields = "task_id type c_func c_test",
    .cpu_us = 10 * SECOND_US,
    .languages = (const struct benchmark_language[]){{"C", "c", "sample.c", "-O0", NULL}, {0}},
    .id_of = id_of,
    .read_task = read_task,
};

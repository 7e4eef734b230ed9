/* MBPP, its sanitized subset, and EvalPlus's OriginFmt file of it. */
#include "judge/suite/benchmark/benchmark.h"

enum { FIRST_OF_TEST_SPLIT = 11, LAST_OF_TEST_SPLIT = 510 };

/* EvalPlus's samples call task 2 "Mbpp/2". */
static const char *id_of(struct arena *arena, json_t *object)
{
    json_t *id = json_object_get(object, "task_id");
    const char *text = json_string_value(id);
    return json_is_integer(id) ? arena_printf(arena, "%lld", json_integer_value(id))
           : bytes_start_with(bytes_of(text), "Mbpp/") ? text + strlen("Mbpp/")
                                                       : text;
}

static void add_lines(struct buffer *out, json_t *lines)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        buffer_add_bytes(out, bytes_of(json_string_value(json_array_get(lines, i))));
        buffer_add_char(out, '\n');
    }
}

static void read_task(struct arena *arena, json_t *object, struct benchmark_task *task)
{
    SCOPED_BUFFER(tests);
    const struct bytes extended = record_text(object, "test");
    long number = strtol(task->id, NULL, 10);
    add_lines(&tests, json_object_get(object, "test_imports"));
    buffer_add_bytes(&tests, record_text(object, "test_setup_code"));
    buffer_add_char(&tests, '\n');
    if (extended.size)
        buffer_add_bytes(&tests, extended);
    else
        add_lines(&tests, json_object_get(object, "test_list"));
    task->tests = arena_bytes(arena, buffer_bytes(&tests));
    task->reference = record_text(object, "code");
    task->may_go_unsampled =
        !extended.size && (number < FIRST_OF_TEST_SPLIT || number > LAST_OF_TEST_SPLIT);
}

const struct benchmark_format format_mbpp = {
    .name = "MBPP",
    .fields = "task_id code test_list",
    .cpu_us = 10 * SECOND_US,
    .languages =
        (const struct benchmark_language[]){{"Python", "python", "sample.py", "", NULL}, {0}},
    .id_of = id_of,
    .read_task = read_task,
};

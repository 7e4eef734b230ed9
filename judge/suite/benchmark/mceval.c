/* McEval, in C. Its samples are chat replies. */
#include "harness/base/text.h"
#include "judge/suite/benchmark/benchmark.h"

/* The first fenced block; or the whole reply if it has none. */
static struct bytes code_in(struct bytes reply)
{
    const char *fence = memmem(reply.data, reply.size, "```", 3);
    struct bytes rest = fence ? bytes_after(reply, (size_t)(fence - reply.data)) : reply, first;
    if (!fence || !text_next_line(&rest, &first))
        return reply;
    const char *end = memmem(rest.data, rest.size, "```", 3);
    return (struct bytes){rest.data, end ? (size_t)(end - rest.data) : rest.size};
}

/* A reply has the whole function, so the prompt gives only what precedes its last line. The reply's
 * own main is renamed, as the tests bring theirs. */
static void add_solution(struct buffer *out, const struct benchmark_task *task,
                         struct completion completion)
{
    const struct bytes prompt = text_trim_end(task->prompt);
    if (completion.form == COMPLETION_OF_PROMPT) {
        buffer_printf(out, "%s\n", task->prompt.data);
        buffer_add_bytes(out, completion.code);
        return;
    }
    const char *last_line = memrchr(prompt.data, '\n', prompt.size);
    buffer_add(out, prompt.data, last_line ? (size_t)(last_line - prompt.data) : 0);
    buffer_add_text(out, "\n#define main rookjudge_own_main\n");
    buffer_add_bytes(out, code_in(completion.code));
    buffer_add_text(out, "\n#undef main");
}

const struct benchmark_format format_mceval = {
    .name = "McEval",
    .fields = "task_id prompt signature instruction test",
    .cpu_us = 10 * SECOND_US,
    .failing_word = "failed",
    .languages = (const struct benchmark_language[]){{"C", "c", "sample.c", "-O0", NULL}, {0}},
    .language_of = benchmark_prefix_of_id,
    .read_task = benchmark_read_usual_task,
    .add_solution = add_solution,
};

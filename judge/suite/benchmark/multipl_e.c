/* MultiPL-E. It has no reference solutions. */
#include "judge/suite/benchmark/benchmark.h"

static const char *id_of(struct arena *arena, json_t *object)
{
    (void)arena;
    const char *name = record_text(object, "name").data;
    return name ? name : record_text(object, "task_id").data;
}

static struct bytes language_of(json_t *object)
{
    return record_text(object, "language");
}

static void read_task(struct arena *arena, json_t *object, struct benchmark_task *task)
{
    (void)arena;
    task->prompt = record_text(object, "prompt");
    task->tests = record_text(object, "tests");
}

/* A file of completions has the prompt that they follow, which a chat model's leaves empty. */
static void add_solution(struct buffer *out, const struct benchmark_task *task,
                         struct completion completion)
{
    if (completion.form != COMPLETION_WHOLE)
        buffer_add_bytes(out, completion.prompt.data ? completion.prompt : task->prompt);
    buffer_add_bytes(out, completion.code);
}

const struct benchmark_format format_multipl_e = {
    .name = "MultiPL-E",
    .fields = "name language prompt tests",
    .cpu_us = 15 * SECOND_US,
    .languages =
        (const struct benchmark_language[]){
            {"py", "python", "sample.py", "", NULL},
            /* Each prompt starts with these, so they can be precompiled. */
            {"cpp", "cpp", "sample.cpp", "-std=c++17 -O0",
             "#include<assert.h>\n#include<bits/stdc++.h>\n"},
            {"java", "java", "Problem.java", "-ea", NULL},
            {"js", "javascript", "sample.js", "", NULL},
            {"rs", "rust", "sample.rs", "-Cdebug-assertions=on", NULL},
            {"go_test.go", "go", "sample.go", "", NULL},
            {0}},
    .layout = RESULTS_OF_MULTIPL_E,
    .id_of = id_of,
    .language_of = language_of,
    .read_task = read_task,
    .add_solution = add_solution,
};

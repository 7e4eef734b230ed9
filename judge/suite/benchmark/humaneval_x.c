/* HumanEval-X. Its Go and Rust need packages beyond their standard libraries. */
#include "harness/base/text.h"
#include "judge/suite/benchmark/benchmark.h"

#define PYTHON_PREAMBLE                                                                 \
    "import math, re, sys, copy, datetime, itertools, collections, heapq, statistics\n" \
    "import functools, hashlib, string\nimport numpy\nimport numpy as np\n"             \
    "from typing import *\nfrom collections import *\n"
#define CPP_PREAMBLE                                                                 \
    "#include<stdlib.h>\n#include<algorithm>\n#include<math.h>\n#include<stdio.h>\n" \
    "#include<vector>\n#include<string>\n#include<climits>\n#include<cstring>\n"     \
    "#include<iostream>\n"

static struct bytes indented_start(struct bytes code)
{
    for (struct bytes rest = code, line; text_next_line(&rest, &line);)
        if (text_trim(line).size && line.data[0] != ' ' && line.data[0] != '\t')
            return (struct bytes){code.data, (size_t)(line.data - code.data)};
    return code;
}

static void add_solution(struct buffer *out, const struct benchmark_task *task,
                         struct completion completion)
{
    bool is_whole = completion.form == COMPLETION_WHOLE,
         is_cut = !is_whole && bytes_start_with(bytes_of(task->id), "Python/");
    if (!is_whole)
        buffer_add_bytes(out, completion.prompt.data ? completion.prompt : task->prompt);
    buffer_add_bytes(out, is_cut ? indented_start(completion.code) : completion.code);
}

const struct benchmark_format format_humaneval_x = {
    .name = "HumanEval-X",
    .fields = "task_id prompt declaration test",
    .cpu_us = 5 * SECOND_US,
    .languages =
        (const struct benchmark_language[]){
            {"Python", "python", "sample.py", "", PYTHON_PREAMBLE},
            {"CPP", "cpp", "sample.cpp", "-std=c++11 -O0", CPP_PREAMBLE},
            {"Java", "java", "Main.java", "", NULL},
            {"JavaScript", "javascript", "sample.js", "", NULL},
            {0}},
    .layout = RESULTS_OF_HUMANEVAL_X,
    .language_of = benchmark_prefix_of_id,
    .read_task = benchmark_read_usual_task,
    .add_solution = add_solution,
};

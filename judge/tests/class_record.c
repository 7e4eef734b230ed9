#include "judge/tests/class_record.h"

enum { CASES = 4, MOST_STUDENTS = 32 };

struct suite_result *class_record(void)
{
    struct suite_result *suite = arena_allocate(&test_arena, 1, sizeof *suite);
    *suite = (struct suite_result){
        .name = "Lab 3",
        .path = "lab.yaml",
        .is_class = true,
        .cpu_limit_us = SECOND_US,
        .memory_limit_bytes = MIB,
        .cases = arena_allocate(&test_arena, CASES, sizeof *suite->cases),
        .case_count = CASES,
        .candidates = arena_allocate(&test_arena, MOST_STUDENTS, sizeof *suite->candidates)};
    for (size_t i = 0; i < CASES; i++)
        suite->cases[i] =
            (struct case_info){.name = format("case %zu", i + 1), .is_judged = true, .points = 1};
    return suite;
}

struct candidate_result *class_add(struct suite_result *suite, const char *name, const char *id,
                                   const char *verdicts)
{
    static const struct explanation explanation = {.message = "expected 2, got 3"};
    static const enum verdict by_letter[128] = {
        ['A'] = VERDICT_AC, ['W'] = VERDICT_WA, ['T'] = VERDICT_TLE, ['J'] = VERDICT_JE};
    bool is_built = !same_text(verdicts, "C");
    struct candidate_result *student = &suite->candidates[suite->candidate_count++];
    *student = (struct candidate_result){
        .name = name,
        .path = name,
        .student_id = id,
        .build = is_built ? VERDICT_AC : VERDICT_CE,
        .build_message = is_built ? "" : "main.c:1: error: no",
        .cases = arena_allocate(&test_arena, CASES, sizeof *student->cases)};
    for (size_t i = 0; is_built && i < CASES; i++) {
        enum verdict verdict = by_letter[(unsigned char)verdicts[i]];
        student->cases[i] =
            (struct case_result){.verdict = verdict,
                                 .has_run = verdict != VERDICT_SKIP,
                                 .explanation = verdict_is_failure(verdict) ? &explanation : NULL};
    }
    return student;
}

const char *class_rendered(struct suite_result *suite, void (*write)(const struct report *report))
{
    FILE *out = must_have(fopen("rendered", "w"));
    write(&(struct report){.out = out,
                           .results = &(struct results){.suites = &suite, .suite_count = 1}});
    fclose(out);
    return read_file("rendered");
}

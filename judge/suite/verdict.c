#include "judge/suite/verdict.h"

#include <strings.h>

#include "judge/suite/rules.h"

static const struct {
    const char *code;
    const char *words;
} verdicts[VERDICT_COUNT] = {
    [VERDICT_SKIP] = {"SKIP", "not judged"},
    [VERDICT_AC] = {"AC", "accepted"},
    [VERDICT_WA] = {"WA", "wrong answer"},
    [VERDICT_TLE] = {"TLE", "time limit exceeded"},
    [VERDICT_MLE] = {"MLE", "memory limit exceeded"},
    [VERDICT_OLE] = {"OLE", "output limit exceeded"},
    [VERDICT_RE] = {"RE", "run-time error"},
    [VERDICT_RF] = {"RF", "restricted function"},
    [VERDICT_CE] = {"CE", "compile error"},
    [VERDICT_JE] = {"JE", "the grader failed"},
};

const char *verdict_code(enum verdict verdict)
{
    return verdicts[verdict].code;
}

const char *verdict_words(enum verdict verdict)
{
    return verdicts[verdict].words;
}

bool verdict_from_code(const char *code, enum verdict *verdict)
{
    for (*verdict = 0; *verdict < VERDICT_COUNT; ++*verdict)
        if (same_text(verdicts[*verdict].code, code))
            return true;
    return false;
}

const struct verdict_folder verdict_folders[] = {
    {"accepted", VERDICT_AC, OUTCOME_AC, OUTCOME_AC, OUTCOME_AC},
    {"wrong_answer", VERDICT_WA, OUTCOME_WA, OUTCOME_AC | OUTCOME_WA, OUTCOME_AC | OUTCOME_WA},
    {"time_limit_exceeded", VERDICT_TLE, OUTCOME_TLE, OUTCOME_AC | OUTCOME_TLE,
     OUTCOME_ANY & ~OUTCOME_RTE},
    {"run_time_error", VERDICT_RE, OUTCOME_RTE, OUTCOME_AC | OUTCOME_RTE, OUTCOME_ANY},
    {"rejected", VERDICT_SKIP, OUTCOME_ANY & ~OUTCOME_AC, OUTCOME_ANY, OUTCOME_ANY},
    {"brute_force", VERDICT_SKIP, OUTCOME_TLE | OUTCOME_RTE, OUTCOME_ANY & ~OUTCOME_WA,
     OUTCOME_ANY & ~OUTCOME_WA},
    {"memory_limit_exceeded", .verdict = VERDICT_MLE},
    {"output_limit_exceeded", .verdict = VERDICT_OLE},
    {"runtime_error", .verdict = VERDICT_RE},
    {"restricted_function", .verdict = VERDICT_RF},
    {"compile_error", .verdict = VERDICT_CE},
    {"compilation_error", .verdict = VERDICT_CE},
    {0},
};

enum verdict verdict_of_folder(const char *name)
{
    for (const struct verdict_folder *folder = verdict_folders; folder->name; folder++)
        if (strcasecmp(name, folder->name) == 0 ||
            strcasecmp(name, verdict_code(folder->verdict)) == 0)
            return folder->verdict;
    return VERDICT_SKIP;
}

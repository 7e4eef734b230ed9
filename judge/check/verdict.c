#include "judge/check/verdict.h"

#include <strings.h>

#include "harness/base/basics.h"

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

bool verdict_from_folder(const char *folder, enum verdict *verdict)
{
    static const char *const folders[VERDICT_COUNT][2] = {
        [VERDICT_AC] = {"accepted"},
        [VERDICT_WA] = {"wrong_answer"},
        [VERDICT_TLE] = {"time_limit_exceeded"},
        [VERDICT_MLE] = {"memory_limit_exceeded"},
        [VERDICT_OLE] = {"output_limit_exceeded"},
        [VERDICT_RE] = {"run_time_error", "runtime_error"},
        [VERDICT_RF] = {"restricted_function"},
        [VERDICT_CE] = {"compile_error", "compilation_error"},
    };
    for (*verdict = VERDICT_AC; *verdict <= VERDICT_CE; ++*verdict) {
        const char *const *names = folders[*verdict];
        if (strcasecmp(folder, names[0]) == 0 || (names[1] && strcasecmp(folder, names[1]) == 0) ||
            strcasecmp(folder, verdicts[*verdict].code) == 0)
            return true;
    }
    return false;
}

/* The ten verdicts. */
#pragma once

#include <stdbool.h>

enum verdict {
    VERDICT_SKIP, /* first, so that a zeroed result is one that did not run */
    VERDICT_AC,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_RF,
    VERDICT_CE,
    VERDICT_JE,
    VERDICT_COUNT,
};

const char *verdict_code(enum verdict verdict);
const char *verdict_words(enum verdict verdict);
bool verdict_from_code(const char *code, enum verdict *verdict);

/* The verdict that a folder of known solutions stands for, such as wrong_answer or wa. */
bool verdict_from_folder(const char *folder, enum verdict *verdict);

static inline bool verdict_is_failure(enum verdict verdict)
{
    return verdict != VERDICT_AC && verdict != VERDICT_SKIP;
}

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

/* A folder of known solutions. Only those of the package format have its three sets of outcomes. */
struct verdict_folder {
    const char *name;
    enum verdict verdict; /* SKIP if it stands for no single one */
    unsigned required, permitted, legacy_permitted;
};

/* Ends with one that has no name. */
extern const struct verdict_folder verdict_folders[];

/* By a name such as wrong_answer or wa, in any letter case; SKIP if it names none. */
enum verdict verdict_of_folder(const char *name);

static inline bool verdict_is_failure(enum verdict verdict)
{
    return verdict != VERDICT_AC && verdict != VERDICT_SKIP;
}

/* A case that was not run, or that met a fault of the grader, says nothing of the candidate. */
static inline bool verdict_is_known(enum verdict verdict)
{
    return verdict != VERDICT_SKIP && verdict != VERDICT_JE;
}

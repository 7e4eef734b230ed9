/* A program that comes with a suite: a checker, an interactor, a validator or a jury's solution. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/error.h"

/* How a checker or an interactor is called, and what its exit status means. */
enum convention { CONVENTION_TESTLIB, CONVENTION_ICPC, CONVENTION_CMS };

static const char *const convention_keys[] = {
    [CONVENTION_TESTLIB] = "testlib", [CONVENTION_ICPC] = "icpc", [CONVENTION_CMS] = "cms"};

struct program {
    const char *path;
    struct named_files files;
    const char *entry;               /* one of the files; NULL to leave that to the build */
    const struct language *language; /* NULL if it is none of ours */
    const char *foreign_language;    /* its name, then; NULL if no file is a source at all */
    bool is_mixed;    /* it has sources in other languages too, so the build chooses */
    bool has_scripts; /* "build" or "run" */
    enum convention convention;
    bool scores_as_legacy; /* by the older package format, whose rules for score.txt are looser */
    bool has_stated_convention; /* and not a guessed one */
    bool gives_percentages;     /* its own source has testlib's way to say "partially correct" */
    struct words arguments;     /* after the convention's own */
    struct words sought_words;  /* that a package's rules look for in what it says */
    double full_score;          /* what it gives a perfect answer; 0 for the case's points */
};

struct programs {
    struct program *items;
    size_t count;
};

void programs_add(struct arena *arena, struct programs *programs, const struct program *program);

/* `names` are the files below the folder `path`, or NULL if `path` is the one file. */
bool program_read(struct arena *arena, const char *path, const struct words *names,
                  struct program *program, struct error *error);

/* The same for files that are no program, and so keep their bytes and names. */
bool program_read_data(struct arena *arena, const char *folder, const struct words *names,
                       struct named_files *files, struct error *error);

/* Adds the headers and modules in `folder` that its files name, and those that they name. */
void program_add_mentioned(struct arena *arena, struct program *program, const char *folder);

/* Problem packages name a language by a code, such as python3. */
const char *program_code_of(const struct language *language);
/* The code of the same language with a library beside it, such as python3numpy; or NULL. */
const char *program_variant_of(const struct language *language);
/* By either code; NULL if it is none of ours. */
const struct language *program_language_coded(const char *code);
void program_set_language(struct arena *arena, struct program *program, const char *code);

/* Sets what its source shows of how it reports. The convention is ICPC's if it has that one's exit
 * statuses and does not use testlib. A wrong guess ends as JE. */
void program_guess_convention(struct program *program);

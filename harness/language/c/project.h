/* A C or C++ submission on the stage, with what has come of each of its files. */
#pragma once

#include "harness/language/c/compiler.h"
#include "harness/language/c/object.h"

/* A translation unit. It is compiled when it is first wanted, and then kept. */
struct c_unit {
    const struct source *source;
    const char *path;
    struct bytes text;
    struct c_outline outline; /* of its text alone */
    const char *sequel;   /* tests that follow its text, and take the place of its main; or NULL */
    const char *language; /* for -x, if it is a C file among C++; otherwise NULL */

    enum { C_UNIT_UNTRIED, C_UNIT_BUILT, C_UNIT_BROKEN } state;
    struct c_object object;
    struct c_object literal; /* see uses.h; or empty */
    const char *messages;
    bool lacks_header;
    bool holds_own_code; /* it is given, but has some of the submission's from a header */
    enum c_fit *fits;    /* these two for each function */
    const char **refusals;
    const struct c_outline *preprocessed; /* or NULL */
    bool has_unfit_stub;                  /* it was built without its stub, which did not compile */
};

struct c_project {
    struct compilation *compilation;
    struct c_compiler *compiler;
    struct c_unit *units; /* the compilation's sources in their order, and then others */
    size_t unit_count;
    struct words archives; /* given ones, by their staged paths */
    struct words flags;    /* for every unit */
    struct words failed_remedies;
    struct words header_tags;    /* the structs that its headers seem to define */
    const char *spare_with_code; /* see test_stage.h */
    bool has_code_in_headers;    /* of its own, which is then compiled as part of the tests */
    uint64_t stage_mark;
    bool has_staged_prelude;
    unsigned cut_offs;
    const char *cut_off_message;
};

/* Made on the first call for a compilation. */
struct c_project *c_project_of(struct compilation *compilation);

/* Whether one of the user's flags starts like this. */
bool c_project_has_flag(const struct c_project *project, const char *start);

/* Adds to what is staged, which always has the submission's files. */
bool c_project_stage(struct c_project *project, const char *name, struct bytes content);

/* False if nothing came of it. Only a fault is an error. */
bool c_project_run(struct c_project *project, const struct words *command, struct product *product);

/* Stages a file under the name by which Windows would have found it. False if there is none. */
bool c_project_add_alias(struct c_project *project, const char *missing);

/* A failure is the submission's only if the compiler works. */
enum attempt c_project_conclude(struct c_project *project, enum attempt attempt);

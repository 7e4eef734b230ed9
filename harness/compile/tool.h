/* Running a compiler, or one of its helpers, in a sandbox. */
#pragma once

#include "harness/compile/artifact.h"
#include "harness/sandbox/sandbox.h"
#include "judge/suite/limits.h"

/* A tool is told to write these, in its working folder. */
#define TOOL_PRODUCT "product"
#define TOOL_DEPENDENCIES "dependencies"

enum tool_result {
    TOOL_FAULT,    /* of the machine; the error says which */
    TOOL_FINISHED, /* the artifact says whether it built anything */
    TOOL_CUT_OFF,  /* at a limit, which another run might stay within; the messages say which */
};

/* Runs it over what is staged. The product is its file, or else its standard output. */
enum tool_result tool_run(struct sandbox *sandbox, const struct words *command,
                          const struct limits *limits, struct artifact *artifact,
                          struct error *error);

/* Messages call staged files by their own names, and the entry by `lone_path` if there is one. */
void tool_name_files(struct buffer *messages, const char *entry, const char *lone_path);

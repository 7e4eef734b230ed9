/* Running a compiler, or one of its helpers, in a sandbox. */
#pragma once

#include "harness/compile/product.h"
#include "harness/sandbox/sandbox.h"

/* Generated files all start like this, which is how messages about them are told apart. */
#define GENERATED_PREFIX "rookjudge-"

struct tool_limits {
    uint64_t cpu_us;
    uint64_t memory_bytes;
};

/* For work that no submission is to blame for. */
#define TOOL_OWN_LIMITS (&(const struct tool_limits){60 * SECOND_US, GIB})

/* A tool is told to write these, in its working folder. */
#define TOOL_PRODUCT "product"
#define TOOL_DEPENDENCIES "dependencies"
#define TOOL_OUTPUT_FLAGS "-MD -MF " TOOL_DEPENDENCIES " -o " TOOL_PRODUCT

enum tool_result {
    TOOL_FAULT,    /* of the machine; the error says which */
    TOOL_FINISHED, /* the product says whether it built anything */
    TOOL_CUT_OFF,  /* at a limit, which another run might stay within; the messages say which */
};

/* Runs it over what is staged. The product is its file, or else its standard output. */
enum tool_result tool_run(struct sandbox *sandbox, const struct words *command,
                          const struct tool_limits *limits, struct product *product,
                          struct error *error);

/* The same by a tool that stays for the next call, and takes `request` as a turn's input. */
enum tool_result tool_ask(struct sandbox *sandbox, const struct words *command,
                          const struct words *request, const struct tool_limits *limits,
                          struct product *product, struct error *error);

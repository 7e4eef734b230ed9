/* Why something could not be done. A candidate's fault is never an error: it is a result.
 * The reporting functions return false, so that `return error_input(...)` reads well. */
#pragma once

#include "harness/base/buffer.h"

enum error_kind {
    ERROR_NONE,
    ERROR_INPUT,   /* the command line or a file that the user gave is wrong */
    ERROR_MACHINE, /* the grader or the machine failed */
};

struct error {
    enum error_kind kind;
    size_t cause_start; /* after the file:line:column that the text starts with; or 0 */
    size_t count;       /* each report adds its own lines */
    struct buffer text;
};

bool error_input(struct error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_machine(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* These add ": " and the words for errno. */
bool error_input_errno(struct error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_machine_errno(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* A position in a text file. Both count from 1; columns count characters. */
struct place {
    uint32_t line;
    uint32_t column;
};

/* Where `text` ends, if it starts at `place`. */
struct place place_after(struct place place, struct bytes text);

/* Bad input, shown as "path:line:column: cause" over that line of `text` and a caret. */
bool error_at(struct error *error, const char *path, struct bytes text, struct place place,
              const char *cause);

/* Adds the reports of `from` to `error`, and empties it. Returns false. */
bool error_move(struct error *error, struct error *from);

const char *error_text(const struct error *error);
void error_free(struct error *error);

#define SCOPED_ERROR(name) SCOPED(error_free) struct error name = {0}

/* Standard error: errors, warnings and progress. Whatever they quote is made visible first. */
#pragma once

#include "harness/base/error.h"

void console_error(const struct error *error);
void console_warn(const char *format, ...) PRINTF_LIKE(1);
void console_note(const char *format, ...) PRINTF_LIKE(1);

/* A bar, on a terminal only, and only once the work has taken a moment. */
void console_progress(size_t done, size_t total);
void console_clear_progress(void);

/* A terminal that can show it, and a user who has not set NO_COLOR. */
bool console_has_colour(int fd);

/* 0 if it is not a terminal. */
size_t console_width(int fd);

/* Between these, warnings wait if a report is going to a terminal, where it would scroll them away.
 */
void console_hold(void);
void console_release(void);

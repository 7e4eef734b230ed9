/* Building a candidate so that the driver can watch its heap. */
#pragma once

#include "harness/language/c/selection.h"

/* For every unit: they give each allocation a call of its own, and that call a line. */
const char *c_redirect_compile_flags(bool is_clang, long gcc_version);

/* In a copy of the unit's object, sends its calls of malloc and the like to the driver. This and
 * the next two do nothing unless the heap is to be watched. */
void c_redirect_unit(const struct c_selection *selection, const struct c_unit *unit,
                     bool is_for_executable, struct buffer *copy);

/* The same for the given archives, by flags of the link. */
void c_redirect_archives(const struct c_selection *selection, struct words *command);

/* Adds what is needed to tell whose an allocation was. Leaves a note if none can be seen. */
void c_redirect_finish(const struct c_selection *selection, struct artifact *artifact);

/* For a link that is not ours: the watcher's object, and the flags that send calls to it. Those for
 * C++'s new and delete are apart, as a sanitizer would object to them. */
void c_redirect_prepare_watcher(struct bytes watcher, struct buffer *copy);
const char *c_redirect_link_flags(struct arena *arena, bool for_cpp);

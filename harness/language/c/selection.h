/* Which object files go into a program. Folders hold old copies and students' own tests, so the
 * choice is made by symbols, as a linker takes members from a library. */
#pragma once

#include "harness/language/c/project.h"

struct c_selection {
    struct c_project *project;
    struct c_unit **units; /* in the order for the linker */
    size_t count;
    size_t needed_count; /* the rest are there only because a plain build would have them */
    struct map defined;  /* 1 for a strong symbol */
    struct map needed;
    struct words needs;
    const struct c_unit *broken; /* one that it cannot do without; or NULL */
};

/* Unless its source is there already. */
void c_selection_take(struct c_selection *selection, struct c_unit *unit);

/* Adds the given files, and what all these need. At first, a file with a main of its own or that is
 * aside is not even compiled, and any other is added unless it clashes: it may have a constructor,
 * or a symbol that outranks a weak one. As a last resort, any file is added, but only at need. */
void c_selection_complete(struct c_selection *selection, bool is_last_resort);

/* Whether the system's libraries have to supply it. */
bool c_selection_lacks(const struct c_selection *selection, const char *name);
void c_selection_free(struct c_selection *selection);

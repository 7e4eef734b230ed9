/* Whose a line of compiled code is, by the file that its debugging information names. */
#pragma once

#include "harness/base/arena.h"

/* A file of an artifact whose heap is watched. It holds the result of authorship_list. */
#define AUTHORSHIP_FILE "rookjudge-authorship"

/* The first `given_count` are the teacher's. */
struct bytes authorship_list(struct arena *arena, struct named_files files, size_t given_count);

/* Takes PATH:LINE as binutils print it, and gives NAME:LINE by the submission's own name for the
 * file. NULL if the code is the teacher's, the system's or ours; "" if its place is not known. */
const char *authorship_own_place(struct arena *arena, struct bytes list, struct bytes printed);

/* A submission's files together with the given ones, as a compiler is shown them. */
#pragma once

#include "harness/compile/recipe.h"

/* Sets the compilation's files and sources. A given file takes the place of any of the same name.
 */
void files_gather(struct compilation *compilation, struct named_files own);

/* In any of the spec's languages. */
bool files_is_source(const struct build_spec *spec, const char *name);

/* Whether it is a submission's copy of the teacher's tests, or of their framework. */
bool files_is_replaced(const struct build_spec *spec, const char *name);

/* Those that the program itself may open: whatever is neither a source nor a header. */
struct named_files files_of_data(struct arena *arena, const struct build_spec *spec,
                                 struct named_files own, struct named_files included);

/* Whether a file of that name could not lie in one folder with these. A name that ends in a slash
 * is a folder's. */
bool files_cover(struct named_files files, const char *name);

/* A file's own name as far as that is harmless, since includes and messages use it. */
const char *staged_name(struct arena *arena, const char *name);

/* The one rule for the file that a submission starts from, and so for its language. */
#pragma once

#include "harness/compile/recipe.h"

bool entry_is_called_main(const char *path);

/* The file called __main__ or main among those in this language; or NULL. */
const char *entry_called_main(struct named_files files, const struct language *language);

bool kit_has_main(struct bytes source);

/* NULL if there is no source. */
const struct source *entry_choose(const struct compilation *compilation, const char *named,
                                  struct buffer *notes);

/* What tells one suite from another wherever it lies: contents count, and paths do not. */
#pragma once

#include "harness/base/digest.h"
#include "judge/suite/suite.h"

/* Reads each case's files. */
struct digest suite_fingerprint(const struct suite *suite);

void fingerprint_add_files(struct hasher *hasher, struct named_files files);
void fingerprint_add_words(struct hasher *hasher, const struct words *words);

/* `path` may be NULL. */
void fingerprint_add_file(struct hasher *hasher, const char *path);

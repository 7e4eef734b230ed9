/* For tests of problems that are folders of files. */
#pragma once

#include "harness/base/text.h"
#include "judge/tests/support.h"

#define SUM "int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n"
#define PRINTS(text) "int main(void) { puts(\"" text "\"); }\n"

/* Does what its input says: a for the answer "ok", w for a wrong one, r to crash, t to spin. */
#define OBEYS(position)                                                                      \
    "int main(void) { char s[99]; scanf(\"%98s\", s); char c = s[" #position "];\n"          \
    "  if (c == 'r') abort(); for (volatile int spins = c == 't'; spins;); puts(c == 'a' ? " \
    "\"ok\" : \"no\"); }\n"

/* Paths and contents by turns, and then NULL. */
void write_files(const char *path, ...) __attribute__((sentinel));

/* Of a candidate's cases, such as "AC WA". A NULL name means the first candidate. */
const char *verdicts_of(struct run run, const char *name);
double score_of(struct run run, const char *name);

/* JSON results as text, less what differs from one run to the next. */
const char *without_timings(struct run run);

/* As a zip that holds the folder itself, with links kept as links. */
void pack_folder(const char *folder, const char *zip);

/* The most memory that any one process of a line of sh had. */
uint64_t peak_kib_of(const char *line);

#define DOUBLING_SUITE DOUBLING DOUBLING_CASES
#define ADDING_SUITE "cases: [{input: \"1 2\\n\", expected: \"3\\n\"}]\n"
#define ADD "int add(int a, int b) { return a + b; }\n"
#define DOUBLES_BY_ADDING "int add(int, int);\nint twice(int n) { return add(n, n); }\n"
#define PRINTS_ADD \
    "int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }\n"

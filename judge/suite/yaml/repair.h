/* YAML as people type it: repairs for slips that have only one sensible reading. Every line keeps
 * its number. The first two add nothing where they have nothing to repair. */
#pragma once

#include "harness/base/buffer.h"

/* Slips that YAML would silently read as something else: a browser's no-break spaces in the
 * indentation, and a tree's [1,#,2] taken for the start of a comment. */
void yaml_repair_characters(struct buffer *out, struct bytes text);

/* Text that YAML would drop as a comment: a board such as #.# without its |, and "Case #1". */
void yaml_repair_false_comments(struct buffer *out, struct bytes text);

/* The first line where a comment cuts short what looks like an answer, as in "Scenario #1: 7"; or
 * 0. */
size_t yaml_find_lost_number(struct bytes text);

/* For JSON that does not parse as YAML: tabs around it, and a colon on a later line than its key.
 */
void yaml_repair_json(struct buffer *out, struct bytes text);

/* For a file that does not parse: tabs as indentation, a block whose first line is indented too
 * far, a prototype that ends in "{", and a Markdown fence around it all. */
void yaml_repair_layout(struct buffer *out, struct bytes text);

/* Advice to add to libyaml's words about a line, or "". */
const char *yaml_hint(const char *problem, struct bytes line);

/* YAML as people type it: repairs for slips that have only one sensible reading. Every line keeps
 * its number. */
#pragma once

#include "harness/base/buffer.h"

/* Slips that YAML would silently read as something else: a browser's no-break spaces in the
 * indentation, and a tree's [1,#,2] taken for the start of a comment. */
void yaml_mend_characters(struct buffer *text);

/* Supplies the | before a board whose rows YAML would misread without it, such as #.# or *.. */
void yaml_mend_mazes(struct buffer *text);

/* For a file that does not parse: tabs as indentation, a block whose first line is indented too
 * far, and a prototype that ends in "{". */
void yaml_mend_layout(struct buffer *out, struct bytes text);

/* Advice to add to libyaml's words about a line, or "". */
const char *yaml_hint(const char *problem, struct bytes line);

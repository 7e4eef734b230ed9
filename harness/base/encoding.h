/* Text files as editors save them, turned into one form. */
#pragma once

#include "harness/base/error.h"

/* UTF-16 or UTF-32; or, with units of one byte, neither. */
struct wide_form {
    size_t unit_size;
    bool big_endian;
};

struct wide_form encoding_form_of(struct bytes text);

/* Returns the size of the first character of text that is in UTF-16 or UTF-32, and not empty. */
size_t encoding_decode_wide(struct bytes text, struct wide_form form, uint32_t *code);
void encoding_add(struct buffer *out, uint32_t code, struct wide_form form);

/* Rewrites `text` without a byte order mark and with \n for CRLF and CR. UTF-16 and UTF-32, marked
 * or not, become UTF-8. Other bytes stay as they are. */
void encoding_normalise(struct buffer *text);

/* Adds `saved` with the UTF-8 text `inserted` put in at a place, in the file's own encoding and
 * with its own line ends. A column past the end of the line means that end. */
void encoding_insert(struct buffer *out, struct bytes saved, struct place place,
                     struct bytes inserted);

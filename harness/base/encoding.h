/* Text as editors and other systems save it, turned into UTF-8. Encodings go by iconv's names. */
#pragma once

#include "harness/base/error.h"

#define ENCODING_MARK "\xef\xbb\xbf"  /* U+FEFF, the byte order mark */
#define ENCODING_STRAY "\xef\xbf\xbd" /* U+FFFD, the replacement character */

/* Sets the encoding of what is not Unicode, as --encoding does. Like the locale, it holds for the
 * whole process. False unless iconv knows it and it extends ASCII. */
bool encoding_choose(const char *name);

/* What was chosen, or NULL. */
const char *encoding_chosen(void);

/* UTF-16 or UTF-32 with its byte order, if the text starts with that mark or with two ASCII
 * characters in that form; or NULL. */
const char *encoding_wide(struct bytes text);

/* The Unicode encoding that a whole text is in; or else the chosen one; or else Windows-1252. */
const char *encoding_of(struct bytes text);

/* Adds `text` as UTF-8, with U+FFFD for what is not valid. False if there was any such. */
bool encoding_decode(struct buffer *out, struct bytes text, const char *encoding);

/* How many bytes of `text` encoding_decode turns into its first `decoded_size` bytes of UTF-8. */
size_t encoding_span(struct bytes text, const char *encoding, size_t decoded_size);

/* Adds the UTF-8 `text` in `encoding`, which has to be able to hold it. */
void encoding_encode(struct buffer *out, struct bytes text, const char *encoding);

/* Rewrites `text` with \n for CRLF. A lone CR becomes `lone_return`. */
void encoding_mend_line_ends(struct buffer *text, char lone_return);

/* For sources and suites: rewrites `text` without a byte order mark and with \n for CRLF and CR.
 * UTF-16 and UTF-32, marked or not, become UTF-8. Other bytes stay as they are. */
void encoding_normalise(struct buffer *text);

/* Adds `saved` with the UTF-8 text `inserted` put in at a place, in the file's own encoding and
 * with its own line ends. A column past the end of the line means that end. */
void encoding_insert(struct buffer *out, struct bytes saved, struct place place,
                     struct bytes inserted);

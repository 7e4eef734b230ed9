#include "harness/archive/spelling.h"

#include <ctype.h>

#include "harness/base/encoding.h"
#include "harness/base/text.h"

enum { SHOWN_CHARACTERS = 100 };

/* In Big5, Shift JIS and GBK, a character may end in the byte of a backslash, and to split there
 * would merge students. So after a byte that is not ASCII, a backslash separates only as in
 * José\main.c: before a letter or at the end, in a path that has no slash. */
static bool separates(const char *backslash, const char *raw)
{
    return backslash == raw || !(backslash[-1] & 0x80) ||
           (!strchr(raw, '/') && (!backslash[1] || isalpha((unsigned char)backslash[1])));
}

/* For a name in an unknown encoding. CP437 maps every byte, so different names stay different. */
static void add_unknown(struct buffer *out, struct bytes name, const char *raw)
{
    SCOPED_BUFFER(split);
    SCOPED_BUFFER(decoded);
    for (const char *at = name.data; at < name.data + name.size; at++)
        buffer_add(&split, *at == '\\' && separates(at, raw) ? "/" : at, 1);
    if (encoding_decode(&decoded, buffer_bytes(&split), "CP437"))
        buffer_add_bytes(out, buffer_bytes(&decoded));
    else /* the system lacks that code page */
        text_add_visible(out, buffer_bytes(&split), TEXT_ONE_LINE);
}

/* Adds a part of `raw` that has no slash, with a slash for each backslash. False if its encoding
 * is not known. */
static bool add_decoded(struct buffer *out, struct bytes name, const char *raw)
{
    SCOPED_BUFFER(decoded);
    SCOPED_BUFFER(backslash); /* which Shift JIS reads as a yen sign */
    const char *encoding = encoding_chosen();
    if (text_is_utf8(name)) {
        buffer_add_replacing(out, name, "\\", "/");
    } else if (encoding && encoding_decode(&decoded, name, encoding) &&
               encoding_decode(&backslash, bytes_of("\\"), encoding)) {
        buffer_add_replacing(out, buffer_bytes(&decoded), buffer_text(&backslash), "/");
    } else {
        add_unknown(out, name, raw);
        return false;
    }
    return true;
}

static void add_tidied(struct buffer *out, const char *path)
{
    if (*path == '/')
        buffer_add_char(out, '/');
    for (size_t names = 0; *path; path += *path != '\0') {
        struct bytes name = {path, strcspn(path, "/")};
        path += name.size;
        if (!name.size || bytes_are(name, "."))
            continue;
        if (names++)
            buffer_add_char(out, '/');
        text_add_normalised(out, name, TEXT_COMPOSED);
    }
}

struct spelling spelling_of(struct arena *arena, const char *raw)
{
    SCOPED_BUFFER(decoded);
    SCOPED_BUFFER(tidy);
    bool is_known = true;
    /* Name by name, since a student's folder and the files in it come from different systems. */
    for (const char *rest = raw; *rest;) {
        struct bytes name = {rest, strcspn(rest, "/")};
        is_known &= add_decoded(&decoded, name, raw);
        rest += name.size;
        if (*rest)
            buffer_add_char(&decoded, *rest++);
    }
    add_tidied(&tidy, buffer_text(&decoded));
    return (struct spelling){.path = arena_text(arena, buffer_bytes(&tidy)),
                             .is_folder = text_ends_with(buffer_text(&decoded), "/"),
                             .may_be_garbled = !is_known};
}

const char *spelling_shown(struct arena *arena, const char *path)
{
    SCOPED_BUFFER(shown);
    text_add_clipped(&shown, bytes_of(path), TEXT_ONE_LINE, SHOWN_CHARACTERS);
    return arena_text(arena, buffer_bytes(&shown));
}

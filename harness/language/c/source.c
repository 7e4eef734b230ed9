#include "harness/language/c/source.h"

#include "harness/base/text.h"
#include "harness/value/c_tokens.h"

static bool is_invisible(uint32_t code)
{
    return (code >= 0x200b && code <= 0x200f) || code == 0x2060 || code == 0xfeff || code == 0xad ||
           code == 0x1a; /* DOS's end of file */
}

static bool is_odd_space(uint32_t code)
{
    return text_is_odd_space(code) || code == 0x2028 || code == 0x2029; /* these two end lines */
}

/* In Shift JIS, GBK and Big5 a character can end in the byte of a backslash. At the end of a
 * comment's line, that would swallow the next line of code. */
static size_t size_before_false_backslash(struct bytes comment)
{
    struct bytes line = {0};
    if (!bytes_start_with(comment, "//") || !text_next_line(&comment, &line))
        return 0;
    line = text_trim_end(line);
    bool is_false = line.size > 3 && line.data[line.size - 1] == '\\' &&
                    (line.data[line.size - 2] & 0x80) && !text_is_utf8(line);
    return is_false ? line.size - 1 : 0;
}

void c_source_clean(struct buffer *out, struct bytes source)
{
    while (source.size) {
        size_t kept = size_before_false_backslash(source), size = kept + 1;
        if (kept == 0)
            size = kept = larger(c_comment_size(source), c_literal_size(source));
        if (size == 0) {
            uint32_t code = 0;
            size = larger(text_decode(source, &code), 1); /* a lone 0xa0 is Latin-1's */
            kept = is_invisible(code) || is_odd_space(code) ? 0 : size;
            if (is_odd_space(code))
                buffer_add_text(out, " ");
        }
        buffer_add(out, source.data, kept);
        source = bytes_after(source, size);
    }
}

bool c_source_includes(struct bytes source, const char *file_name)
{
    SCOPED_ARENA(arena);
    return bytes_contain(source, arena_printf(&arena, "\"%s\"", file_name)) ||
           bytes_contain(source, arena_printf(&arena, "<%s>", file_name));
}

bool c_source_starts_with(struct bytes source, const char *line)
{
    for (source = text_trim(source);
         bytes_start_with(source, "//") || bytes_start_with(source, "/*");) {
        const char *closer = source.data[1] == '/' ? "\n" : "*/",
                   *end = memmem(source.data + 2, source.size - 2, closer, strlen(closer));
        if (!end || memchr(source.data, '\\', (size_t)(end - source.data)))
            return false;
        source = text_trim(bytes_after(source, (size_t)(end - source.data) + strlen(closer)));
    }
    for (struct bytes rest = bytes_of(line), word; text_next_word(&rest, &word);) {
        if (source.size < word.size || memcmp(source.data, word.data, word.size) != 0)
            return false;
        source = text_trim(bytes_after(source, word.size));
    }
    return true;
}

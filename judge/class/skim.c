#include "judge/class/skim.h"

#include <ctype.h>

#include "harness/base/text.h"

static bool take(struct bytes *line, const char *word)
{
    *line = text_trim(*line);
    if (!bytes_start_with(*line, word))
        return false;
    *line = bytes_after(*line, strlen(word));
    return true;
}

bool skim_next_include(struct bytes *rest, struct bytes *path)
{
    for (struct bytes line; text_next_line(rest, &line);) {
        take(&line, "\xef\xbb\xbf");
        if (!take(&line, "#") || !take(&line, "include") || !take(&line, "\""))
            continue;
        const char *end = memchr(line.data, '"', line.size);
        if (!end)
            continue;
        *path = (struct bytes){line.data, (size_t)(end - line.data)};
        return true;
    }
    return false;
}

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

static size_t size_through(struct bytes text, const char *closing)
{
    const char *found = memmem(text.data + 1, text.size - 1, closing, strlen(closing));
    return found ? (size_t)(found - text.data) + strlen(closing) : text.size;
}

/* A comment, a directive and a literal are each one token. */
static size_t token_size(struct bytes text)
{
    char first = text.data[0];
    size_t size = 1;
    if (bytes_start_with(text, "/*"))
        return size_through(text, "*/");
    if (first == '#' || bytes_start_with(text, "//"))
        return size_through(text, "\n");
    if (first == '"' || first == '\'') {
        while (size < text.size && text.data[size] != first)
            size += text.data[size] == '\\' ? 2 : 1;
        return smaller(size + 1, text.size);
    }
    while (is_in_word(first) && size < text.size && is_in_word(text.data[size]))
        size++;
    return size;
}

bool skim_next_function(struct bytes *rest, struct bytes *name)
{
    size_t depth = 0;
    bool is_static = false, is_body = false;
    char last = ';';
    while (rest->size) {
        struct bytes token = {rest->data, token_size(*rest)};
        *rest = bytes_after(*rest, token.size);
        char first = token.data[0];
        if (text_is_space(first) || first == '/' || first == '#')
            continue;
        if (first == '(' || first == '{') {
            if (depth++ == 0)
                is_body = first == '{' && last == ')';
        } else if (depth && (first == ')' || first == '}')) {
            if (--depth == 0 && is_body && !is_static)
                return true;
        } else if (!depth && is_in_word(first)) {
            *name = token;
            is_static |= bytes_are(token, "static");
        }
        is_static &= depth || (first != ';' && first != '}');
        last = first;
    }
    return false;
}

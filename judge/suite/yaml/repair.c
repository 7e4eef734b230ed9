#include "judge/suite/yaml/repair.h"

#include <ctype.h>

#include "harness/base/text.h"

#define NO_BREAK_SPACE "\xc2\xa0"

enum { NOT_IN_A_BLOCK = -1 };

static size_t span_of(struct bytes line, const char *bytes)
{
    size_t size = 0;
    while (size < line.size && line.data[size] && strchr(bytes, line.data[size]))
        size++;
    return size;
}

/* For a line that opens a block scalar: the column of its key, and where its | or > is. */
static long block_owner(struct bytes line, size_t *indicator)
{
    const char *comment = line.size ? memmem(line.data, line.size, " #", 2) : NULL;
    line = text_trim_end(
        (struct bytes){line.data, comment ? (size_t)(comment - line.data) : line.size});
    size_t end = line.size;
    while (end && strchr("+-123456789", line.data[end - 1]))
        end--;
    if (end < 2 || !strchr("|>", line.data[end - 1]) || !text_is_space(line.data[end - 2]) ||
        text_trim(line).data[0] == '#')
        return NOT_IN_A_BLOCK;
    *indicator = end - 1;
    size_t key = span_of(line, " -");
    return (long)(key == *indicator ? span_of(line, " ") : key);
}

/* Follows the file line by line; true for those that are a block's text. */
static bool is_block_text(long *owner, struct bytes line)
{
    size_t indicator = 0;
    if (*owner != NOT_IN_A_BLOCK && (!text_trim(line).size || (long)span_of(line, " ") > *owner))
        return true;
    *owner = block_owner(line, &indicator);
    return false;
}

static void add_with_plain_indent(struct buffer *out, struct bytes line)
{
    for (;;) {
        size_t size = bytes_start_with(line, NO_BREAK_SPACE) ? 2 : bytes_start_with(line, " ");
        if (size == 0)
            break;
        buffer_add_char(out, ' ');
        line = bytes_after(line, size);
    }
    buffer_add_bytes(out, line);
}

/* The # of [1,#,2] or [1, #, 2]. */
static bool is_level_end(struct bytes line, size_t at)
{
    struct bytes rest = bytes_after(line, at);
    if (!bytes_start_with(rest, "#,") && !bytes_start_with(rest, "#]"))
        return false;
    struct bytes before = text_trim_end((struct bytes){line.data, at});
    return before.size >= 2 && before.data[before.size - 1] == ',' &&
           isdigit((unsigned char)before.data[before.size - 2]);
}

/* Outside quotes and comments only. */
static void add_structure_line(struct buffer *out, struct bytes line)
{
    char quote = 0;
    for (size_t i = 0; i < line.size; i++) {
        struct bytes rest = bytes_after(line, i);
        if (!quote && bytes_start_with(rest, NO_BREAK_SPACE)) {
            buffer_add_char(out, ' ');
            i++;
        } else if (!quote && is_level_end(line, i)) {
            buffer_add_char(out, '~');
        } else if (quote == '"' && rest.data[0] == '\\' && rest.size > 1) {
            buffer_add(out, rest.data, 2);
            i++;
        } else {
            if (quote ? rest.data[0] == quote : rest.data[0] == '"' || rest.data[0] == '\'')
                quote = (char)(quote ? '\0' : rest.data[0]);
            buffer_add_char(out, rest.data[0]);
        }
    }
}

void yaml_repair_characters(struct buffer *out, struct bytes text)
{
    struct bytes rest = text, line;
    if (!bytes_contain(rest, NO_BREAK_SPACE) && !bytes_contain(rest, "#,") &&
        !bytes_contain(rest, "#]"))
        return;
    SCOPED_BUFFER(indented);
    for (long owner = NOT_IN_A_BLOCK; text_next_line(&rest, &line);) {
        buffer_truncate(&indented, 0);
        add_with_plain_indent(&indented, line);
        if (is_block_text(&owner, buffer_bytes(&indented))) {
            buffer_add_bytes(out, buffer_bytes(&indented));
        } else {
            size_t start = out->size, indicator = 0;
            add_structure_line(out, buffer_bytes(&indented));
            owner = block_owner(bytes_after(buffer_bytes(out), start), &indicator);
        }
        buffer_add_char(out, '\n');
    }
    if (text.data[text.size - 1] != '\n')
        buffer_truncate(out, out->size - 1);
}

/* The number of squares, if this can be a board's row; else 0. */
static size_t squares_in(struct bytes row)
{
    size_t squares = 0, words = 0;
    if (strchr("[{\"'", row.data[0]) || bytes_start_with(row, "- ") || bytes_contain(row, ": ") ||
        row.data[row.size - 1] == ':')
        return 0;
    for (struct bytes word; text_next_word(&row, &word); words++)
        squares += word.size;
    return words == 1 || words == squares ? squares : 0;
}

/* Rows of one length, of which YAML would take some for a comment, an alias or the like. */
static bool starts_maze(struct bytes rest, size_t key_column)
{
    size_t rows = 0, width = 0;
    bool has_sign = false;
    for (struct bytes line; text_next_line(&rest, &line);) {
        struct bytes row = text_trim(line);
        if (row.size && span_of(line, " ") <= key_column)
            break;
        if (!row.size)
            continue;
        size_t squares = squares_in(row);
        if (!squares || (rows++ && squares != width))
            return false;
        width = squares;
        has_sign |= strchr("#*&!@%|>?,`", row.data[0]) || bytes_contain(row, " #");
    }
    return rows >= 2 && has_sign;
}

/* What follows "key:", with any comment; empty if the line has no key. */
static struct bytes value_of(struct bytes line)
{
    size_t key_end = span_of(line, " -");
    while (key_end < line.size &&
           (isalnum((unsigned char)line.data[key_end]) || line.data[key_end] == '_'))
        key_end++;
    struct bytes rest = bytes_after(line, key_end);
    return bytes_start_with(rest, ": ") ? text_trim(bytes_after(rest, 1)) : bytes_of("");
}

static size_t size_before_hash(struct bytes value, size_t from)
{
    const char *hash = memmem(value.data + from, value.size - from, " #", 2);
    return hash ? (size_t)(hash - value.data) : value.size;
}

/* The word before the " #1" or " #1:" at this offset of a plain value; empty if there is none. */
static struct bytes numbered_word(struct bytes value, size_t hash)
{
    if (hash == value.size || !isalpha((unsigned char)value.data[0]))
        return bytes_of("");
    struct bytes after = bytes_after(value, hash + 2);
    const char *space = memrchr(value.data, ' ', hash);
    size_t digits = span_of(after, "0123456789"),
           start = space ? (size_t)(space - value.data) + 1 : 0;
    return digits &&
                   (digits == after.size || after.data[digits] == ':' || after.data[digits] == ' ')
               ? (struct bytes){value.data + start, hash - start}
               : bytes_of("");
}

/* The value of "key: Case #1: 7" or "key: #..#"; empty if the line has no such value. */
static struct bytes text_with_hash(struct bytes line)
{
    struct bytes value = value_of(line), none = {0};
    if (bytes_start_with(value, "#"))
        return value.size > 1 && span_of(value, "#.*") == value.size ? value : none;
    size_t hash = size_before_hash(value, 0);
    struct bytes word = numbered_word(value, hash);
    /* Further on, "case" is more likely a word of a name. */
    if (!text_is_one_of(word, "case") || (word.data != value.data && word.data[0] != 'C'))
        return none;
    return text_trim_end((struct bytes){value.data, size_before_hash(value, hash + 1)});
}

void yaml_repair_false_comments(struct buffer *out, struct bytes text)
{
    struct bytes rest = text, line;
    const char *copied = rest.data;
    for (long owner = NOT_IN_A_BLOCK; text_next_line(&rest, &line);) {
        if (is_block_text(&owner, line) || !(line = text_trim_end(line)).size)
            continue;
        const char *end = line.data + line.size;
        struct bytes value = text_with_hash(line);
        if (value.size) {
            buffer_add(out, copied, (size_t)(value.data - copied));
            buffer_add_char(out, '\'');
            buffer_add_replacing(out, value, "'", "''");
            buffer_add_char(out, '\'');
            copied = value.data + value.size;
        } else if (end[-1] == ':' && !bytes_contain(line, "#") &&
                   starts_maze(rest, span_of(line, " -"))) {
            buffer_add(out, copied, (size_t)(end - copied));
            buffer_add_text(out, " |");
            copied = end;
            owner = (long)span_of(line, " -");
        }
    }
    if (out->size)
        buffer_add(out, copied, (size_t)(text.data + text.size - copied));
}

size_t yaml_find_lost_number(struct bytes text)
{
    struct bytes line;
    size_t number = 1;
    if (!bytes_contain(text, " #"))
        return 0;
    for (long owner = NOT_IN_A_BLOCK; text_next_line(&text, &line); number++) {
        struct bytes value = is_block_text(&owner, line) ? bytes_of("") : value_of(line);
        if (text_is_one_of(numbered_word(value, size_before_hash(value, 0)),
                           "test scenario set dataset game instance problem query puzzle round"))
            return number;
    }
    return 0;
}

void yaml_repair_json(struct buffer *out, struct bytes text)
{
    buffer_add_bytes(out, text);
    if (!bytes_start_with(text_trim(text), "{"))
        return;
    bool is_quoted = false;
    for (size_t at = 0, after_token = 0; at < out->size; at++) {
        char byte = out->data[at];
        if (is_quoted && byte == '\\')
            at++;
        else if (byte == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted && byte == '\t')
            out->data[at] = ' ';
        if (!is_quoted && byte == ':' && after_token < at) {
            memmove(out->data + after_token + 1, out->data + after_token, at - after_token);
            out->data[after_token] = ':';
        }
        after_token = text_is_space(byte) ? after_token : at + 1;
    }
}

/* A file that indents with tabs alone means one level by each. Levels here are two columns, which
 * is what lines the keys of a case up under its "- ". */
static void add_without_tabs(struct buffer *out, struct bytes text)
{
    for (struct bytes line; text_next_line(&text, &line);) {
        size_t tabs = span_of(line, "\t");
        buffer_repeat(out, "  ", tabs);
        line = bytes_after(line, tabs);
        if (bytes_start_with(line, "-\t")) {
            buffer_add_text(out, "- ");
            line = bytes_after(line, 2);
        }
        buffer_add_bytes(out, line);
        buffer_add_char(out, '\n');
    }
}

static size_t least_indent(struct bytes rest, long owner)
{
    size_t least = SIZE_MAX;
    for (struct bytes line; text_next_line(&rest, &line);) {
        if (!text_trim(line).size || text_trim(line).data[0] == '#')
            continue;
        if ((long)span_of(line, " ") <= owner)
            break;
        least = smaller(least, span_of(line, " "));
    }
    return least;
}

/* The value of "function: def f(a: int):", whose colons YAML takes for its own; else empty. */
static struct bytes python_signature(struct bytes line)
{
    struct bytes value = value_of(line);
    return bytes_start_with(line, "function:") && bytes_start_with(value, "def ") ? value
                                                                                  : bytes_of("");
}

/* Spelling out a block's indentation lets its first line be indented further than the others. */
static void add_line(struct buffer *out, struct bytes line, struct bytes rest, long owner)
{
    size_t indicator = 0;
    if (block_owner(line, &indicator) != NOT_IN_A_BLOCK) {
        size_t step = least_indent(rest, owner) - (size_t)owner;
        struct bytes after = bytes_after(line, indicator + 1);
        buffer_add(out, line.data, indicator + 1);
        if (step <= 9 && span_of(after, "+-") == span_of(after, "+-123456789"))
            buffer_add_char(out, (char)('0' + step));
        buffer_add_bytes(out, after);
    } else if (python_signature(line).size) {
        buffer_add(out, line.data, (size_t)(python_signature(line).data - line.data));
        buffer_add_char(out, '\'');
        buffer_add_replacing(out, python_signature(line), "'", "''");
        buffer_add_char(out, '\'');
    } else {
        buffer_add_bytes(out, line);
    }
}

void yaml_repair_layout(struct buffer *out, struct bytes text)
{
    SCOPED_BUFFER(spaced);
    add_without_tabs(&spaced, text);
    struct bytes rest = buffer_bytes(&spaced), line;
    for (long owner = NOT_IN_A_BLOCK; text_next_line(&rest, &line);) {
        if (is_block_text(&owner, line))
            buffer_add_bytes(out, line);
        else if (!bytes_are(text_trim_end(line), "}") && /* of a pasted template's empty body */
                 !bytes_start_with(line, "```"))
            add_line(out, line, rest, owner);
        buffer_add_char(out, '\n');
    }
}

const char *yaml_hint(const char *problem, struct bytes line)
{
    if (memchr(line.data, '\t', span_of(line, " \t")))
        return "; indent with spaces, not tabs";
    if (bytes_contain(line, "\xef\xbc\x9a"))
        return "; this line's colon is a full-width one, where YAML needs \": \"";
    if (strstr(problem, "mapping values are not allowed"))
        return "; check the indentation, and put text that holds \": \" in quotes";
    if (strstr(problem, "escape"))
        return "; in double quotes, write a backslash as \\\\";
    if (strstr(problem, "cannot start any token"))
        return "; put text that starts with this character in quotes";
    if (strstr(problem, "expected key") || strstr(problem, "expected '-'"))
        return "; check the indentation";
    return "";
}

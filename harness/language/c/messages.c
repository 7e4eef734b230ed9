#include "harness/language/c/messages.h"

#include "harness/base/text.h"
#include "harness/language/c/preamble.h"

enum { MOST_MESSAGE_BYTES = 64 * 1024, MOST_UNDEFINED = 20 };

struct bytes c_messages_undefined_symbol(struct bytes line)
{
    static const char *const leads[] = {"undefined reference to `", "undefined reference to '",
                                        "undefined symbol: "};
    for (size_t i = 0; i < COUNT_OF(leads); i++) {
        const char *lead = memmem(line.data, line.size, leads[i], strlen(leads[i]));
        if (!lead)
            continue;
        struct bytes name = bytes_after(line, (size_t)(lead - line.data) + strlen(leads[i]));
        if (bytes_start_with(name, RENAMED_PREFIX))
            name = bytes_after(name, strlen(RENAMED_PREFIX));
        name.size -= name.size && name.data[name.size - 1] == '\'';
        return name;
    }
    return (struct bytes){0};
}

/* Its first use inside a body, since a declaration usually comes before that. */
static const struct c_token *first_use(const struct c_unit *unit, struct bytes name)
{
    const struct c_token *found = NULL;
    long depth = 0;
    for (const struct c_token *token = unit->outline.tokens.items; token->kind != C_END; token++) {
        depth += c_token_is(token, "{") - c_token_is(token, "}");
        if (bytes_equal(token->text, name))
            found = token;
        if (found == token && depth > 0)
            break;
    }
    return found;
}

static void add_undefined(struct buffer *out, struct bytes name, struct c_unit *const *units,
                          size_t count)
{
    const char *parameters = memchr(name.data, '(', name.size);
    struct bytes word = {name.data, parameters ? (size_t)(parameters - name.data) : name.size};
    size_t user = 0;
    while (user < count && !first_use(units[user], word))
        user++;
    const struct c_token *use = user < count ? first_use(units[user], word) : NULL;
    buffer_add_text(out, units[use ? user : 0]->path);
    if (use)
        buffer_printf(out, ":%u:%u", use->place.line, use->place.column);
    buffer_printf(out, ": error: undefined reference to '%.*s': it is used but never defined\n",
                  (int)name.size, name.data);
}

static bool is_noise(struct bytes line)
{
    static const char *const phrases[] = {
        "ld returned 1 exit status",
        "linker command failed",
        ": in function `",
        "more undefined references",
        "final link failed: bad value",
        "isn't defined",
        " generated.",
        "can not be used when making a shared",
        "In file included from",
        "compilation terminated.",
        ">>> referenced by",
    };
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (!bytes_start_with(line, " ") && bytes_contain(line, phrases[i]))
            return true;
    return bytes_start_with(text_trim(line), "from ") && bytes_start_with(line, "        ");
}

/* The lines that follow a message quote the source, and share its fate. */
static bool starts_message(struct bytes line)
{
    return !bytes_start_with(line, " ") &&
           (bytes_contain(line, ": error: ") || bytes_contain(line, ": warning: ") ||
            bytes_contain(line, ": note: ") || bytes_start_with(line, STAGE_FROM_WORK));
}

/* Names the first full-width or typographic punctuation in the code. */
static void add_lookalike(struct buffer *out, const struct c_outline *outline, const char *file)
{
    enum { FULL_WIDTH_OFFSET = 0xfee0 };
    for (const struct c_token *token = outline->tokens.items; token->kind != C_END; token++) {
        struct place place = token->place;
        uint32_t code = 0;
        struct bytes rest = token->kind == C_LITERAL ? bytes_of("") : token->text;
        for (size_t size; (size = text_decode(rest, &code));
             rest = bytes_after(rest, size), place.column++) {
            uint32_t meant = code > 0xff00 && code < 0xff5f     ? code - FULL_WIDTH_OFFSET
                             : code == 0x2018 || code == 0x2019 ? '\''
                             : code == 0x201c || code == 0x201d ? '"'
                             : code == 0x2013 || code == 0x2212 ? '-'
                                                                : 0;
            if (meant) {
                buffer_printf(out, "%s:%u:%u: error: %.*s (U+%04X) only looks like %c\n", file,
                              place.line, place.column, (int)size, rest.data, code, (char)meant);
                return;
            }
        }
    }
}

/* Compilers point at the end of the file, where the brace that is left open says more. */
static void add_open_brace(struct buffer *out, const struct c_outline *outline, const char *file)
{
    const struct c_tokens *tokens = &outline->tokens;
    const struct c_token *outermost = NULL;
    long depth = 0;
    for (const struct c_token *token = tokens->items; token->kind != C_END; token++) {
        if (c_token_is(token, "{") && depth++ == 0)
            outermost = token;
        depth -= depth > 0 && c_token_is(token, "}");
    }
    if (depth)
        buffer_printf(out, "%s:%u:%u: error: the file ends before this brace is closed\n", file,
                      outermost->place.line, outermost->place.column);
}

/* Empty unless this is the linker's line about one. */
static struct bytes repeated_symbol(struct bytes line)
{
    static const char lead[] = "multiple definition of `";
    const char *found = memmem(line.data, line.size, lead, strlen(lead));
    struct bytes rest =
        found ? bytes_after(line, (size_t)(found - line.data) + strlen(lead)) : bytes_of("");
    const char *end = memchr(rest.data, '\'', rest.size);
    return (struct bytes){rest.data, end ? (size_t)(end - rest.data) : 0};
}

void c_messages_tidy(struct buffer *out, struct bytes messages, struct c_unit *const *units,
                     size_t count)
{
    SCOPED_MAP(undefined);
    bool is_about_generated = false;
    for (struct bytes line; text_next_line(&messages, &line) && out->size < MOST_MESSAGE_BYTES;) {
        struct bytes name = c_messages_undefined_symbol(line);
        if (starts_message(line))
            is_about_generated = bytes_start_with(line, STAGE_FROM_WORK GENERATED_PREFIX) ||
                                 bytes_start_with(line, GENERATED_PREFIX);
        if (name.size && !bytes_start_with(line, " ")) {
            if (!map_get(&undefined, name, NULL) && undefined.count < MOST_UNDEFINED)
                add_undefined(out, name, units, count);
            map_set(&undefined, name, 0);
        } else if (!bytes_start_with(line, " ") && (name = repeated_symbol(line)).size) {
            buffer_printf(out,
                          "error: '%.*s' is defined in more than one file; in a header, declare it "
                          "extern or static\n",
                          (int)name.size, name.data);
        } else if (!is_about_generated && !is_noise(line)) {
            buffer_add_replacing(out, text_prefix(line, 1000), RENAMED_PREFIX, "");
            buffer_add_char(out, '\n');
        }
    }
}

const char *c_messages_of_unit(struct arena *arena, struct bytes messages,
                               const struct c_unit *unit, bool was_refused)
{
    SCOPED_BUFFER(tidy);
    if (was_refused)
        add_lookalike(&tidy, &unit->outline, unit->path);
    c_messages_tidy(&tidy, messages, (struct c_unit *const[]){(struct c_unit *)unit}, 1);
    if (was_refused &&
        (bytes_contain(messages, "end of input") || bytes_contain(messages, "expected '}'")))
        add_open_brace(&tidy, &unit->outline, unit->path);
    return arena_text(arena, buffer_bytes(&tidy));
}

const char *c_messages_missing_file(struct arena *arena, struct bytes messages)
{
    const char *lead = strstr(messages.data, "fatal error: ");
    const char *name = lead ? lead + strlen("fatal error: ") : "";
    name += name[0] == '\'';
    struct bytes file = {name, strcspn(name, ":'\n")}, rest = bytes_of(name + file.size);
    return bytes_start_with(rest, ": No such file") || bytes_start_with(rest, "' file not found")
               ? arena_text(arena, file)
               : "";
}

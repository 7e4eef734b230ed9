#include "judge/suite/statement/statement.h"

#include <ctype.h>
#include <strings.h>

#include "harness/base/text.h"
#include "judge/suite/statement/html.h"

#define NO_BREAK_SPACE "\xc2\xa0"
#define ZERO_WIDTH_SPACE "\xe2\x80\x8b"
#define INPUT_WORDS "input 输入 輸入"
#define OUTPUT_WORDS "output 输出 輸出"
#define PAGE_TAGS \
    "b blockquote br code dd div em font h1 h2 h3 h4 h5 h6 i li p pre span strong sub sup td u"

enum { MOST_NESTING = 16, LONGEST_TITLE = 80, MOST_EXAMPLES = 1000, LONGEST_SEARCH = 4096 };
enum label { LABEL_NONE, LABEL_INPUT, LABEL_OUTPUT, LABEL_OTHER };

struct scanner {
    struct arena *arena;
    const char *at; /* in text that ends in a NUL */
};

static bool accept(struct scanner *scanner, const char *text)
{
    bool found = strncasecmp(scanner->at, text, strlen(text)) == 0;
    scanner->at += found ? strlen(text) : 0;
    return found;
}

/* `choices` are separated by spaces. */
static bool accept_any(struct scanner *scanner, const char *choices)
{
    struct bytes rest = bytes_of(choices), choice;
    while (text_next_word(&rest, &choice)) {
        if (strncasecmp(scanner->at, choice.data, choice.size) == 0) {
            scanner->at += choice.size;
            return true;
        }
    }
    return false;
}

static bool accept_tag(struct scanner *scanner)
{
    const char *at = scanner->at;
    size_t size = at[0] == '<' && (at[1] == '/' || at[1] == '!' || isalpha((unsigned char)at[1]))
                      ? strcspn(at, ">\n")
                      : 0;
    scanner->at += size && at[size] == '>' ? size + 1 : 0;
    return scanner->at != at;
}

static bool accept_space(struct scanner *scanner)
{
    uint32_t code = 0;
    size_t size = text_decode((struct bytes){scanner->at, strnlen(scanner->at, 4)}, &code);
    bool is_space = size && (code == ' ' || code == '\t' || text_is_odd_space(code));
    scanner->at += is_space ? size : 0;
    return is_space || accept(scanner, ZERO_WIDTH_SPACE);
}

/* Spaces and markup, within one line. */
static void skip_markup(struct scanner *scanner)
{
    for (;;) {
        if (accept(scanner, "```")) {
            size_t language = strspn(scanner->at, "abcdefghijklmnopqrstuvwxyz");
            scanner->at += scanner->at[language] == '\n' ? language : 0;
        } else if (!accept_space(scanner) && !accept_tag(scanner) &&
                   !accept_any(scanner, "* ` > \\ __")) {
            return;
        }
    }
}

static void skip_gap(struct scanner *scanner)
{
    do
        skip_markup(scanner);
    while (accept(scanner, "\n"));
}

/* A label ends in a colon, or has a line to itself. */
static enum label accept_label(struct scanner *scanner, bool starts_line)
{
    struct scanner trial = *scanner;
    enum label label = accept_any(&trial, INPUT_WORDS)    ? LABEL_INPUT
                       : accept_any(&trial, OUTPUT_WORDS) ? LABEL_OUTPUT
                       : accept_any(&trial, "explanation constraints note 解释 解釋 提示 说明")
                           ? LABEL_OTHER
                           : LABEL_NONE;
    if (label == LABEL_NONE)
        return LABEL_NONE;
    skip_markup(&trial);
    if (!accept_any(&trial, ": ：") && !(starts_line && *trial.at == '\n'))
        return LABEL_NONE;
    *scanner = trial;
    return label;
}

static bool read_string(struct scanner *scanner, struct buffer *out)
{
    const char *closers = accept(scanner, "\"")  ? "\""
                          : accept(scanner, "'") ? "'"
                          : accept(scanner, "“") ? "” \""
                                                 : NULL;
    if (!closers)
        return false;
    buffer_add_char(out, '"');
    while (!accept_any(scanner, closers)) {
        /* A web page keeps a run of spaces, or breaks a long string, with these. */
        if (accept(scanner, ZERO_WIDTH_SPACE))
            continue;
        if (accept(scanner, NO_BREAK_SPACE)) {
            buffer_add_char(out, ' ');
            continue;
        }
        char byte = *scanner->at;
        if (!byte || byte == '\n')
            return false;
        bool is_escape = byte == '\\' && scanner->at[1] && strchr("\"\\/bfnrtu", scanner->at[1]);
        if (is_escape || byte == '"' || byte == '\\')
            buffer_add_char(out, '\\');
        scanner->at += is_escape;
        buffer_add_char(out, *scanner->at++);
    }
    buffer_add_char(out, '"');
    return true;
}

static size_t word_size(const char *text)
{
    size_t size = 0;
    while (isalnum((unsigned char)text[size]) || (text[size] && strchr("_+-.#", text[size])))
        size++;
    return size - (size > 1 && text[size - 1] == '.'); /* the end of a sentence */
}

static bool read_value(struct scanner *scanner, struct buffer *out, unsigned depth);

static bool read_list(struct scanner *scanner, struct buffer *out, unsigned depth)
{
    buffer_add_char(out, '[');
    for (bool is_first = true;;) {
        do
            skip_gap(scanner);
        while (accept_any(scanner, ", ，"));
        if (accept_any(scanner, "] 】"))
            break;
        if (word_size(scanner->at) == 1 && accept(scanner, "_"))
            continue; /* past the first k items, where anything may stand */
        if (!is_first)
            buffer_add_text(out, ", ");
        is_first = false;
        if (!read_value(scanner, out, depth + 1))
            return false;
    }
    buffer_add_char(out, ']');
    return true;
}

static bool accept_arrow(struct scanner *scanner)
{
    struct scanner trial = *scanner;
    skip_markup(&trial);
    if (!accept_any(&trial, "-> →"))
        return false;
    skip_markup(&trial);
    *scanner = trial;
    return true;
}

/* A linked list as older statements print it: 1->2->NULL. */
static bool read_chain(struct scanner *scanner, struct buffer *out)
{
    struct scanner trial = *scanner;
    SCOPED_BUFFER(items);
    bool is_bracketed = accept(&trial, "("), has_arrow = false;
    while (!has_arrow || !accept(&trial, "null")) {
        size_t sign = *trial.at == '-', digits = strspn(trial.at + sign, "0123456789");
        if (digits == 0)
            return false;
        buffer_printf(&items, "%s%.*s", has_arrow ? ", " : "", (int)(sign + digits), trial.at);
        trial.at += sign + digits;
        if (!accept_arrow(&trial))
            break;
        has_arrow = true;
    }
    if (!has_arrow || (is_bracketed && !accept(&trial, ")")))
        return false;
    buffer_printf(out, "[%s]", items.data);
    *scanner = trial;
    return true;
}

/* Taking only the 2 of "2^31 - 1" would silently make a wrong case. */
static bool continues_as_formula(const char *text)
{
    const char *sign = text + strspn(text, " ");
    if (*sign == '^' || strncmp(sign, "<sup>", strlen("<sup>")) == 0)
        return true;
    if (isdigit((unsigned char)text[strspn(text, "*`")])) /* 2**31, or Markdown's 1**2** */
        return true;
    return *sign && strchr("*/+-", *sign) &&
           isdigit((unsigned char)sign[1 + strspn(sign + 1, " ")]);
}

static bool read_value(struct scanner *scanner, struct buffer *out, unsigned depth)
{
    if (accept_any(scanner, "[ 【"))
        return depth < MOST_NESTING && read_list(scanner, out, depth);
    if (read_chain(scanner, out))
        return true;
    if (accept(scanner, "−"))
        buffer_add_text(out, "-");
    struct bytes word = {scanner->at, word_size(scanner->at)};
    if (word.size == 0)
        return read_string(scanner, out);
    scanner->at += word.size;
    if (continues_as_formula(scanner->at))
        return false;
    buffer_add_bytes(out, bytes_are(word, "#") ? bytes_of("null") : word);
    /* Outside a list, any other word is the prose that follows the example. */
    return depth || isdigit((unsigned char)word.data[word.size - 1]) ||
           (word.size <= 5 && strcasestr("true false null", arena_text(scanner->arena, word)) &&
            word.size >= 4);
}

static const char *accept_name(struct scanner *scanner)
{
    struct scanner trial = *scanner;
    struct bytes name = {trial.at, word_size(trial.at)};
    while (name.size && strncmp(name.data + name.size, "\\_", 2) == 0) /* as Markdown escapes it */
        name.size += 1 + word_size(name.data + name.size + 1);
    trial.at += name.size;
    skip_markup(&trial);
    if (!name.size || !accept_any(&trial, "= ＝"))
        return NULL;
    skip_gap(&trial);
    *scanner = trial;
    SCOPED_BUFFER(plain);
    buffer_add_replacing(&plain, name, "\\", "");
    return arena_text(scanner->arena, buffer_bytes(&plain));
}

/* A value that starts a line without a name has to be a list or a string, or follow a comma: a
 * number there is more likely the start of a sentence. */
static void read_values(struct scanner *scanner, struct stated_values *values)
{
    for (bool is_due = true; values->count < STATEMENT_MOST_VALUES;) {
        struct scanner trial = *scanner;
        SCOPED_BUFFER(yaml);
        skip_gap(&trial);
        const char *name = accept_name(&trial);
        if ((!is_due && !name && !strchr("[\"", *trial.at)) || !read_value(&trial, &yaml, 0))
            return;
        values->items[values->count++] =
            (struct stated_value){name, arena_text(scanner->arena, buffer_bytes(&yaml))};
        skip_markup(&trial);
        is_due = accept_any(&trial, ", ， ; +");
        *scanner = trial;
    }
}

/* A first line that is a heading, or that starts with the problem's number. */
static const char *read_title(struct scanner scanner)
{
    const char *end_of_front_matter =
        accept(&scanner, "---\n") ? strstr(scanner.at, "\n---\n") : NULL;
    if (end_of_front_matter)
        scanner.at = end_of_front_matter + strlen("\n---\n");
    skip_gap(&scanner);
    bool is_heading = *scanner.at == '#';
    scanner.at += strspn(scanner.at, "# [");
    if (accept_label(&scanner, true) || accept_any(&scanner, "example description 示例 题目"))
        return NULL;
    size_t digits = strspn(scanner.at, "0123456789");
    bool is_numbered = digits && scanner.at[digits] == '.';
    struct bytes title = text_trim((struct bytes){scanner.at, strcspn(scanner.at, "]<*\n")});
    return (is_heading || is_numbered) && title.size && text_length(title) <= LONGEST_TITLE
               ? arena_text(scanner.arena, title)
               : NULL;
}

static void read_labelled(struct scanner *scanner, enum label label, struct place place,
                          struct statement *statement)
{
    struct example *last =
        statement->example_count ? &statement->examples[statement->example_count - 1] : NULL;
    if (label == LABEL_INPUT || !last || last->output.place.line) {
        statement->examples =
            arena_grow(scanner->arena, statement->examples, statement->example_count, sizeof *last);
        last = &statement->examples[statement->example_count++];
        *last = (struct example){0};
    }
    struct stated_values *values = label == LABEL_INPUT ? &last->input : &last->output;
    values->place = place;
    struct scanner again = *scanner; /* as in "Output: Output: 3" */
    skip_markup(&again);
    if (accept_label(&again, false) == label)
        *scanner = again;
    read_values(scanner, values);
}

/* Whether a tag that pages use, opening or closing, starts at `text`. */
static bool is_page_tag(const char *text)
{
    const char *name = text + 1 + (text[0] == '<' && text[1] == '/');
    size_t size = 0;
    while (text[0] == '<' && isalnum((unsigned char)name[size]))
        size++;
    return size && name[size] && strchr("> /\n", name[size]) &&
           text_is_one_of((struct bytes){name, size}, PAGE_TAGS);
}

static bool starts_markup(const char *text)
{
    return is_page_tag(text) || accept_any(&(struct scanner){.at = text}, "</ &quot; &nbsp; &#");
}

/* Within quotes or backticks, "<b>" and "&amp;" are data. Markdown has only <u> for underlining. */
static bool has_markup(struct bytes line)
{
    bool is_markdown = bytes_start_with(line, "**") && !bytes_contain(line, "`");
    for (struct scanner scanner = {.at = line.data};
         scanner.at < line.data + smaller(line.size, LONGEST_SEARCH);) {
        struct scanner string = scanner;
        SCOPED_BUFFER(text);
        const char *tick = *scanner.at == '`' ? strpbrk(scanner.at + 1, "`\n") : NULL;
        if (starts_markup(scanner.at))
            return true;
        if (!read_string(&string, &text))
            scanner.at = tick ? tick + 1 : scanner.at + 1;
        else if (is_markdown && strstr(text.data, "<u>"))
            return true;
        else
            scanner = string;
    }
    return false;
}

/* In HTML, an entity or a tag over several lines may stand between a label and its colon. */
static bool starts_example(const char *text)
{
    struct scanner word = {.at = text}, label = word;
    return accept_any(&word, INPUT_WORDS " " OUTPUT_WORDS) &&
           (*word.at == '<' || *word.at == '&' || accept_label(&label, true));
}

/* In a line of prose, only a label at its start counts. */
static bool has_example(struct bytes line, bool is_html)
{
    if (!is_html)
        return starts_example(line.data + strspn(line.data, "*_`>#- "));
    for (size_t i = 0; i < line.size; i++)
        if (starts_example(line.data + i))
            return true;
    return false;
}

/* Only the examples count: the prose around plain ones may well hold tags, or speak of them. */
static bool are_examples_html(const char *text)
{
    struct bytes rest = text_trim(bytes_of(text));
    bool is_page =
        text_matches_any(rest.data, "<![Dd][Oo]* <[Hh][Tt][Mm][Ll]* <[Bb][Oo][Dd][Yy]* <meta*");
    bool is_in_block = false, has_plain_example = false;
    for (struct bytes line; !is_page && text_next_line(&rest, &line);) {
        line = text_trim(line);
        if (has_example(line, is_in_block || bytes_start_with(line, "<"))) {
            is_page = is_in_block || has_markup(line);
            has_plain_example = true;
        }
        for (const char *at = line.data;
             line.size && *line.data == '<' && at < line.data + line.size; at++)
            if (is_page_tag(at) && strchr("pPdD", at[1 + (at[1] == '/')])) /* p, pre, div or dd */
                is_in_block = at[1] != '/';
        is_in_block &= !bytes_start_with(line, "```");
    }
    return is_page || (!has_plain_example && strstr(text, "</"));
}

static struct statement read_text(struct arena *arena, const char *text)
{
    struct scanner scanner = {arena, text};
    const char *counted = scanner.at;
    struct statement statement = {
        .title = read_title(scanner),
        .phrases = phrases_of(arena, text),
    };
    struct place place = {1, 1};
    for (bool starts_line = true; *scanner.at && statement.example_count < MOST_EXAMPLES;) {
        skip_markup(&scanner);
        place = place_after(place, (struct bytes){counted, (size_t)(scanner.at - counted)});
        counted = scanner.at;
        enum label label = accept_label(&scanner, starts_line);
        if (label == LABEL_INPUT || label == LABEL_OUTPUT) {
            read_labelled(&scanner, label, place, &statement);
        } else if (label == LABEL_NONE && *scanner.at) {
            starts_line = *scanner.at == '\n' || (starts_line && strchr("#-", *scanner.at));
            scanner.at +=
                isalpha((unsigned char)*scanner.at) ? larger(word_size(scanner.at), 1) : 1;
        }
    }
    return statement;
}

static void find_in_source(const struct shown_text *shown, struct place *place)
{
    if (place->line && place->line <= shown->line_count)
        place->line = shown->source_lines[place->line - 1];
}

bool statement_read(struct arena *arena, struct bytes text, struct statement *statement,
                    struct error *error)
{
    struct shown_text shown = {.text = arena_text(arena, text)};
    if (are_examples_html(shown.text) && !html_to_text(arena, shown.text, &shown, error))
        return false;
    *statement = read_text(arena, shown.text);
    for (size_t i = 0; i < statement->example_count; i++) {
        find_in_source(&shown, &statement->examples[i].input.place);
        find_in_source(&shown, &statement->examples[i].output.place);
    }
    return true;
}

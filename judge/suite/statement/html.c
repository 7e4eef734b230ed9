#include "judge/suite/statement/html.h"

#include <ctype.h>

#include "harness/base/text.h"
#include "judge/suite/libxml2.h"

#define BLOCKS \
    "address article blockquote br dd div dt h1 h2 h3 h4 h5 h6 hr li p pre section td th title tr"
#define UNSHOWN "script style template"

struct rendering {
    struct arena *arena;
    struct buffer text;
    struct shown_text *shown;
    uint32_t source_line;
};

static bool is_at_line_start(const struct rendering *rendering)
{
    return !rendering->text.size || rendering->text.data[rendering->text.size - 1] == '\n';
}

static void add_char(struct rendering *rendering, char byte)
{
    struct shown_text *shown = rendering->shown;
    if (is_at_line_start(rendering)) {
        shown->source_lines = arena_grow(rendering->arena, shown->source_lines, shown->line_count,
                                         sizeof *shown->source_lines);
        shown->source_lines[shown->line_count++] = rendering->source_line;
    }
    buffer_add_char(&rendering->text, byte);
}

static bool is_element(const xmlNode *node, const char *names)
{
    return node->type == XML_ELEMENT_NODE &&
           text_is_one_of(bytes_of((const char *)node->name), names);
}

static void pass_edge(struct rendering *rendering, const xmlNode *node)
{
    if (is_element(node, BLOCKS) && !is_at_line_start(rendering))
        add_char(rendering, '\n');
}

static void enter(struct rendering *rendering, const xmlNode *node)
{
    pass_edge(rendering, node);
    if (node->type == XML_ELEMENT_NODE)
        rendering->source_line = (uint32_t)larger(rendering->source_line, node->line);
    /* A superscript or a subscript must not run on from the digits before it. */
    if (is_element(node, "sup sub") && rendering->text.size &&
        isdigit((unsigned char)rendering->text.data[rendering->text.size - 1]))
        add_char(rendering, '^');
    for (const xmlChar *at = node->content; node->type == XML_TEXT_NODE && at && *at; at++) {
        add_char(rendering, (char)*at);
        rendering->source_line += *at == '\n';
    }
}

/* Without recursion, since tags that are never closed nest without limit. */
static void render(struct rendering *rendering, const xmlDoc *document)
{
    for (const xmlNode *node = document->children; node;) {
        enter(rendering, node);
        if (node->type == XML_ELEMENT_NODE && node->children && !is_element(node, UNSHOWN)) {
            node = node->children;
            continue;
        }
        pass_edge(rendering, node);
        while (!node->next && node->parent->type == XML_ELEMENT_NODE)
            pass_edge(rendering, node = node->parent);
        node = node->next;
    }
}

/* Any other "<", as in "a<b", is text to Markdown, but libxml2 would drop it. */
static bool starts_tag(const char *text)
{
    const char *end = text + 1;
    while (isalnum((unsigned char)*end) || *end == '-' || *end == ':')
        end++;
    return isalpha((unsigned char)text[1]) ? text_is_space(*end) || *end == '>' || *end == '/'
                                           : text[1] == '/' || text[1] == '!' || text[1] == '?';
}

bool html_to_text(struct arena *arena, const char *html, struct shown_text *shown,
                  struct error *error)
{
    struct libxml2 libxml2;
    if (!libxml2_load(&libxml2, "a statement in HTML needs libxml2", error))
        return false;
    SCOPED_BUFFER(source);
    for (const char *at = html; *at; at++)
        buffer_add_bytes(&source,
                         *at == '<' && !starts_tag(at) ? bytes_of("&lt;") : (struct bytes){at, 1});
    const int options = HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                        HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC | XML_PARSE_HUGE;
    xmlDoc *document =
        libxml2.read_html(buffer_text(&source), (int)source.size, NULL, "UTF-8", options);
    *shown = (struct shown_text){0};
    struct rendering rendering = {.arena = arena, .shown = shown, .source_line = 1};
    if (document)
        render(&rendering, document);
    libxml2.free(document);
    shown->text = arena_text(arena, buffer_bytes(&rendering.text));
    buffer_free(&rendering.text);
    return true;
}

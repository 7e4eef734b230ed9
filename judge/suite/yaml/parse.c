#include "judge/suite/yaml/parse.h"

#include <nettle/base64.h>

#include "harness/base/text.h"
#include "judge/suite/yaml/repair.h"

/* A node, and how large it would be with its aliases written out. */
struct weighed {
    struct node node;
    uint64_t weight;
};

static struct place place_of(yaml_mark_t mark)
{
    return (struct place){(uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static bool fail(struct parse *parse, const char *problem)
{
    parse->problem = problem;
    parse->problem_place = place_of(parse->event.start_mark);
    return false;
}

static bool advance(struct parse *parse)
{
    yaml_event_delete(&parse->event);
    return yaml_parser_parse(&parse->parser, &parse->event);
}

static bool read_alias(struct parse *parse, struct weighed *out)
{
    const char *name = (const char *)parse->event.data.alias.anchor;
    size_t index = 0;
    if (!map_get(&parse->anchor_index, bytes_of(name), &index))
        return fail(parse, arena_printf(parse->arena,
                                        "no anchor &%.40s is complete before this alias; if it is "
                                        "meant as text, put it in quotes",
                                        name));
    *out = parse->anchors[index];
    parse->aliased_bytes += out->weight;
    return parse->aliased_bytes <= YAML_MOST_ALIASED_BYTES ||
           fail(parse, "aliases expand to more than the limit of 256 MiB");
}

#define CORE_TAG "tag:yaml.org,2002:"

static bool decode_base64(struct buffer *out, struct bytes text)
{
    struct base64_decode_ctx context;
    size_t size = BASE64_DECODE_LENGTH(text.size);
    base64_decode_init(&context);
    if (!base64_decode_update(&context, &size, (uint8_t *)buffer_reserve(out, size), text.size,
                              text.data))
        return false;
    buffer_commit(out, size);
    return base64_decode_final(&context);
}

/* Other tags are not needed, since the type that is due says what a scalar means. */
static bool apply_tag(struct parse *parse, const char *tag, struct node *scalar)
{
    SCOPED_BUFFER(decoded);
    bool is_binary = same_text(tag, CORE_TAG "binary") || same_text(tag, "!binary");
    if (is_binary && !decode_base64(&decoded, node_text(scalar)))
        return fail(parse, "this is not base64, as !!binary says it is");
    if (is_binary) {
        scalar->text = arena_text(parse->arena, buffer_bytes(&decoded));
        scalar->count = (uint32_t)decoded.size;
    }
    if (is_binary || (same_text(tag, CORE_TAG "str") && scalar->style == STYLE_PLAIN))
        scalar->style = STYLE_QUOTED;
    else if (parse->warned && !bytes_start_with(bytes_of(tag), CORE_TAG))
        yaml_warn(parse->warned, scalar->place.line,
                  "the tag \"%.40s\" is dropped; if it is meant as text, put the value in quotes",
                  tag);
    return true;
}

static bool read_scalar(struct parse *parse, struct weighed *out)
{
    const yaml_event_t *event = &parse->event;
    yaml_scalar_style_t style = event->data.scalar.style;
    struct bytes text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    out->node.style = style == YAML_LITERAL_SCALAR_STYLE  ? STYLE_LITERAL
                      : style == YAML_FOLDED_SCALAR_STYLE ? STYLE_FOLDED
                      : style == YAML_PLAIN_SCALAR_STYLE  ? STYLE_PLAIN
                                                          : STYLE_QUOTED;
    size_t last_line = event->end_mark.line - (event->end_mark.column == 0 && text.size);
    if (!parse->fixed_place && last_line > event->start_mark.line)
        out->node.more_lines = (last_line - event->start_mark.line) & 0xfffffff;
    SCOPED_BUFFER(unmasked);
    if (parse->mask.first && memchr(text.data, '\xf4', text.size)) {
        if (!mask_remove(&parse->mask, &unmasked, text, style == YAML_DOUBLE_QUOTED_SCALAR_STYLE))
            return fail(parse,
                        "this has half of a surrogate pair such as \\ud83d\\ude00, which is no "
                        "character; !!binary can give any bytes");
        text = buffer_bytes(&unmasked);
    }
    out->node.text = arena_text(parse->arena, text);
    out->node.count = (uint32_t)text.size;
    out->weight += text.size;
    return !event->data.scalar.tag ||
           apply_tag(parse, (const char *)event->data.scalar.tag, &out->node);
}

static void push(struct buffer *nodes, const struct node *node)
{
    buffer_add(nodes, node, sizeof *node);
}

static bool is_merge_key(const struct node *key)
{
    return key->shape == NODE_SCALAR && key->style == STYLE_PLAIN && same_text(key->text, "<<");
}

/* Adds the entries of `from` whose keys are not yet taken. */
static void merge_entries(struct buffer *entries, struct map *taken, const struct node *from,
                          bool is_own)
{
    for (size_t i = 0; i < from->count; i += 2) {
        const struct node *key = &from->items[i];
        bool is_scalar = key->shape == NODE_SCALAR;
        if (is_merge_key(key) || (!is_own && is_scalar && map_get(taken, node_text(key), NULL)))
            continue;
        if (is_scalar)
            map_set(taken, node_text(key), 0);
        push(entries, key);
        push(entries, key + 1);
    }
}

static bool apply_merge_keys(struct parse *parse, struct node *mapping)
{
    SCOPED_BUFFER(entries);
    SCOPED_MAP(taken);
    bool has_merged = false;
    for (size_t i = 0; i < mapping->count; i += 2) {
        const struct node *key = &mapping->items[i], *value = key + 1;
        if (!is_merge_key(key))
            continue;
        if (!has_merged)
            merge_entries(&entries, &taken, mapping, true);
        has_merged = true;
        bool is_list = value->shape == NODE_LIST;
        for (size_t j = 0; j < (is_list ? value->count : 1); j++) {
            const struct node *source = is_list ? &value->items[j] : value;
            if (source->shape != NODE_MAPPING) {
                fail(parse, "<< merges mappings, as in \"<<: *defaults\"");
                parse->problem_place = key->place;
                return false;
            }
            merge_entries(&entries, &taken, source, false);
        }
    }
    if (has_merged) {
        mapping->count = (uint32_t)(entries.size / sizeof *mapping);
        mapping->items = arena_copy(parse->arena, entries.data, mapping->count, sizeof *mapping);
    }
    return true;
}

static bool read_node(struct parse *parse, struct weighed *out, unsigned depth);

static bool read_collection(struct parse *parse, struct weighed *out, unsigned depth)
{
    if (depth >= YAML_MOST_DEPTH)
        return fail(parse, "this is nested deeper than the limit of 64 levels");
    bool is_mapping = parse->event.type == YAML_MAPPING_START_EVENT;
    SCOPED_BUFFER(items);
    for (;;) {
        if (!advance(parse))
            return false;
        if (parse->event.type == (is_mapping ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT))
            break;
        struct weighed item;
        if (!read_node(parse, &item, depth + 1))
            return false;
        push(&items, &item.node);
        out->weight += item.weight;
    }
    out->node.shape = is_mapping ? NODE_MAPPING : NODE_LIST;
    out->node.count = (uint32_t)(items.size / sizeof out->node);
    out->node.items = arena_copy(parse->arena, items.data, out->node.count, sizeof out->node);
    return !is_mapping || apply_merge_keys(parse, &out->node);
}

/* Reads the node that starts at the current event. */
static bool read_node(struct parse *parse, struct weighed *out, unsigned depth)
{
    const yaml_event_t *event = &parse->event;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(parse, out);
    const yaml_char_t *label = event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                               : event->type == YAML_SEQUENCE_START_EVENT
                                   ? event->data.sequence_start.anchor
                                   : event->data.mapping_start.anchor;
    const char *anchor = label ? arena_text(parse->arena, bytes_of((const char *)label)) : NULL;
    *out = (struct weighed){.weight = 8};
    out->node.place = parse->fixed_place ? *parse->fixed_place : place_of(event->start_mark);
    if (event->type == YAML_SCALAR_EVENT ? !read_scalar(parse, out)
                                         : !read_collection(parse, out, depth))
        return false;
    if (anchor) {
        parse->anchors =
            arena_grow(parse->arena, parse->anchors, parse->anchor_count, sizeof *parse->anchors);
        map_set(&parse->anchor_index, bytes_of(anchor), parse->anchor_count);
        parse->anchors[parse->anchor_count++] = *out;
    }
    return true;
}

bool parse_read_stream(struct parse *parse, const struct node **root)
{
    *root = NULL;
    while (advance(parse) && parse->event.type != YAML_STREAM_END_EVENT) {
        yaml_event_type_t type = parse->event.type;
        if (type == YAML_STREAM_START_EVENT || type == YAML_DOCUMENT_START_EVENT ||
            type == YAML_DOCUMENT_END_EVENT ||
            (type == YAML_SCALAR_EVENT && parse->event.data.scalar.length == 0))
            continue;
        if (*root)
            return fail(parse, "a second document starts here; a file holds one suite");
        struct weighed top;
        if (!read_node(parse, &top, 0))
            return false;
        *root = arena_copy(parse->arena, &top.node, 1, sizeof top.node);
    }
    return parse->parser.error == YAML_NO_ERROR;
}

void parse_start(struct parse *parse, struct arena *arena, struct bytes text)
{
    *parse = (struct parse){.arena = arena};
    must_have(yaml_parser_initialize(&parse->parser) ? parse : NULL);
    text = parse->text = mask_apply(&parse->mask, text);
    yaml_parser_set_input_string(&parse->parser, (const yaml_char_t *)text.data, text.size);
    yaml_parser_set_encoding(&parse->parser, YAML_UTF8_ENCODING);
}

void parse_end(struct parse *parse)
{
    must_have(parse->parser.error == YAML_MEMORY_ERROR ? NULL : parse);
    yaml_event_delete(&parse->event);
    yaml_parser_delete(&parse->parser);
    map_free(&parse->anchor_index);
    buffer_free(&parse->mask.text);
}

bool parse_report_syntax(struct yaml_file *file, const struct parse *parse)
{
    const yaml_parser_t *parser = &parse->parser;
    if (parse->problem)
        return yaml_mistake(file, parse->problem_place, "%s", parse->problem);
    if (parser->error == YAML_READER_ERROR)
        return yaml_mistake(
            file,
            place_after((struct place){1, 1},
                        (struct bytes){parse->text.data,
                                       smaller(parse->text.size, parser->problem_offset)}),
            strstr(parser->problem, "control")
                ? "%s; write this one as an escape in double quotes"
                : "this is not Unicode text (%s); save the file as UTF-8",
            parser->problem);
    struct place place = place_of(parser->problem_mark), start = place_of(parser->context_mark);
    bool lacks_colon = parser->context && strstr(parser->context, "simple key");
    const char *hint =
        yaml_hint(parser->problem, yaml_line(file, (lacks_colon ? start : place).line));
    if (!parser->context || start.line == place.line)
        return yaml_mistake(file, place, "this is not valid YAML: %s%s", parser->problem, hint);
    /* An open quote or bracket, or a key without its colon, is only noticed further on. */
    if (lacks_colon || !yaml_line(file, place.line).size)
        return yaml_mistake(file, start, "this is not valid YAML: %s %s that starts here%s",
                            parser->problem, parser->context, hint);
    return yaml_mistake(file, place, "this is not valid YAML: %s %s that starts on line %u%s",
                        parser->problem, parser->context, start.line, hint);
}

#include "judge/suite/yaml/tree.h"

#include <errno.h>

#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/text.h"
#include "judge/suite/suite.h"
#include "judge/suite/yaml/parse.h"
#include "judge/suite/yaml/repair.h"

enum { MOST_WARNINGS = 10 };

static bool parses_after(struct yaml_file *file, void (*repair)(struct buffer *, struct bytes))
{
    SCOPED_BUFFER(repaired);
    repair(&repaired, buffer_bytes(&file->text));
    if (bytes_equal(buffer_bytes(&repaired), buffer_bytes(&file->text)))
        return false;
    SCOPED(parse_end) struct parse parse;
    parse_start(&parse, &file->arena, buffer_bytes(&repaired));
    file->warnings = (struct words){0};
    parse.warned = file;
    return parse_read_stream(&parse, &file->root);
}

static void describe(struct buffer *out, const struct node *node)
{
    if (node->shape == NODE_SCALAR)
        text_add_clipped(out, node_text(node), TEXT_QUOTED, 30);
    else
        buffer_printf(out, node->shape == NODE_LIST ? "a list of %u" : "a mapping of %u",
                      node->shape == NODE_LIST ? node->count : node->count / 2);
}

static void warn_where_different(struct yaml_file *file, const struct node *ours,
                                 const struct node *strict)
{
    bool is_alike = ours->shape == strict->shape && ours->count == strict->count;
    if (is_alike && ours->shape != NODE_SCALAR) {
        for (size_t i = 0; i < ours->count; i++)
            warn_where_different(file, &ours->items[i], &strict->items[i]);
    } else if (!is_alike || !bytes_equal(node_text(ours), node_text(strict))) {
        SCOPED_BUFFER(readings);
        describe(&readings, ours);
        buffer_add_text(&readings, ", though to YAML it is ");
        describe(&readings, strict);
        yaml_warn(file, ours->place.line, "this is read as %s; %s", buffer_text(&readings),
                  ours->shape == NODE_SCALAR ? "quotes or a | block leave no doubt"
                                             : "look for a no-break space or a # in it");
    }
}

/* A repair is a guess, so it is never silent about a file that was valid as it stood. */
static void warn_of_repairs(struct yaml_file *file, struct bytes typed)
{
    SCOPED_ARENA(arena);
    SCOPED(parse_end) struct parse parse;
    const struct node *strict = NULL;
    parse_start(&parse, &arena, typed);
    if (parse_read_stream(&parse, &strict) && strict && file->root)
        warn_where_different(file, file->root, strict);
}

static bool parse_repaired(struct yaml_file *file)
{
    SCOPED(parse_end) struct parse parse;
    parse_start(&parse, &file->arena, buffer_bytes(&file->text));
    parse.warned = file;
    return parse_read_stream(&parse, &file->root) ||
           (!parse.problem &&
            (parses_after(file, yaml_repair_json) || parses_after(file, yaml_repair_layout))) ||
           parse_report_syntax(file, &parse);
}

/* Applies a repair to the file's text. The first one that changes it saves the original in
 * `typed`. */
static void take_repair(struct yaml_file *file, struct buffer *typed,
                        void (*repair)(struct buffer *, struct bytes))
{
    SCOPED_BUFFER(other);
    repair(&other, buffer_bytes(&file->text));
    if (!other.size)
        return;
    struct buffer repaired = other;
    other = typed->data ? file->text : (struct buffer){0};
    *typed = typed->data ? *typed : file->text;
    file->text = repaired;
}

static bool parse_text(struct yaml_file *file)
{
    SCOPED_BUFFER(typed);
    encoding_normalise(&file->text);
    take_repair(file, &typed, yaml_repair_characters);
    take_repair(file, &typed, yaml_repair_false_comments);
    if (!parse_repaired(file))
        return false;
    if (typed.size && !bytes_equal(buffer_bytes(&typed), buffer_bytes(&file->text)))
        warn_of_repairs(file, buffer_bytes(&typed));
    size_t line = yaml_find_lost_number(buffer_bytes(&file->text));
    if (line)
        yaml_warn(file, line,
                  "\" #\" starts a comment here; if it is part of the value, put that in quotes");
    return true;
}

bool yaml_load(struct yaml_file *file, const char *path, struct error *error)
{
    *file = (struct yaml_file){.path = path, .error = error};
    if (!file_read(path, SUITE_MOST_BYTES, &file->text))
        return errno == EFBIG ? error_input(error, "%s is larger than the limit of 512 MiB", path)
                              : error_input_errno(error, "cannot read the suite %s", path);
    return parse_text(file);
}

bool yaml_load_text(struct yaml_file *file, const char *path, struct bytes text,
                    struct error *error)
{
    *file = (struct yaml_file){.path = path, .error = error};
    buffer_add_bytes(&file->text, text);
    return parse_text(file);
}

void yaml_unload(struct yaml_file *file)
{
    buffer_free(&file->text);
    arena_free(&file->arena);
}

const struct node *yaml_parse_inside(struct yaml_file *file, const struct node *scalar)
{
    SCOPED_BUFFER(text);
    buffer_add_replacing(&text, node_text(scalar), ",#", ",null"); /* ends a level of a tree */
    SCOPED(parse_end) struct parse parse;
    parse_start(&parse, &file->arena, buffer_bytes(&text));
    parse.fixed_place = &scalar->place;
    parse.aliased_bytes = YAML_MOST_ALIASED_BYTES;
    const struct node *root = NULL;
    return parse_read_stream(&parse, &root) ? root : NULL;
}

struct bytes yaml_line(struct yaml_file *file, size_t number)
{
    struct bytes rest = buffer_bytes(&file->text), line = {"", 0};
    if (!file->line_starts) {
        SCOPED_BUFFER(starts);
        for (; text_next_line(&rest, &line); file->line_count++)
            buffer_add(&starts, &(size_t){(size_t)(line.data - file->text.data)}, sizeof(size_t));
        file->line_starts = arena_copy(&file->arena, starts.data, file->line_count, sizeof(size_t));
    }
    if (number == 0 || number > file->line_count)
        return (struct bytes){"", 0};
    rest = bytes_after(buffer_bytes(&file->text), file->line_starts[number - 1]);
    text_next_line(&rest, &line);
    return line;
}

bool yaml_mistake(struct yaml_file *file, struct place place, const char *format, ...)
{
    SCOPED_BUFFER(cause);
    BUFFER_ADD_FORMATTED(&cause, format);
    return error_at(file->error, file->path, buffer_bytes(&file->text), place, buffer_text(&cause));
}

void yaml_warn(struct yaml_file *file, size_t line, const char *format, ...)
{
    SCOPED_BUFFER(text);
    if (file->warnings.count > MOST_WARNINGS)
        return;
    if (file->warnings.count == MOST_WARNINGS)
        buffer_add_text(&text, "no more such warnings are given, from here on");
    else
        BUFFER_ADD_FORMATTED(&text, format);
    const char *warning =
        arena_printf(&file->arena, "%s:%zu: %s", file->path, line, buffer_text(&text));
    if (!words_contain(&file->warnings, warning)) /* an alias repeats its anchor's */
        words_add(&file->arena, &file->warnings, warning);
}

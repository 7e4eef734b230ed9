/* A board is a block of rows, a list of row strings, or a list of lists of squares. */
#include "harness/base/text.h"
#include "judge/suite/yaml/value.h"

static void add_row(struct arena *arena, struct value *board, struct bytes squares)
{
    board->items = arena_grow(arena, board->items, board->count, sizeof *board->items);
    board->items[board->count++] = value_string(squares);
}

/* The size of the ordinary or no-break space that starts `text`, or 0. */
static size_t space_size(struct bytes text)
{
    return bytes_start_with(text, "\xc2\xa0") ? 2 : text_is_space(text.data[0]);
}

static struct bytes without_spaces(struct arena *arena, struct bytes text)
{
    char *squares = arena_allocate(arena, text.size, 1);
    size_t count = 0;
    while (text.size) {
        size_t space = space_size(text);
        if (!space)
            squares[count++] = text.data[0];
        text = bytes_after(text, larger(space, 1));
    }
    return (struct bytes){squares, count};
}

/* Without a |, YAML joins the lines, so they are taken from the file as they were typed. */
static bool is_joined(const struct node *block)
{
    return block->more_lines && (block->style == STYLE_PLAIN || block->style == STYLE_FOLDED);
}

/* The part of the block's line number `index` that may hold squares. */
static struct bytes typed_line(struct yaml_file *file, const struct node *block, size_t index,
                               struct place *start)
{
    struct bytes line = yaml_line(file, block->place.line + index);
    *start = (struct place){block->place.line + (uint32_t)index, index ? 1 : block->place.column};
    line = bytes_after(line, text_prefix(line, start->column - 1).size);
    struct bytes rest = line, word;
    if (index == 0 && text_next_word(&rest, &word) && word.data[0] == '&') { /* an anchor */
        start->column += (uint32_t)(line.size - rest.size);
        line = rest;
    }
    if (index == 0 && block->style >= STYLE_LITERAL)
        line.size = 0;
    const char *comment =
        block->style == STYLE_PLAIN ? memmem(line.data, line.size, " #", 2) : NULL;
    return comment ? (struct bytes){line.data, (size_t)(comment - line.data)} : line;
}

struct place yaml_place_in_block(struct yaml_file *file, const struct node *block, size_t row,
                                 size_t column)
{
    for (size_t index = 0; block->style != STYLE_QUOTED && index <= block->more_lines; index++) {
        struct place place;
        struct bytes line = typed_line(file, block, index, &place);
        if (!text_trim(line).size || row--)
            continue;
        for (; line.size && (space_size(line) || column--); place.column++)
            line = bytes_after(line, text_prefix(line, 1).size);
        return place;
    }
    return block->place;
}

static void read_block(const struct value_source *source, const struct node *block,
                       struct value *rows)
{
    struct bytes rest = node_text(block), line;
    struct place start;
    for (size_t index = 0;
         is_joined(block) ? index <= block->more_lines : text_next_line(&rest, &line); index++) {
        if (is_joined(block))
            line = typed_line(source->file, block, index, &start);
        struct bytes squares = without_spaces(source->arena, line);
        if (squares.size)
            add_row(source->arena, rows, squares);
    }
}

static bool read_listed_row(const struct value_source *source, const struct node *node,
                            struct value *rows)
{
    struct value_source unconstrained = *source;
    unconstrained.constraint = NULL;
    struct value row;
    if (!yaml_read_value(&unconstrained, node, (struct type){LEAF_CHAR, 1, 1}, &row))
        return false;
    /* In a string a space is a square, unless the constraints rule that out. */
    const char *alphabet = source->constraint ? source->constraint->alphabet : NULL;
    bool drops_spaces = node->shape == NODE_SCALAR && alphabet && !strchr(alphabet, ' ');
    add_row(source->arena, rows,
            drops_spaces ? without_spaces(source->arena, value_bytes(&row)) : value_bytes(&row));
    return true;
}

/* The length of most rows, by majority vote, so that the blame falls on the odd one. */
static size_t usual_length(const struct value *rows)
{
    size_t usual = 0, lead = 0;
    for (size_t i = 0; i < rows->count; i++) {
        usual = lead ? usual : rows->items[i].count;
        lead = rows->items[i].count == usual ? lead + 1 : lead - 1;
    }
    return usual;
}

static bool check_row(const struct value_source *source, const struct node *node,
                      const struct value *row, size_t index, size_t usual)
{
    size_t ascii = 0;
    while (ascii < row->count && !(row->text[ascii] & 0x80))
        ascii++;
    if (ascii == row->count && (row->count == usual || source->is_answer))
        return true;
    struct place place =
        node->shape == NODE_LIST
            ? node->items[index].place
            : yaml_place_in_block(source->file, node, index, ascii < row->count ? ascii : 0);
    if (ascii < row->count)
        return yaml_mistake(source->file, place,
                            "a square of \"%s\" is one C char, so it has to be ASCII",
                            source->name);
    return yaml_mistake(source->file, place,
                        "row %zu of \"%s\" has %u square%s, but the other rows have %zu", index + 1,
                        source->name, row->count, text_plural(row->count), usual);
}

bool yaml_read_board(const struct value_source *source, const struct node *node,
                     struct value *board)
{
    *board = value_list(source->arena, 0);
    if (node->shape == NODE_SCALAR) {
        read_block(source, node, board);
        if (board->count == 0 && node->style != STYLE_QUOTED)
            return yaml_mistake(source->file, node->place,
                                "\"%s\" has no rows; indent them below it, or write [] for none",
                                source->name);
    }
    for (size_t i = 0; node->shape == NODE_LIST && i < node->count; i++)
        if (!read_listed_row(source, &node->items[i], board))
            return false;
    for (size_t i = 0, usual = usual_length(board); i < board->count; i++)
        if (!check_row(source, node, &board->items[i], i, usual))
            return false;
    return true;
}

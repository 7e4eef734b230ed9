/* What a script's body shows of the types that its signature leaves out. */
#include "harness/base/text.h"
#include "harness/value/declared/declaration.h"

static bool has_member(struct arena *arena, struct bytes body, const char *name, const char *member)
{
    return text_has_name(body, arena_printf(arena, "%s.%s", name, member));
}

static bool returns_something(struct bytes body)
{
    for (const char *at; (at = memmem(body.data, body.size, "return", strlen("return")));) {
        body = bytes_after(body, (size_t)(at - body.data) + strlen("return"));
        size_t blanks = 0;
        while (blanks < body.size && body.data[blanks] == ' ')
            blanks++;
        if (blanks < body.size && !strchr(";}\r\n:", body.data[blanks]))
            return true;
    }
    return false;
}

static void settle(struct arena *arena, const struct declaration *function,
                   struct declared *declared, enum leaf leaf)
{
    if (declared->openness != OPEN_ALL)
        return;
    declared->type = (struct type){leaf, 0, 4};
    declared->openness = OPEN_NOTHING;
    declared->written = declaration_spell(arena, function, declared->type);
}

void declaration_learn_from_body(struct arena *arena, struct declaration *function)
{
    const struct bytes body = function->extent;
    bool uses_argument = false;
    for (struct declared *each = function->parameters;
         each < function->parameters + function->parameter_count; each++) {
        if (has_member(arena, body, each->name, "left"))
            settle(arena, function, each, LEAF_TREE);
        uses_argument |= bytes_contain(body, arena_printf(arena, "%s.", each->name)) ||
                         bytes_contain(body, arena_printf(arena, "%s[", each->name));
    }
    /* An arrow function may be only an expression. */
    if (uses_argument && !returns_something(body) && !bytes_contain(body, "=>"))
        settle(arena, function, &function->result, LEAF_VOID);
    else if (bytes_contain(body, "TreeNode("))
        settle(arena, function, &function->result, LEAF_TREE);
}

#include "harness/value/declared/declaration.h"

#include <ctype.h>
#include <strings.h>

#include "harness/base/text.h"
#include "harness/value/c_tokens.h"
#include "harness/value/declared/finding.h"

#define NODE_CLASSES "ListNode TreeNode Node _Node"

enum { MOST_WEIGHED = 256 };

static bool is_python(struct bytes text)
{
    for (struct bytes line, word; text_next_line(&text, &line);)
        if (text_next_word(&line, &word) && bytes_are(word, "def") && bytes_contain(line, "("))
            return true;
    return false;
}

bool declarations_are_foreign(struct bytes text)
{
    SCOPED_ARENA(arena);
    if (is_python(text))
        return true;
    for (const struct c_token *token = c_tokens_of(&arena, text).items; token->kind != C_END;
         token = c_token_is(token, "{") ? c_tokens_after_group(token) : token + 1) {
        bool names_type = token[1].kind == C_WORD && !c_token_is(token + 2, "=");
        if ((names_type &&
             c_token_is_any(
                 token, "class function public string String boolean ListNode TreeNode Node & ]") &&
             !bytes_contain(text, "typedef")) ||
            (c_token_is_any(token, "vector List string") && c_token_is_any(token + 1, "< &")) ||
            (c_token_is(token, "=") && c_token_is(token + 1, "function")) ||
            (c_token_is(token, "=") && c_token_is(token + 1, ">")))
            return true;
    }
    return false;
}

struct declarations declarations_of(struct arena *arena, struct bytes text)
{
    struct declarations all = {.text = text};
    (is_python(text) ? declarations_find_in_python : declarations_find_in_braces)(arena, &all);
    return all;
}

/* A function that another one names is a helper. A call from main, which is test code, does not
 * count. */
static bool is_called_by_another(struct declarations all, const struct declaration *called)
{
    for (const struct declaration *other = all.items;
         other < all.items + smaller(all.count, MOST_WEIGHED); other++)
        if (!same_text(other->name, called->name) && !same_text(other->name, "main") &&
            text_has_name(other->extent, called->name))
            return true;
    return false;
}

static bool has_parameter(const struct declaration *function, const char *name)
{
    for (size_t i = 0; name && i < function->parameter_count; i++)
        if (strcasecmp(function->parameters[i].name, name) == 0)
            return true;
    return false;
}

/* Each merit outweighs all that follow it. */
static unsigned merits_of(struct declarations all, const struct declaration *function,
                          const struct words *names)
{
    size_t required = 0;
    bool has_all = names && names->count;
    for (size_t i = 0; i < function->parameter_count; i++)
        required += !function->parameters[i].has_default;
    for (size_t i = 0; has_all && i < names->count; i++)
        has_all = has_parameter(function, names->items[i]);
    const bool merits[] = {
        !function->is_constructor && !same_text(function->name, "main"),
        !function->owner || same_text(function->owner, "Solution"),
        !function->is_private,
        names && required <= names->count && names->count <= function->parameter_count,
        function->owner != NULL,
        !is_called_by_another(all, function),
        has_all,
        function->result.openness != OPEN_ALL,
    };
    unsigned sum = 0;
    for (size_t i = 0; i < COUNT_OF(merits); i++)
        sum = 2 * sum + merits[i];
    return sum;
}

struct declaration *declarations_choose_function(struct declarations all, const struct words *names)
{
    struct declaration *best = NULL;
    unsigned most = 0;
    for (struct declaration *each = all.items; each < all.items + smaller(all.count, MOST_WEIGHED);
         each++) {
        unsigned merits = merits_of(all, each, names);
        best = merits > most ? each : best;
        most = (unsigned)larger(most, merits);
    }
    return best;
}

static const char *class_called(struct declarations all, const char *wanted)
{
    const char *last = NULL;
    for (const struct declaration *each = all.items; each < all.items + all.count; each++) {
        if (each->owner && wanted && same_text(each->owner, wanted))
            return wanted;
        if (each->owner && !text_is_one_of(bytes_of(each->owner), NODE_CLASSES))
            last = each->owner;
    }
    return last;
}

static bool has_method(struct declarations chosen, const char *name)
{
    for (size_t i = 0; i < chosen.count; i++)
        if (same_text(chosen.items[i].name, name))
            return true;
    return false;
}

static bool is_typed(const struct declaration *method)
{
    bool is = !method->problem && method->result.openness != OPEN_ALL;
    for (size_t i = 0; i < method->parameter_count; i++)
        is &= method->parameters[i].openness != OPEN_ALL;
    return is;
}

struct declarations declarations_choose_class(struct arena *arena, struct declarations all,
                                              const struct words *calls)
{
    const char *owner = class_called(all, calls && calls->count ? calls->items[0] : NULL);
    struct declarations chosen = {.text = all.text};
    if (!owner)
        return chosen;
    declarations_add(arena, &chosen,
                     (struct declaration){all.items->style, owner, owner, all.items->place,
                                          .is_constructor = true});
    bool has_constructor = false;
    for (const struct declaration *each = all.items; each < all.items + all.count; each++) {
        bool is_own = each->owner && same_text(each->owner, owner);
        /* In JavaScript, a plain function may be the class. */
        if (is_own ? each->is_constructor : !each->owner && same_text(each->name, owner)) {
            chosen.items[0] =
                has_constructor && chosen.items->parameter_count ? chosen.items[0] : *each;
            has_constructor = true;
        } else if (is_own && !each->is_private && !has_method(chosen, each->name) &&
                   (!calls || words_contain(calls, each->name) ||
                    (is_typed(each) && !is_called_by_another(all, each)))) {
            *declarations_add(arena, &chosen, *each) = *each;
        }
    }
    chosen.items->owner = chosen.items->name = owner;
    chosen.items->is_constructor = true;
    chosen.items->result = (struct declared){"the result", "", .openness = OPEN_NOTHING};
    return chosen;
}

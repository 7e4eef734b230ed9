/* A function's answers against the expected values. */
#include "harness/base/text.h"
#include "judge/check/draw.h"
#include "judge/check/judgement.h"
#include "judge/check/look_alike.h"
#include "judge/suite/comparing.h"

enum { BRIEF_LENGTH = 60, MOST_PATH = 8 };

struct difference {
    size_t path[MOST_PATH];
    size_t depth;
    const struct value *expected; /* NULL where a list has ended */
    const struct value *got;
};

static bool differ(const struct text_rules *rules, const struct value *expected,
                   const struct value *got, struct difference *at)
{
    if (expected->kind == VALUE_LIST && got->kind == VALUE_LIST && at->depth < MOST_PATH) {
        size_t level = at->depth++;
        for (size_t i = 0; i < larger(expected->count, got->count); i++) {
            at->path[level] = i;
            at->expected = i < expected->count ? &expected->items[i] : NULL;
            at->got = i < got->count ? &got->items[i] : NULL;
            if (!at->expected || !at->got || differ(rules, at->expected, at->got, at))
                return true;
        }
        at->depth--;
        return false;
    }
    if (expected->kind == VALUE_REAL && got->kind == VALUE_REAL)
        return !reals_are_close(rules, expected->real, got->real);
    return value_compare(expected, got) != 0;
}

static int compare_bytes(const void *a, const void *b)
{
    return memcmp(a, b, 1);
}

/* The order inside a string or a tree always matters. A linked list's only at the top. */
static struct value in_order(struct arena *arena, struct value value, struct type type, bool deep)
{
    if (value.kind == VALUE_STRING && type.leaf == LEAF_CHAR) {
        char *sorted = arena_text(arena, value_bytes(&value));
        qsort(sorted, value.count, 1, compare_bytes);
        value.text = sorted;
    } else if (value.kind == VALUE_LIST && (type.depth || type.leaf == LEAF_LIST)) {
        value.items = arena_copy(arena, value.items, value.count, sizeof value);
        for (size_t i = 0; deep && type.depth > 1 && i < value.count; i++)
            value.items[i] = in_order(arena, value.items[i], type_of_item(type), deep);
        value_sort(value.items, value.count);
    }
    return value;
}

static void add_item(struct buffer *out, const struct value *item)
{
    if (item)
        value_print(out, item, BRIEF_LENGTH);
    else
        buffer_add_text(out, "the end of the list");
}

static void add_text_difference(struct buffer *out, struct bytes expected, struct bytes got)
{
    size_t same = 0;
    while (same < expected.size && same < got.size && expected.data[same] == got.data[same])
        same++;
    while (same && (expected.data[same - 1] & 0x80))
        same--; /* back to the start of a character */
    buffer_printf(out, "from byte %zu: expected ", same);
    text_add_clipped(out, bytes_after(expected, same), TEXT_QUOTED, BRIEF_LENGTH / 2);
    buffer_add_text(out, ", got ");
    text_add_clipped(out, bytes_after(got, same), TEXT_QUOTED, BRIEF_LENGTH / 2);
}

/* Short values are shown whole; of long ones, the first place where they differ. */
static void explain(struct buffer *out, const struct value *expected, const struct value *got,
                    const struct difference *at, bool is_unordered)
{
    SCOPED_BUFFER(whole);
    buffer_add_text(&whole, "expected ");
    value_print(&whole, expected, 2 * (size_t)BRIEF_LENGTH);
    buffer_add_text(&whole, is_unordered ? " in any order, got " : ", got ");
    value_print(&whole, got, 2 * (size_t)BRIEF_LENGTH);
    if (whole.size <= 2 * (size_t)BRIEF_LENGTH) {
        buffer_add_bytes(out, buffer_bytes(&whole));
        return;
    }
    if (is_unordered)
        buffer_add_text(out, "once both are sorted, ");
    for (size_t level = 0; level < at->depth; level++)
        buffer_printf(out, "%s[%zu]%s", level ? "" : "at ", at->path[level],
                      level + 1 < at->depth ? "" : ": ");
    if (at->expected && at->got && at->expected->kind == VALUE_STRING &&
        at->got->kind == VALUE_STRING &&
        larger(at->expected->count, at->got->count) > BRIEF_LENGTH) {
        add_text_difference(out, value_bytes(at->expected), value_bytes(at->got));
        return;
    }
    buffer_add_text(out, "expected ");
    add_item(out, at->expected);
    buffer_add_text(out, ", got ");
    add_item(out, at->got);
}

static bool are_same_when_sorted(const struct text_rules *rules, struct type type,
                                 const struct value *expected, const struct value *got, bool deep)
{
    SCOPED_ARENA(arena);
    struct value due = in_order(&arena, *expected, type, deep),
                 given = in_order(&arena, *got, type, deep);
    return !differ(rules, &due, &given, &(struct difference){0});
}

/* What the eye would miss in the two values. */
static void add_lead(struct buffer *out, const struct text_rules *rules, struct type type,
                     const struct value *expected, const struct value *got,
                     const struct difference *at)
{
    size_t before = out->size;
    if (are_same_when_sorted(rules, type, expected, got, false))
        buffer_add_text(out, "only the order differs, which \"check: unordered\" would allow");
    else if (type.depth > 1 && are_same_when_sorted(rules, type, expected, got, true))
        buffer_add_text(out, "only the order differs, which \"check: unordered-deep\" would allow");
    else if (at->expected && at->got && at->expected->kind == VALUE_STRING &&
             at->got->kind == VALUE_STRING)
        look_alike_describe(out, value_bytes(at->expected), value_bytes(at->got));
    if (out->size > before)
        buffer_add_text(out, ": ");
}

/* Rows that begin alike within the tolerance may be sorted either way round. Both lists are sorted,
 * so a row's match is near. */
static bool rows_match_in_any_order(const struct text_rules *rules, const struct value *expected,
                                    const struct value *got)
{
    if (expected->kind != VALUE_LIST || got->kind != VALUE_LIST || expected->count != got->count)
        return false;
    SCOPED(release_memory) bool *is_taken = must_allocate(got->count + 1, sizeof *is_taken);
    for (size_t row = 0, first_free = 0; row < expected->count; row++) {
        size_t match = first_free;
        while (match < got->count &&
               (is_taken[match] ||
                differ(rules, &expected->items[row], &got->items[match], &(struct difference){0})))
            match++;
        if (match == got->count)
            return false;
        for (is_taken[match] = true; is_taken[first_free];)
            first_free++;
    }
    return true;
}

static bool judge_answer(struct judgement *judgement, const struct text_rules *rules,
                         struct type type, const struct value *expected, const struct value *got)
{
    SCOPED_ARENA(arena);
    if (type.leaf == LEAF_TREE && expected->kind == VALUE_INTEGER && got->kind == VALUE_LIST &&
        got->count)
        got = &got->items[0]; /* the case names the node that is due by its value */
    bool is_unordered = rules->check != CHECK_EXACT && (type.depth || type.leaf == LEAF_LIST);
    bool deep = rules->check == CHECK_UNORDERED_DEEP;
    struct value compared[] = {*expected, *got};
    for (size_t i = 0; is_unordered && i < COUNT_OF(compared); i++)
        compared[i] = in_order(&arena, compared[i], type, deep);
    struct difference at = {.expected = &compared[0], .got = &compared[1]};
    if (!differ(rules, &compared[0], &compared[1], &at) ||
        (is_unordered && type.depth > 1 &&
         rows_match_in_any_order(rules, &compared[0], &compared[1])))
        return true;
    judgement->verdict = VERDICT_WA;
    add_lead(&judgement->message, rules, type, expected, got, &at);
    explain(&judgement->message, expected, got, &at, is_unordered);
    draw_value(&judgement->expected, expected, type);
    draw_value(&judgement->got, got, type);
    return false;
}

void judge_answers(struct judgement *judgement, const struct suite *suite,
                   const struct test_case *test, const struct value *calls,
                   const struct value *expected, const struct value *got)
{
    const struct text_rules rules = comparing_rules(suite, test);
    for (size_t i = 0; i < calls->count; i++) {
        struct type type =
            signature_answer_type(&suite_function_of(suite, &calls->items[i])->signature);
        if (!judge_answer(judgement, &rules, type, &expected->items[i], &got->items[i])) {
            judgement->call = i;
            return;
        }
    }
}

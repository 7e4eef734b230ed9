#include "judge/suite/statement/phrases.h"

#include <stdio.h>

#include "harness/base/text.h"
#include "judge/suite/pattern.h"

/* These are sought in a sentence whose markup is gone. Chinese has no spaces to rely on. */
#define ORDER                                                                        \
    "\\b(in|with) (any|an arbitrary|arbitrary)( arbitrary| possible| valid)? order|" \
    "\\border (of|in which) .{0,60}(does not|doesn.t|do not|don.t) matter|"          \
    "\\border (does not|doesn.t) matter|(任意|任何) "                            \
    "?(顺序|次序)|顺序(不限|无关|不重要|可以是任意)|不考虑.{0,12}顺序"
#define ABOUT_ANSWER "return|answer|output|result|返回|答案|输出|结果"
#define ABOUT_STEPS                                                                               \
    "\\b(which|that) you (may|can) \\w+ (in|with) any|"                                           \
    "\\b(swap|operation|move|remov|delet|appl[yi]|perform|visit|take|complet|finish|rearrang|"    \
    "arrang|concatenat|us(e|ing)|choos|buy|process)\\w*\\b(?:(?!return|answer|output).){0,50}in " \
    "any order|"                                                                                  \
    "(任意|任何) ?(顺序|次序) "                                                           \
    "?(地|来)?(交换|执行|操作|删除|移除|访问|完成|重新|连接|选择|进行|使用)"
#define ABOUT_ROWS                                                                      \
    "(numbers|elements|integers|values|items|strings|words) (in|of|within) (the|each) " \
    "(list|group|row|array|subset|combination)|"                                        \
    "order of the (output and the order of the "                                        \
    ")?(triplets|inner)|每[个组].{0,6}(中|内)的?.{0,6}任意"
#define OF_SETS                                                             \
    "(all|of) (the )?(possible |unique |valid )*(subsets|combinations of "  \
    "[^l]|quadruplets|triplets)|group the anagrams|子集|字母异位词 " \
    "?组合|三元组|四元组|所有.{0,8}组合"
#define OF_SEQUENCES "permutation|subsequence|\\bpaths?\\b|partition|排列|序列|路径"
#define SEVERAL                                                                                  \
    "\\b(return|find|representing) any\\b(?! order)|\\bany of them\\b.{0,40}(accepted|correct)|" \
    "\\b(multiple|more than one|several) (\\w+ "                                                 \
    "){0,3}(answer|solution|result|way|ones)s?\\b.{0,60}\\b(any|either)\\b(?! order)|"           \
    "\\bany (valid |correct |possible "                                                          \
    ")?(answer|solution|one)s?\\b(?!.*(error|within|10\\^?-)).{0,60}(accepted|correct)|"         \
    "\\balso (be )?(an? )?(accepted|acceptable|valid answer|correct answer)|"                    \
    "\\b(randomly (pick|return|generate|choose|shuffle|output)|returns? an? (uniform "           \
    ")?random|(uniformly|equally likely) (at random|to be))|"                                    \
    "返回.{0,10}(任意|任何|任) ?(一个|一种|一组)|任一"

/* A sentence with none of these is not searched, which keeps a long text quick. */
#define CLUES "order any either return also random likely anagram 序 返回 任"

enum { LONGEST_SENTENCE = 2000 };

static bool has(const char *text, const char *pattern)
{
    return pattern_find(bytes_of(pattern), true, bytes_of(text)) == PATTERN_FOUND;
}

static bool has_clue(const char *sentence)
{
    char clue[16];
    for (struct bytes rest = bytes_of(CLUES), word; text_next_word(&rest, &word);) {
        snprintf(clue, sizeof clue, "%.*s", (int)word.size, word.data);
        if (strcasestr(sentence, clue))
            return true;
    }
    return false;
}

/* With one space for each gap, and without Markdown's marks or tags. */
static bool next_sentence(const char **rest, struct buffer *sentence)
{
    const char *at = *rest;
    buffer_truncate(sentence, 0);
    for (; *at && sentence->size < LONGEST_SENTENCE; at++) {
        size_t tag =
            *at == '<' && at[1] && !text_is_space(at[1]) && at[1] != '=' ? strcspn(at, ">\n") : 0;
        bool is_odd_space = strncmp(at, "\xc2\xa0", 2) == 0;
        if (tag && at[tag] == '>') {
            at += tag;
        } else if (text_is_space(*at) || is_odd_space) {
            if (sentence->size && (at[1] == '\n' || text_ends_with(sentence->data, ".")))
                break;
            buffer_add_text(sentence,
                            !sentence->size || text_ends_with(sentence->data, " ") ? "" : " ");
            at += is_odd_space;
        } else if (sentence->size && text_ends_with(sentence->data, "。")) {
            break;
        } else if (!strchr("*`_", *at)) {
            buffer_add_char(sentence, *at);
        }
    }
    *rest = at;
    return sentence->size;
}

struct phrases phrases_of(struct arena *arena, const char *text)
{
    struct phrases found = {0};
    bool speaks_of_sets = false, speaks_of_sequences = false;
    SCOPED_BUFFER(sentence);
    while (next_sentence(&text, &sentence)) {
        const char *words = sentence.data, **kind = NULL;
        if (!has_clue(words))
            continue;
        if (has(words, ORDER) && has(words, ABOUT_ANSWER))
            kind = has(words, ABOUT_STEPS) ? &found.doubtful_order : &found.any_order;
        if (kind && !*kind)
            *kind = arena_text(arena, buffer_bytes(&sentence));
        /* Beside a free order, another accepted answer is likely the same one in another order. */
        if (!found.several_answers && has(words, SEVERAL) &&
            !(found.any_order && has(words, "\\balso\\b")))
            found.several_answers = arena_text(arena, buffer_bytes(&sentence));
        found.has_unordered_rows |= kind == &found.any_order && has(words, ABOUT_ROWS);
        speaks_of_sets |= has(words, OF_SETS);
        speaks_of_sequences |= has(words, OF_SEQUENCES);
    }
    found.has_unordered_rows |= speaks_of_sets && !speaks_of_sequences;
    return found;
}

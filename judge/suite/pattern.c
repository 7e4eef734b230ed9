#include "judge/suite/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "harness/base/text.h"

/* Before 10.34, one stray byte in the text would make a search by characters fail. */
#ifdef PCRE2_MATCH_INVALID_UTF
#define BY_CHARACTERS (PCRE2_UTF | PCRE2_MATCH_INVALID_UTF)
#else
#define BY_CHARACTERS 0
#endif

enum { MOST_STEPS = 100 * 1000 * 1000, MOST_HEAP_KIB = 64 * 1024 };

static pcre2_code *compile(struct bytes pattern, bool ignores_case, struct buffer *why)
{
    uint32_t options = PCRE2_AUTO_CALLOUT | (ignores_case ? PCRE2_CASELESS : 0) |
                       (text_is_utf8(pattern) ? BY_CHARACTERS : 0);
    int failure = 0;
    PCRE2_SIZE offset = 0;
    PCRE2_UCHAR words[200] = {0};
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)(pattern.size ? pattern.data : ""), pattern.size,
                                     options, &failure, &offset, NULL);
    if (!code && why) {
        pcre2_get_error_message(failure, words, sizeof words);
        buffer_printf(why, "%s, at offset %zu", (const char *)words, (size_t)offset);
    }
    return code;
}

bool pattern_is_sound(struct bytes pattern, struct buffer *why)
{
    pcre2_code *code = compile(pattern, false, why);
    bool is_sound = code;
    pcre2_code_free(code);
    return is_sound;
}

struct effort {
    uint64_t steps;
    size_t position;
};

/* PCRE2's own limit starts afresh at each place in the text, and leaves out the bytes that one
 * repeat runs over. So this is called before each item of the pattern, and counts both. */
static int count_step(pcre2_callout_block *block, void *context)
{
    struct effort *effort = context;
    size_t position = block->current_position;
    effort->steps += 1 + (position - smaller(position, effort->position));
    effort->position = position;
    return effort->steps > MOST_STEPS ? PCRE2_ERROR_MATCHLIMIT : 0;
}

enum pattern_result pattern_find(struct bytes pattern, bool ignores_case, struct bytes text)
{
    pcre2_code *code = compile(pattern, ignores_case, NULL);
    if (!code)
        return PATTERN_FAULT;
    struct effort effort = {0};
    pcre2_match_data *match = must_have(pcre2_match_data_create(1, NULL));
    pcre2_match_context *bounds = must_have(pcre2_match_context_create(NULL));
    pcre2_set_callout(bounds, count_step, &effort);
    pcre2_set_match_limit(bounds, MOST_STEPS);
    pcre2_set_heap_limit(bounds, MOST_HEAP_KIB);
    int status =
        pcre2_match(code, (PCRE2_SPTR)(text.size ? text.data : ""), text.size, 0, 0, match, bounds);
    pcre2_match_context_free(bounds);
    pcre2_match_data_free(match);
    pcre2_code_free(code);
    if (status >= 0 || status == PCRE2_ERROR_NOMATCH)
        return status >= 0 ? PATTERN_FOUND : PATTERN_ABSENT;
    return status == PCRE2_ERROR_MATCHLIMIT || status == PCRE2_ERROR_HEAPLIMIT ||
                   status == PCRE2_ERROR_DEPTHLIMIT
               ? PATTERN_TOO_COSTLY
               : PATTERN_FAULT;
}

void pattern_replace(struct buffer *out, struct bytes text, const char *pattern,
                     const char *replacement)
{
    pcre2_code *code = must_have(compile(bytes_of(pattern), false, NULL));
    int result = PCRE2_ERROR_NOMEMORY;
    PCRE2_SIZE size = text.size + KIB; /* it is set to what is needed, if this is too little */
    for (int tries = 0; tries < 2 && result == PCRE2_ERROR_NOMEMORY; tries++)
        result = pcre2_substitute(code, (PCRE2_SPTR)text.data, text.size, 0,
                                  PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH, NULL,
                                  NULL, (PCRE2_SPTR)replacement, PCRE2_ZERO_TERMINATED,
                                  (PCRE2_UCHAR *)buffer_reserve(out, size), &size);
    pcre2_code_free(code);
    if (result < 0)
        buffer_add_bytes(out, text);
    else
        buffer_commit(out, size);
}

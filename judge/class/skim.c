#include "judge/class/skim.h"

#include "harness/base/text.h"
#include "harness/value/lexemes.h"

static bool take(struct bytes *line, const char *word)
{
    *line = text_trim(*line);
    if (!bytes_start_with(*line, word))
        return false;
    *line = bytes_after(*line, strlen(word));
    return true;
}

bool skim_next_include(struct bytes *rest, struct bytes *path)
{
    for (struct bytes line; text_next_line(rest, &line);) {
        take(&line, "\xef\xbb\xbf");
        if (!take(&line, "#") || !take(&line, "include") || !take(&line, "\""))
            continue;
        const char *end = memchr(line.data, '"', line.size);
        if (!end)
            continue;
        *path = (struct bytes){line.data, (size_t)(end - line.data)};
        return true;
    }
    return false;
}

struct words skim_definitions(struct arena *arena, struct bytes source)
{
    SCOPED_ARENA(scratch);
    struct words names = {0};
    bool is_static = false;
    for (const struct lexeme *each = lexemes_of(&scratch, source, SYNTAX_OF_C); each->kind;
         each++) {
        if (each->inside)
            continue;
        const struct lexeme *opening = lexeme_is(each, ")") ? each->partner : NULL;
        if (opening && opening[-1].kind == LEXEME_WORD && lexeme_is(each + 1, "{") && !is_static)
            words_add(arena, &names, arena_text(arena, opening[-1].text));
        if (lexeme_is(each, "class") && each[1].kind == LEXEME_WORD && lexeme_is(each + 2, "{ :"))
            words_add(arena, &names, arena_text(arena, each[1].text));
        is_static = lexeme_is(each, "static") || (is_static && !lexeme_is(each, "; }"));
    }
    return names;
}

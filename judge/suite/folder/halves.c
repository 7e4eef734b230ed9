#include "judge/suite/folder/halves.h"

#include <ctype.h>
#include <strings.h>

#include "harness/base/path.h"
#include "harness/base/text.h"

#define INPUT_WORDS "in inp input inputs stdin"
#define ANSWER_WORDS "out ans output outputs answer answers expected exp stdout sol res result"

/* Some sites keep the two halves in neighbouring folders, such as input/ and output/. */
static const char *shared_folder(struct arena *arena, const char *path)
{
    const char *folder = path_folder(arena, path);
    return text_is_one_of(bytes_of(path_name(folder)),
                          INPUT_WORDS " " ANSWER_WORDS " expected_output")
               ? path_join(arena, path_folder(arena, folder), "*")
               : folder;
}

static struct bytes without_separators(struct bytes text)
{
    while (text.size && strchr("_-. ", text.data[0]))
        text = bytes_after(text, 1);
    while (text.size && strchr("_-. ", text.data[text.size - 1]))
        text.size--;
    return text;
}

static const char *key_for(struct arena *arena, const char *path, struct bytes rest)
{
    rest = without_separators(rest);
    return arena_printf(arena, "%s/%.*s/txt", shared_folder(arena, path), (int)rest.size,
                        rest.data);
}

/* 1.in, task.in.1, and input1.txt. */
static bool read_plain_sign(struct arena *arena, struct half *half)
{
    const char *extension = path_extension(half->path), *folder = shared_folder(arena, half->path),
               *stem = path_name(half->name), *inner = path_extension(stem);
    half->key = path_join(arena, folder, stem);
    half->is_input = text_is_one_of(bytes_of(extension), ".in");
    if (text_is_one_of(bytes_of(extension), ".in .out .ans"))
        return true;
    if (isdigit((unsigned char)extension[extension[0] != 0]) &&
        text_is_one_of(bytes_of(inner), ".in .out .ans")) {
        half->is_input = text_is_one_of(bytes_of(inner), ".in");
        half->name =
            arena_printf(arena, "%.*s%s", (int)(inner - half->name), half->name, extension);
        half->key = path_join(arena, folder, path_name(half->name));
        return true;
    }
    half->is_input = strncasecmp(stem, "input", strlen("input")) == 0;
    if (!text_is_one_of(bytes_of(extension), ".txt") ||
        (!half->is_input && strncasecmp(stem, "output", strlen("output")) != 0))
        return false;
    half->key =
        key_for(arena, half->path, bytes_of(stem + strlen(half->is_input ? "input" : "output")));
    return true;
}

/* in1.txt, 1_expected_output.txt, input.1, and USACO's I.1. */
static bool read_words(struct arena *arena, struct half *half, const char *name)
{
    SCOPED_BUFFER(rest);
    bool has_input = false, has_answer = false;
    for (const char *at = name; *at;) {
        struct bytes word = {at, 0};
        while (isalpha(at[word.size] & 0xff))
            word.size++;
        bool is_lone = at == name && at[word.size] == '.',
             is_input = text_is_one_of(word, is_lone ? INPUT_WORDS " i" : INPUT_WORDS),
             is_answer = text_is_one_of(word, is_lone ? ANSWER_WORDS " o" : ANSWER_WORDS);
        has_input |= is_input;
        has_answer |= is_answer;
        at += larger(word.size, 1);
        if (is_input || is_answer)
            at += strspn(at, "_-. ");
        else
            buffer_add(&rest, word.data, larger(word.size, 1));
    }
    half->is_input = !has_answer;
    half->key =
        has_input || has_answer ? key_for(arena, half->path, buffer_bytes(&rest)) : half->key;
    return has_input || has_answer;
}

bool half_of(struct arena *arena, const char *path, struct half *half)
{
    const struct bytes extension = bytes_of(path_extension(path));
    const char *stem = arena_text(arena, path_without_extension(path));
    *half = (struct half){.path = path, .name = stem};
    half->is_plain_sign = read_plain_sign(arena, half);
    if (half->is_plain_sign)
        return true;
    half->key = path_join(arena, shared_folder(arena, path), path_name(stem));
    half->is_input = text_is_one_of(extension, ".inp .input .stdin .dat .i");
    if (half->is_input ||
        text_is_one_of(extension, ".a .sol .ok .res .exp .expected .output .answer .stdout"))
        return true;
    bool is_numbered = extension.size > 1 && isdigit(extension.data[1] & 0xff);
    if (extension.size && !is_numbered && !text_is_one_of(extension, ".txt"))
        return false;
    half->name = is_numbered ? path : stem;
    half->key = path_join(arena, shared_folder(arena, path), path_name(half->name));
    if (read_words(arena, half, path_name(half->name)))
        return true;
    /* 01 beside 01.a, or in/01.txt beside out/01.txt. */
    half->is_input = !text_is_one_of(bytes_of(path_name(path_folder(arena, path))),
                                     ANSWER_WORDS " expected_output");
    return true;
}

#include "judge/suite/folder/halves.h"

#include <ctype.h>
#include <strings.h>

#include "harness/base/path.h"
#include "harness/base/text.h"

#define INPUT_WORDS "in inp input inputs stdin"

/* In order of preference: beside 1.ans, 1.out is probably some program's output. */
#define ANSWER_WORDS                                                                          \
    "ans answer answers a expected expected_output exp ok out output outputs stdout sol res " \
    "result o"

/* Some sites keep the two halves in neighbouring folders, such as input/ and output/. */
static const char *shared_folder(struct arena *arena, const char *path)
{
    const char *folder = path_folder(arena, path);
    return text_is_one_of(
               bytes_of(path_name(folder)),
               "in input inputs out ans output outputs answer answers expected expected_output")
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

bool half_of(struct arena *arena, const char *path, struct half *half)
{
    const char *extension = path_extension(path);
    *half = (struct half){.path = path, .name = arena_text(arena, path_without_extension(path))};
    half->is_plain_sign = read_plain_sign(arena, half);
    if (half->is_plain_sign)
        return true;
    bool is_numbered = *extension && isdigit(extension[1] & 0xff);
    half->is_input = false;
    half->name = is_numbered ? path : half->name;
    return !*extension || is_numbered ||
           text_is_one_of(bytes_of(extension + 1), "txt dat " INPUT_WORDS " " ANSWER_WORDS);
}

/* `text`, with `word` in place of `part` of it, and in the same letter case. */
static const char *replaced(struct arena *arena, const char *text, struct bytes part,
                            struct bytes word)
{
    SCOPED_BUFFER(result);
    buffer_add(&result, text, (size_t)(part.data - text));
    for (size_t i = 0; i < word.size; i++)
        buffer_add_char(&result, (char)(isupper(part.data[smaller(i, part.size - 1)] & 0xff)
                                            ? toupper(word.data[i])
                                            : word.data[i]));
    buffer_add_text(&result, part.data + part.size);
    return arena_text(arena, buffer_bytes(&result));
}

/* Each way of putting an answer's word for one of the input's words, with the likeliest first. */
static void add_renamings(struct arena *arena, struct words *names, const char *text)
{
    for (struct bytes rest = bytes_of(ANSWER_WORDS), word; text_next_word(&rest, &word);) {
        for (const char *at = text; *at;) {
            struct bytes part = {at, 0};
            while (isalpha(at[part.size] & 0xff))
                part.size++;
            bool is_lone = at == text && at[part.size] == '.',
                 is_ending = at > text && at[-1] == '.';
            if (text_is_one_of(part, INPUT_WORDS) || (is_lone && text_is_one_of(part, "i")) ||
                (is_ending && text_is_one_of(part, "dat")))
                words_add(arena, names, replaced(arena, text, part, word));
            at += larger(part.size, 1);
        }
    }
}

static struct half *find_among(struct arena *arena, struct half *halves, const struct map *paths,
                               const char *folder, const struct words *names,
                               bool may_look_like_input)
{
    for (size_t i = 0, found = 0; i < names->count; i++)
        if (map_get(paths, bytes_of(arena_printf(arena, "%s%s", folder, names->items[i])),
                    &found) &&
            !halves[found].is_paired &&
            (may_look_like_input ||
             !text_is_one_of(bytes_of(path_extension(names->items[i])), ".in")))
            return &halves[found];
    return NULL;
}

struct half *half_find_answer(const char *input, struct half *halves, const struct map *paths)
{
    SCOPED_ARENA(arena);
    const char *name = path_name(input),
               *folder = arena_text(&arena, (struct bytes){input, (size_t)(name - input)});
    struct words names = {0}, folders = {0};
    add_renamings(&arena, &names, name);
    bool is_bare = !names.count && strpbrk(name, "0123456789") && !*path_extension(name);
    for (struct bytes rest = bytes_of(ANSWER_WORDS), word; is_bare && text_next_word(&rest, &word);)
        if (!bytes_are(word, "o"))
            words_add(&arena, &names,
                      arena_printf(&arena, "%s.%.*s", name, (int)word.size, word.data));
    /* zoom-out.in is no answer to zoom-in.in, but out/1.in is one to in/1.in. */
    struct half *answer = find_among(&arena, halves, paths, folder, &names, false);
    words_add(&arena, &names, name);
    if (!answer)
        add_renamings(&arena, &folders, folder);
    for (size_t i = 0; !answer && i < folders.count; i++)
        answer = find_among(&arena, halves, paths, folders.items[i], &names, true);
    return answer;
}

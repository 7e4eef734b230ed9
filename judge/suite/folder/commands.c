#include "judge/suite/folder/commands.h"

#include "harness/base/text.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+."

const char *command_of_file(struct arena *arena, struct bytes content)
{
    SCOPED_BUFFER(line);
    for (struct bytes word; text_next_word(&content, &word);) {
        if (line.size)
            buffer_add_char(&line, ' ');
        buffer_add_bytes(&line, word);
    }
    return arena_text(arena, buffer_bytes(&line));
}

/* In whichever quotes keep it readable, since reports show it. */
static const char *quoted(struct arena *arena, const char *text)
{
    SCOPED_BUFFER(inside);
    bool takes_double = strchr(text, '\'') && !strpbrk(text, "\"\\`");
    buffer_add_replacing(&inside, bytes_of(text), takes_double ? "$" : "'",
                         takes_double ? "\\$" : "'\\''");
    return arena_printf(arena, takes_double ? "\"%s\"" : "'%s'", buffer_text(&inside));
}

static void add_unheard(struct buffer *script, struct arena *arena, const char *command)
{
    if (*command)
        buffer_printf(script, "eval %s >/dev/null 2>&1; ", quoted(arena, command));
}

const char *command_for_case(struct arena *arena, const struct command_texts *texts,
                             bool expects_signal)
{
    SCOPED_ARENA(scratch);
    SCOPED_BUFFER(script);
    const char *run = texts->run;
    bool is_alone = !*texts->setup && !*texts->pre && !*texts->post && !expects_signal;
    /* Any shell reads this alike, so the cost of starting bash is saved. */
    if (is_alone && bytes_start_with(bytes_of(run), "./") &&
        !run[strspn(run, NAME_LETTERS "/,:= ")])
        return arena_text(arena, bytes_of(run));
    if (is_alone)
        return arena_printf(arena, "exec bash -c %s", quoted(&scratch, run));
    add_unheard(&script, &scratch, texts->setup);
    add_unheard(&script, &scratch, texts->pre);
    buffer_printf(&script, "eval %s; rc=$?; ", quoted(&scratch, run));
    add_unheard(&script, &scratch, texts->post);
    buffer_add_text(&script, "exit $rc");
    return arena_printf(arena, "exec bash -c %s", quoted(&scratch, buffer_text(&script)));
}

const char *command_for_answer(struct arena *arena, const struct command_texts *texts,
                               const char *path)
{
    SCOPED_ARENA(scratch);
    SCOPED_BUFFER(script);
    if (!strstr(texts->setup, path) && !strstr(texts->pre, path))
        return NULL;
    buffer_printf(&script, "top=$PWD; rm -f -- %s; ", quoted(&scratch, path));
    add_unheard(&script, &scratch, texts->setup);
    add_unheard(&script, &scratch, texts->pre);
    buffer_printf(&script, "cd \"$top\" && cat -- %s", quoted(&scratch, path));
    return arena_printf(arena, "exec bash -c %s", quoted(&scratch, buffer_text(&script)));
}

/* Whether the ./NAME at `at` is run as a command, and is no argument such as ./input.txt. */
static bool is_started(const char *run, const char *at, struct bytes name)
{
    struct bytes before = text_trim_end((struct bytes){run, (size_t)(at - run)});
    if (!before.size || strchr(";&|(`{", before.data[before.size - 1]))
        return true;
    const char *word = before.data + before.size;
    while (word > run && word[-1] != ' ')
        word--;
    bool follows_wrapper =
        bytes_contain(before, "timeout ") || bytes_contain(before, "valgrind") ||
        text_is_one_of((struct bytes){word, (size_t)(before.data + before.size - word)},
                       "do then else if ! time exec env xargs") ||
        memchr(word, '=', (size_t)(at - word));
    return at[-1] == ' ' && follows_wrapper && !memchr(name.data, '.', name.size);
}

void command_add_programs(struct arena *arena, const char *run, struct words *programs)
{
    for (const char *at = run; (at = strstr(at, "./")); at += 2) {
        struct bytes name = {at + 2, strspn(at + 2, NAME_LETTERS)};
        if (!name.size || name.data[name.size] == '/' || !is_started(run, at, name))
            continue;
        const char *program = arena_text(arena, name);
        if (!words_contain(programs, program))
            words_add(arena, programs, program);
    }
}

const char *command_for_building(struct arena *arena, const struct words *programs)
{
    SCOPED_BUFFER(script);
    buffer_add_text(&script,
                    "if [ -f Makefile ] || [ -f makefile ] || [ -f GNUmakefile ]; then exec make; "
                    "fi; set -- *.c; [ -f \"$1\" ] || set -- src/*.c");
    if (!programs->count)
        buffer_add_text(&script, "; echo 'error: there is no Makefile'; exit 1");
    /* If linking all the sources fails, as it does with two mains, PROGRAM.c is compiled alone. */
    for (size_t i = 0; i < programs->count; i++)
        buffer_printf(&script,
                      "; p=./%s; [ -f $p ] || cc -o $p \"$@\" -lm -pthread || "
                      "{ [ $# -gt 1 ] && cc -o $p $p.c -lm -pthread 2>/dev/null; } || exit",
                      programs->items[i]);
    return arena_text(arena, buffer_bytes(&script));
}

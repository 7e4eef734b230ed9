/* A language that a suite defines by two lines of sh. Each submission is then a small project. */
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/files.h"
#include "harness/language/project/project.h"
#include "harness/language/table.h"

/* A name stays one word, whatever it holds, and is never taken for an option. */
static const char *quoted(struct arena *arena, const char *name)
{
    return path_quoted(arena, arena_printf(arena, "./%s", name));
}

/* The entry comes first. A project's files keep their own names, unlike those on the stage. */
static struct words sources_of(const struct compilation *compilation, const struct source *entry)
{
    struct arena *arena = compilation->arena;
    const struct named_files sets[] = {compilation->own, compilation->spec->sources};
    struct words others = {0}, all = {0};
    for (size_t set = 0; set < COUNT_OF(sets); set++) {
        for (size_t i = 0; i < sets[set].count; i++) {
            const char *name = sets[set].items[i].name, *word = quoted(arena, name);
            if (language_takes(compilation->kit->language, name) && !words_contain(&all, word) &&
                !words_contain(&others, word))
                words_add(arena, same_text(staged_name(arena, name), entry->name) ? &all : &others,
                          word);
        }
    }
    words_add_all(arena, &all, &others);
    return all;
}

/* One pass, so that a file called {sources} is not filled in again. */
static const char *filled(struct arena *arena, const char *line, const struct words *sources)
{
    const char *const fillings[][2] = {{"{entry}", sources->count ? sources->items[0] : ""},
                                       {"{sources}", words_join(arena, sources, " ")},
                                       {"{product}", "./" GENERATED_PREFIX "product"}};
    SCOPED_BUFFER(out);
    while (*line) {
        size_t i = 0;
        while (i < COUNT_OF(fillings) && !bytes_start_with(bytes_of(line), fillings[i][0]))
            i++;
        buffer_add_bytes(&out, i < COUNT_OF(fillings) ? bytes_of(fillings[i][1])
                                                      : (struct bytes){line, 1});
        line += i < COUNT_OF(fillings) ? strlen(fillings[i][0]) : 1;
    }
    return arena_text(arena, buffer_bytes(&out));
}

static enum attempt build(struct compilation *compilation, const struct source *entry, size_t only,
                          struct artifact *artifact)
{
    (void)only;
    const struct language *language = compilation->kit->language;
    struct arena *arena = compilation->arena;
    const struct words sources = sources_of(compilation, entry);
    enum attempt attempt =
        project_build(compilation, filled(arena, language->compile, &sources), artifact);
    /* A simple command takes the shell's place, and so needs no second process. */
    bool is_simple = !strpbrk(language->run, ";&|\n(") &&
                     !memchr(language->run, '=', strcspn(language->run, " "));
    if (attempt == ATTEMPT_BUILT)
        named_files_add(
            arena, &artifact->files,
            (struct named_file){COMMAND_FILE,
                                bytes_of(arena_printf(arena, "%s%s", is_simple ? "exec " : "",
                                                      filled(arena, language->run, &sources)))});
    return attempt;
}

const struct language *language_define(struct arena *arena, const char *key, const char *extensions,
                                       const char *compile, const char *run)
{
    static const struct recipe recipe = {.prepare = project_prepare, .build = build};
    const char *first = compile[0] ? compile : run;
    const char *program = arena_text(arena, (struct bytes){first, strcspn(first, " \t\n")});
    if (strpbrk(program, "{=$('\"") || program[0] == '.' ||
        text_matches_any(program, "cd exec export set if for :"))
        program = "sh";
    const char *name = path_name(program);
    /* The name without its version finds the library, as /usr/share/lua does for lua5.4. */
    int stem = (int)strcspn(name, "0123456789-.");
    const struct language language = {
        .name = key,
        .key = key,
        .extensions = extensions,
        .recipe = &recipe,
        .compiler_variable = "",
        .compilers = program,
        .package = "it",
        .reads = stem > 2 ? arena_printf(arena, "/usr/share/%.*s /usr/share/%.*s[0-9]*", stem, name,
                                         stem, name)
                          : "",
        .environment = PROJECT_ENVIRONMENT,
        .has_own_home = true,
        .is_a_suites_own = true,
        .compile = compile,
        .run = run,
    };
    return arena_copy(arena, &language, 1, sizeof language);
}

#include "harness/compile/survey.h"

#include <ctype.h>
#include <strings.h>

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/value/c_tokens.h"

#define OLD_WORDS "old bak backup orig original"
#define COPY_WORDS OLD_WORDS " copy copie kopie copia"
#define ASIDE_WORDS                                                                          \
    OLD_WORDS " test tests tester testing unittest spec scratch draft tmp try gen generate " \
              "generator brute stress check plot bench demo example examples doc docs html"
#define INPUT_WORDS                                                                          \
    "scanf getchar fgets getline stdin cin Scanner BufferedReader input fileinput readline " \
    "readFileSync"

/* The last run of letters in `text`, in lower case. `text` loses it and all that follows it. A
 * capital starts a word, as in SolutionTest. */
static const char *take_last_word(struct arena *arena, struct bytes *text)
{
    while (text->size && !isalpha(text->data[text->size - 1] & 0xff))
        text->size--;
    size_t end = text->size;
    while (text->size && islower(text->data[text->size - 1] & 0xff))
        text->size--;
    for (bool is_capitals = text->size == end;
         text->size && isupper(text->data[text->size - 1] & 0xff);) {
        text->size--;
        if (!is_capitals)
            break;
    }
    char *word = arena_text(arena, (struct bytes){text->data + text->size, end - text->size});
    for (char *letter = word; *letter; letter++)
        *letter = (char)tolower(*letter);
    return word;
}

static bool has_any_word(struct bytes text, const char *words)
{
    SCOPED_ARENA(arena);
    while (text.size)
        if (text_has_word(bytes_of(words), take_last_word(&arena, &text)))
            return true;
    return false;
}

static struct bytes folder_of(const char *path)
{
    return (struct bytes){path, (size_t)(path_name(path) - path)};
}

/* "Copy of lab.c" is a copy, but copy_list.c is not. */
bool survey_is_aside(const char *path)
{
    return has_any_word(path_without_extension(path), ASIDE_WORDS) ||
           has_any_word(folder_of(path), COPY_WORDS) ||
           bytes_start_with(bytes_of(path_name(path)), "Copy of ");
}

static bool is_called(const char *path, const char *stem)
{
    struct bytes own = path_without_extension(path_name(path));
    return own.size == strlen(stem) && strncasecmp(own.data, stem, own.size) == 0;
}

bool survey_is_called_main(const char *path)
{
    return is_called(path, "main") || is_called(path, "__main__");
}

/* A tools/main.py or a package's __main__.py is no rival to a program at the top. */
static unsigned usualness(const char *path, bool has_functions)
{
    if (strchr(path, '/') && !bytes_start_with(bytes_of(path), "src/"))
        return 0;
    return is_called(path, has_functions ? "solution" : "__main__") ? 3
           : is_called(path, "main")                                ? 2
                                     : is_called(path, "solution") || is_called(path, "index");
}

static int compare_depths(const char *a, const char *b)
{
    return (int)text_count(bytes_of(a), '/') - (int)text_count(bytes_of(b), '/');
}

int survey_compare_names(const char *a, const char *b)
{
    return compare_depths(a, b)     ? compare_depths(a, b)
           : strlen(a) != strlen(b) ? (int)strlen(a) - (int)strlen(b)
                                    : strcmp(a, b);
}

static int compare_sources(const void *left, const void *right)
{
    const struct source *a = left, *b = right;
    return a->merits != b->merits ? (int)b->merits - (int)a->merits
                                  : survey_compare_names(a->name, b->name);
}

/* What follows "lab" in "lab (1).c", "lab2.c" or "lab - Copy.c". */
static bool marks_a_copy(struct bytes ending)
{
    SCOPED_ARENA(arena);
    while (ending.size) {
        const char *word = take_last_word(&arena, &ending);
        if (word[0] && !text_has_word(bytes_of(COPY_WORDS " v"), word))
            return false;
    }
    return true;
}

/* The sources are in order, so an original comes before its copies. */
static void find_originals(struct source *sources, size_t count)
{
    SCOPED_MAP(stems);
    for (size_t i = 0, first = 0; i < count; i++) {
        struct bytes stem = path_without_extension(path_name(sources[i].name));
        for (size_t size = 1; size <= stem.size && !sources[i].is_given; size++)
            if (map_get(&stems, (struct bytes){stem.data, size}, &first) &&
                (size < stem.size ? marks_a_copy(bytes_after(stem, size))
                                  : compare_depths(sources[first].name, sources[i].name) < 0))
                sources[i].original = sources[first].name;
        if (!map_get(&stems, stem, NULL))
            map_set(&stems, stem, i);
    }
}

/* A source that has a main of its own is imported by its whole name; a script, by its stem. */
static void find_imports(struct source *sources, size_t count, bool has_main)
{
    SCOPED_MAP(imported);
    for (size_t i = 0; i < count; i++) {
        struct bytes rest = sources[i].is_aside ? bytes_of("") : sources[i].text, line;
        while (text_next_line(&rest, &line)) {
            if (!text_has_name(line, "import") && !text_has_name(line, "include") &&
                !text_has_name(line, "require"))
                continue;
            for (size_t start = 0, end = 0; end <= line.size; end++) {
                if (end < line.size &&
                    !strchr(has_main ? " \t\"<>/" : " \t\"'(),;/.", line.data[end]))
                    continue;
                struct bytes word = {line.data + start, end - start};
                size_t importer = i;
                map_get(&imported, word, &importer);
                map_set(&imported, word, importer == i ? i : count);
                start = end + 1;
            }
        }
    }
    for (size_t i = 0, importer = 0; i < count; i++) {
        const char *name = path_name(sources[i].name);
        sources[i].is_imported =
            map_get(&imported, has_main ? bytes_of(name) : path_without_extension(name),
                    &importer) &&
            importer != i;
    }
}

static bool starts_definition(const struct c_tokens *tokens, const struct c_token *name)
{
    enum { MOST_HEADING_TOKENS = 200 };
    if ((name > tokens->items && c_token_is_any(name - 1, "def class struct function")) ||
        (c_token_is(name + 1, "=") && !c_token_is(name + 2, "=")))
        return true;
    long depth = 0;
    for (const struct c_token *token = name + 1;
         c_token_is(name + 1, "(") && token->kind != C_END && token < name + MOST_HEADING_TOKENS;
         token++) {
        depth += c_token_is(token, "(") - c_token_is(token, ")");
        if (depth <= 0 && (depth < 0 || c_token_is_any(token, "{ } ; =")))
            return c_token_is(token, "{");
    }
    return false;
}

static void read_text(const struct compilation *compilation, struct source *source)
{
    SCOPED_ARENA(arena);
    SCOPED_MAP(wanted);
    const struct interface *interface = &compilation->spec->interface;
    const struct c_tokens tokens = c_tokens_of(&arena, source->text);
    for (size_t i = 0; i < interface->count; i++) {
        map_set(&wanted, bytes_of(interface->functions[i]->call_name), i);
        map_set(&wanted, bytes_of(interface->functions[i]->prototype.name), i);
    }
    if (!interface->count)
        map_set(&wanted, bytes_of("main"), 0);
    size_t function = 0;
    for (const struct c_token *token = tokens.items; token->kind != C_END; token++)
        if (map_get(&wanted, token->text, &function) && source->holds[function] != LIKELY)
            source->holds[function] = starts_definition(&tokens, token) ? LIKELY : MENTIONED;
    /* It may inherit what it mentions nowhere. */
    for (const struct c_token *token = tokens.items; token->kind != C_END; token++)
        if (c_token_is(token, "class") && c_token_is(token + 1, "Solution") &&
            c_token_is_any(token + 2, "( : extends"))
            for (size_t i = 0; !interface->is_class && i < interface->count; i++)
                source->holds[i] = LIKELY;
    struct bytes rest = bytes_of(interface->count ? "" : INPUT_WORDS), word;
    while (text_next_word(&rest, &word))
        if (text_has_name(source->text, arena_text(&arena, word)))
            source->merits |= MERIT_READS_INPUT;
}

/* Any script can be run, so one is likely only if it behaves as a program does. A compiled source
 * can get its main from a macro, and is the better bet beside a script that does not. */
static void weigh_as_program(struct source *source, bool has_main)
{
    bool is_guarded =
        bytes_contain(source->text, "__main__") || bytes_contain(source->text, "require.main");
    bool is_plain = !source->is_aside && !source->is_imported;
    if (has_main)
        source->holds[0] = source->holds[0] == LIKELY ? LIKELY : MENTIONED;
    else
        source->holds[0] = (usualness(path_name(source->name), false) && !source->is_aside) ||
                                   (is_plain && (is_guarded || source->merits & MERIT_READS_INPUT))
                               ? LIKELY
                               : POSSIBLE;
    source->merits |= has_main ? MERIT_HAS_MAIN : 0;
}

/* The work itself is tried before a plain copy of it, even if its text is too broken to tell what
 * it holds. A lab2.c may be other work than lab.c. */
static void put_originals_first(struct source *sources, size_t count, size_t holds)
{
    SCOPED_MAP(positions);
    for (size_t i = 0, at = 0; i < count; i++) {
        const struct source *copy = &sources[i];
        map_set(&positions, bytes_of(copy->name), i);
        if (!copy->original || !map_get(&positions, bytes_of(copy->original), &at) ||
            !(has_any_word(bytes_of(copy->name), COPY_WORDS) || strchr(copy->name, '(')))
            continue;
        for (size_t j = 0; j < holds; j++)
            if (copy->holds[j] == LIKELY)
                sources[at].holds[j] = LIKELY;
    }
}

void survey_sources(struct compilation *compilation)
{
    struct source *sources = compilation->sources;
    size_t count = compilation->source_count, functions = compilation->spec->interface.count;
    bool has_main = compilation->kit->language->has_main;
    for (size_t i = 0; i < count; i++)
        sources[i].merits = survey_is_aside(sources[i].name) ? 0 : MERIT_NOT_ASIDE;
    if (count > 1)
        qsort(sources, count, sizeof *sources, compare_sources);
    find_originals(sources, count);
    bool has_work = false;
    for (struct source *source = sources; source < sources + count; source++) {
        source->is_aside = !source->is_given && (!source->merits || source->original);
        source->is_superseded =
            has_work && !source->is_given && has_any_word(folder_of(source->name), OLD_WORDS);
        has_work |= !source->is_given && !source->is_aside;
    }
    find_imports(sources, count, has_main);
    for (struct source *source = sources; source < sources + count; source++) {
        source->holds =
            arena_allocate(compilation->arena, larger(functions, 1), sizeof *source->holds);
        source->merits = (source->is_given ? 0 : MERIT_OWN) |
                         (source->is_aside ? 0 : MERIT_NOT_ASIDE) |
                         usualness(source->name, functions) * MERIT_USUAL_NAME |
                         (source->is_imported ? 0 : MERIT_NOT_IMPORTED);
        read_text(compilation, source);
        if (!functions)
            weigh_as_program(source, has_main);
    }
    put_originals_first(sources, count, larger(functions, 1));
    if (count > 1)
        qsort(sources, count, sizeof *sources, compare_sources);
}

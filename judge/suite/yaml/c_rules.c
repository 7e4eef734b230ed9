/* A suite's `leaks`, `failing_malloc`, `forbid` and `allow`. */
#include <ctype.h>
#include <dlfcn.h>

#include "harness/base/text.h"
#include "judge/suite/yaml/suite.h"

/* What a misspelt name is most likely meant to be. */
#define USUAL_NAMES                                                                              \
    "abs atoi calloc exit fgets fopen fprintf free getchar getline gets isalpha isdigit malloc " \
    "memcmp memcpy memmove memset pow printf putchar puts qsort read realloc scanf snprintf "    \
    "sprintf sqrt strcat strchr strcmp strcpy strdup strlen strncmp strncpy strstr strtok "      \
    "strtol system tolower toupper write"

/* The shared libc has no symbol for these. */
#define UNSEEN_NAMES "assert atexit at_quick_exit pthread_atfork *stat sigsetjmp"

/* Compiled code never names these. */
#define NO_FUNCTIONS "alloca va_* offsetof sizeof goto for while do switch new delete"

static bool is_identifier(struct bytes text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!isalnum(text.data[i] & 0xff) && text.data[i] != '_')
            return false;
    return text.size && !isdigit(text.data[0] & 0xff);
}

static bool is_mentioned(struct named_files files, const char *name)
{
    for (size_t i = 0; i < files.count; i++)
        if (text_has_name(files.items[i].content, name))
            return true;
    return false;
}

/* An unknown name may come from a library that the flags name, so it gets only a warning. */
static void warn_if_unknown(struct suite_reader *reader, const struct node *node, const char *name)
{
    struct suite *suite = reader->suite;
    if (dlsym(RTLD_DEFAULT, name) || text_matches_any(name, UNSEEN_NAMES " " NO_FUNCTIONS) ||
        is_mentioned(suite->headers, name) || is_mentioned(suite->sources, name))
        return;
    struct suggestion suggestion = {.typed = name};
    struct words usual = {0};
    words_add_split(&reader->file->arena, &usual, USUAL_NAMES);
    for (size_t i = 0; i < usual.count; i++)
        suggestion_offer(&suggestion, usual.items[i]);
    suite_warn(suite, "%s:%u: the C library has no function \"%.80s\"%s%s%s", suite->path,
               node->place.line, name, suggestion.best ? "; did you mean \"" : "",
               suggestion.best ? suggestion.best : "", suggestion.best ? "\"?" : "");
}

static bool read_name(struct suite_reader *reader, const struct node *node, struct bytes word,
                      struct words *names)
{
    struct suite *suite = reader->suite;
    const char *name = arena_text(&suite->arena, word);
    bool forbids = names == &suite->c_rules.forbidden;
    if (!is_identifier(word))
        return yaml_mistake(reader->file, node->place,
                            "\"%.80s\" is not the name of a function; list them as in "
                            "[strlen, printf]",
                            name);
    if (forbids && text_matches_any(name, NO_FUNCTIONS))
        return yaml_mistake(reader->file, node->place,
                            "\"%s\" is not a function, so its use cannot be seen", name);
    if (!forbids && words_contain(&suite->c_rules.forbidden, name))
        return yaml_mistake(reader->file, node->place, "\"%.80s\" is both forbidden and allowed",
                            name);
    warn_if_unknown(reader, node, name);
    words_add(&suite->arena, names, name);
    return true;
}

/* A list of names, or one line of them. */
static bool read_names(struct suite_reader *reader, const struct node *node, const char *what,
                       struct words *names)
{
    bool is_list = node && node->shape == NODE_LIST;
    for (size_t i = 0; node && i < (is_list ? node->count : 1); i++) {
        const struct node *item = is_list ? &node->items[i] : node;
        if (item->shape != NODE_SCALAR || node_is_null(item) || node_as_bool(item, &(bool){false}))
            return yaml_wrong_kind(reader->file, item, what, "a list of functions' names");
        for (struct bytes rest = node_text(item), word; text_next_word(&rest, &word);)
            if (!read_name(reader, item, word, names))
                return false;
    }
    return true;
}

bool yaml_read_c_rules(struct suite_reader *reader, const struct suite_keys *found)
{
    struct c_rules *rules = &reader->suite->c_rules;
    struct yaml_file *file = reader->file;
    rules->allows_only = found->allow;
    if (!yaml_read_bool(file, found->leaks, "\"leaks\"", &rules->checks_leaks) ||
        !yaml_read_bool(file, found->failing_malloc, "\"failing_malloc\"",
                        &rules->fails_allocations) ||
        !read_names(reader, found->forbid, "\"forbid\"", &rules->forbidden) ||
        !read_names(reader, found->allow, "\"allow\"", &rules->allowed))
        return false;
    const struct node *stated = rules->checks_leaks        ? found->leaks
                                : rules->fails_allocations ? found->failing_malloc
                                : rules->forbidden.count   ? found->forbid
                                                           : found->allow;
    return !stated || !reader->suite->is_project || reader->suite->build ||
           yaml_mistake(file, stated[-1].place,
                        "\"%s\" needs a compiler to be run, but this suite has \"run\" and no "
                        "\"build\"",
                        stated[-1].text);
}

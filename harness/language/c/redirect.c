#include "harness/language/c/redirect.h"

#include "harness/base/text.h"
#include "harness/compile/authorship.h"

#define COMMON_FLAGS                                                                   \
    "-g1 -gdwarf-4 -U_FORTIFY_SOURCE -fno-optimize-sibling-calls -fno-builtin-malloc " \
    "-fno-builtin-calloc -fno-builtin-realloc -fno-builtin-free -fno-builtin-strdup "  \
    "-fno-builtin-strndup -fno-builtin-aligned_alloc -fno-builtin-posix_memalign "     \
    "-fno-builtin-memalign -fno-builtin-valloc "
#define GCC_FLAGS COMMON_FLAGS "-fno-crossjumping -fno-tree-tail-merge -fno-ipa-icf "

/* To functions of driver/allocators.c. The teacher's code has to be seen only where it could free
 * a block of the candidate's, or end the run. */
static const struct {
    const char *names;
    const char *own;   /* NULL for "rookjudge_" and the same name */
    const char *given; /* NULL to leave it alone */
} redirections[] = {
    {"malloc calloc aligned_alloc posix_memalign memalign valloc strdup strndup wcsdup asprintf "
     "vasprintf realpath getcwd exit",
     NULL, NULL},
    {"free _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm", "rookjudge_free", "rookjudge_free"},
    {"realloc", NULL, "__wrap_realloc"},
    {"reallocarray", NULL, "rookjudge_reallocarray"},
    {"getline", NULL, "rookjudge_getline"},
    {"getdelim __getdelim", "rookjudge_getdelim", "rookjudge_getdelim"},
    {"_Znwm _Znam", "rookjudge_new", NULL},
    {"fork", NULL, "rookjudge_fork"},
    {"_exit _Exit", "rookjudge__exit", "rookjudge__exit"},
};

const char *c_redirect_compile_flags(bool is_clang, long gcc_version)
{
    return is_clang            ? COMMON_FLAGS "-Xclang -mllvm -Xclang -enable-tail-merge=false"
           : gcc_version >= 10 ? GCC_FLAGS "-fno-allocation-dce"
                               : GCC_FLAGS;
}

static bool has_own_allocator(const struct c_selection *selection)
{
    static const char *const names[] = {"malloc",        "free",        "_Znwm",         "_ZdlPv",
                                        "__wrap_malloc", "__wrap_free", "__wrap_realloc"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (map_get(&selection->defined, bytes_of(names[i]), NULL))
            return true;
    return false;
}

static bool is_watched(const struct c_selection *selection)
{
    return selection->project->compilation->kit->watches_heap && !has_own_allocator(selection);
}

static const char *new_name(struct arena *arena, const char *name, bool is_given)
{
    for (size_t i = 0; i < COUNT_OF(redirections); i++)
        if (text_matches_any(name, redirections[i].names))
            return is_given              ? redirections[i].given
                   : redirections[i].own ? redirections[i].own
                                         : arena_printf(arena, "rookjudge_%s", name);
    return NULL;
}

void c_redirect_unit(const struct c_selection *selection, const struct c_unit *unit,
                     bool is_for_executable, struct buffer *copy)
{
    const struct c_object *object = &unit->object;
    if (!is_watched(selection))
        return;
    for (const struct c_symbol *symbol = object->symbols;
         symbol < object->symbols + object->symbol_count; symbol++) {
        const char *name = c_selection_lacks(selection, symbol->name)
                               ? new_name(selection->project->compilation->arena, symbol->name,
                                          unit->source->is_given && !unit->holds_own_code)
                               : NULL;
        if (name)
            c_object_rename(copy, object, symbol, name);
        /* A library finds the driver only when it is loaded. */
        if (name && !is_for_executable)
            c_object_weaken(copy->data, symbol);
    }
}

void c_redirect_archives(const struct c_selection *selection, struct words *command)
{
    if (selection->project->archives.count && is_watched(selection))
        words_add(selection->project->compilation->arena, command,
                  "-Wl,--wrap=free,--wrap=realloc,--ignore-unresolved-symbol=__wrap_free,"
                  "--ignore-unresolved-symbol=__wrap_realloc");
}

void c_redirect_finish(const struct c_selection *selection, struct artifact *artifact)
{
    struct compilation *compilation = selection->project->compilation;
    if (is_watched(selection))
        named_files_add(compilation->arena, &artifact->files,
                        (struct named_file){AUTHORSHIP_FILE,
                                            authorship_list(compilation->arena, compilation->files,
                                                            compilation->given_count)});
    else if (compilation->kit->watches_heap)
        compilation->gap =
            "This program has a malloc or free of its own, so its heap was not checked.\n";
}

/* Its own calls have to reach libc, and its own names must not meet the project's. */
void c_redirect_prepare_watcher(struct bytes watcher, struct buffer *copy)
{
    SCOPED_ARENA(arena);
    struct c_object object = {0};
    c_object_read(&arena, watcher, &object);
    buffer_add_bytes(copy, watcher);
    for (const struct c_symbol *symbol = object.symbols;
         symbol < object.symbols + object.symbol_count; symbol++)
        if (symbol->is_defined ? !bytes_start_with(bytes_of(symbol->name), "rookjudge_")
                               : new_name(&arena, symbol->name, false) != NULL)
            c_object_rename(copy, &object, symbol,
                            arena_printf(&arena, "%s%s",
                                         symbol->is_defined ? "rookjudge_own_" : "__real_",
                                         symbol->name));
}

const char *c_redirect_link_flags(struct arena *arena, bool for_cpp)
{
    SCOPED_BUFFER(flags);
    for (size_t i = 0; i < COUNT_OF(redirections); i++) {
        for (struct bytes rest = bytes_of(redirections[i].names), word;
             text_next_word(&rest, &word);) {
            const char *name = arena_text(arena, word);
            if (bytes_start_with(word, "_Z") == for_cpp)
                buffer_printf(&flags, "-Wl,--wrap=%s,--defsym=__wrap_%s=%s\n", name, name,
                              new_name(arena, name, false));
        }
    }
    buffer_add_text(&flags, for_cpp ? "" : "-ldl\n");
    return arena_text(arena, buffer_bytes(&flags));
}

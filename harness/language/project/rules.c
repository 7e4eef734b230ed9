#include "harness/language/project/rules.h"

#include "harness/base/embed.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/authorship.h"
#include "harness/compile/survey.h"
#include "harness/language/c/redirect.h"
#include "harness/language/c/uses.h"

EMBED(compiler_sh, "harness/language/project/compiler.sh")
EMBED(watcher_object, WATCHER_FILE)

static const struct c_rules *rules_of(const struct compilation *compilation)
{
    static const struct c_rules none;
    return compilation->kit->language->keeps_c_rules ? &compilation->spec->c_rules : &none;
}

static void add_file(struct arena *arena, struct named_files *files, const char *name,
                     struct bytes content)
{
    named_files_add(arena, files,
                    (struct named_file){arena_printf(arena, RULES_FOLDER "%s", name),
                                        arena_bytes(arena, content)});
}

static void add_compilers(const struct compilation *compilation, struct named_files *files)
{
    struct arena *arena = compilation->arena;
    struct words names = {0};
    words_add_split(arena, &names, "cc gcc c++ g++ clang clang++ c89 c99");
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i],
                   *path = toolchain_helper(&compilation->kit->toolchain, arena, name),
                   *real = path ? path_resolve(arena, path) : NULL;
        if (!real)
            continue;
        add_file(arena, files, arena_printf(arena, "bin/%s", name), compiler_sh());
        add_file(arena, files, arena_printf(arena, "bin/%s.path", name),
                 bytes_of(arena_printf(arena, "%s\n", path)));
        add_file(arena, files, arena_printf(arena, "bin/%s.flags", name),
                 bytes_of(c_redirect_compile_flags(strstr(path_name(real), "clang"), 0)));
    }
}

const char *project_rules_stage(const struct compilation *compilation, struct named_files *files)
{
    const struct c_rules *rules = rules_of(compilation);
    struct arena *arena = compilation->arena;
    if (!c_rules_watch_heap(rules) && !c_rules_name_functions(rules))
        return "";
    add_compilers(compilation, files);
    if (c_rules_name_functions(rules)) {
        add_file(arena, files, "literal/", bytes_of(""));
        add_file(arena, files, "literal-flags", bytes_of(LITERAL_OPTIONS));
        add_file(arena, files, "literal.h", bytes_of(LITERAL_HEADER_TEXT));
    }
    if (c_rules_watch_heap(rules)) {
        SCOPED_BUFFER(watcher);
        c_redirect_prepare_watcher(watcher_object(), &watcher);
        add_file(arena, files, "watcher", buffer_bytes(&watcher));
        add_file(arena, files, "link-flags", bytes_of(c_redirect_link_flags(arena, false)));
        add_file(arena, files, "cpp-link-flags", bytes_of(c_redirect_link_flags(arena, true)));
    }
    return "PATH=$PWD/" RULES_FOLDER "bin:$PATH; ";
}

static const struct named_file *file_ending_in(struct named_files files, const char *path)
{
    for (size_t i = 0; i < files.count; i++)
        if (same_text(path_name(files.items[i].name), path_name(path)))
            return &files.items[i];
    return NULL;
}

/* Skips generated sources and CMake's trial programs, which are not the author's, and the author's
 * own test programs, which are not graded. */
static void take_unit(struct c_selection *selection, struct named_files made,
                      const struct named_file *literal)
{
    const struct compilation *compilation = selection->project->compilation;
    struct arena *arena = compilation->arena;
    const struct named_file *name = named_files_find(made,
                                                     arena_printf(arena, "%s.name", literal->name)),
                            *file = name ? file_ending_in(compilation->files,
                                                          arena_text(arena, name->content))
                                         : NULL;
    struct c_unit unit = {.state = C_UNIT_BUILT};
    if (!file || !c_object_read(arena, literal->content, &unit.literal) ||
        (survey_is_aside(file->name) && c_object_defines(&unit.literal, "main")))
        return;
    const struct source source = {
        .name = file->name, .is_given = file < compilation->files.items + compilation->given_count};
    unit.source = arena_copy(arena, &source, 1, sizeof source);
    unit.object = unit.literal;
    c_selection_take(selection, arena_copy(arena, &unit, 1, sizeof unit));
}

static bool check_uses(struct compilation *compilation, struct named_files made,
                       struct artifact *artifact)
{
    struct c_project project = {.compilation = compilation, .stage_mark = UINT64_MAX};
    SCOPED(c_selection_free) struct c_selection selection = {.project = &project};
    for (size_t i = 0; i < made.count; i++)
        take_unit(&selection, made, &made.items[i]);
    c_uses_check(&selection, artifact);
    return selection.count;
}

/* A library of the project's own, or a static libc, would free blocks unseen. */
static bool is_watched(struct named_files made, struct named_files built)
{
    bool has_watcher = false;
    for (size_t i = 0; i < built.count; i++)
        has_watcher |= bytes_start_with(built.items[i].content, "\177ELF") &&
                       bytes_contain(built.items[i].content, "__wrap_malloc");
    return has_watcher && !named_files_find(made, RULES_FOLDER "unwatched");
}

void project_rules_finish(struct compilation *compilation, struct artifact *artifact)
{
    const struct c_rules *rules = rules_of(compilation);
    struct arena *arena = compilation->arena;
    struct named_files made = {0}, built = {0};
    for (const struct named_file *file = artifact->files.items;
         file < artifact->files.items + artifact->files.count; file++)
        if (!artifact_file_is_ours(file->name))
            named_files_add(arena,
                            bytes_start_with(bytes_of(file->name), RULES_FOLDER) ? &made : &built,
                            *file);
    artifact->files = built;
    if (c_rules_name_functions(rules) && !check_uses(compilation, made, artifact))
        compilation->gap = "The build called no C compiler by a usual name, so the rules for C "
                           "were not checked.\n";
    if (c_rules_watch_heap(rules) && is_watched(made, built))
        named_files_add(
            arena, &artifact->files,
            (struct named_file){AUTHORSHIP_FILE, authorship_list(arena, compilation->files,
                                                                 compilation->given_count)});
    else if (c_rules_watch_heap(rules) && !compilation->gap)
        compilation->gap =
            "The heap was not checked. That needs an unstripped program with no malloc of its own, "
            "linked by cc, gcc or clang without -static, -shared or --wrap.\n";
}

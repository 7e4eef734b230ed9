/* A validator that is a folder with a "build" script, a "run" script, or both. */
#include "harness/base/path.h"
#include "harness/language/commands/recipe.h"

#define STAGED_FOLDER "program"

/* Every staged file is executable already, so it does no harm that a tool's chmod does nothing. */
#define BUILD_LINE \
    "cp -R " STAGE_FROM_WORK STAGED_FOLDER "/. . && if [ -f build ]; then ./build >&2; fi"

static void add_once(struct arena *arena, struct words *words, const char *word)
{
    if (!words_contain(words, word))
        words_add(arena, words, word);
}

/* Such scripts may use every language's toolchain. */
static bool prepare(struct kit *kit, const struct build_spec *spec, struct sandbox_set *sandboxes,
                    struct error *error)
{
    (void)sandboxes, (void)error;
    struct arena *arena = &kit->arena;
    struct words *trees = &kit->toolchain.trees;
    struct words *compilers = kit->state = arena_allocate(arena, 1, sizeof *compilers);
    const char *search_path = kit->toolchain.search_path;
    for (size_t i = 0; i < spec->language_count; i++) {
        const struct kit *other = builder_kit(kit->builder, spec, &spec->languages[i]);
        if (other->lacks_toolchain)
            continue;
        const char *home = path_folder(arena, other->toolchain.command.items[0]);
        if (same_text(path_name(home), "bin") && !words_contain(trees, home)) {
            words_add(arena, trees, home);
            search_path = arena_printf(arena, "%s:%s", home, search_path);
        }
        for (size_t j = 0; j < other->toolchain.trees.count; j++)
            add_once(arena, trees, other->toolchain.trees.items[j]);
        words_add(arena, compilers, other->toolchain.command.items[0]);
    }
    kit->tool_plan.trees = *trees;
    kit->tool_plan.environment.items[0] = kit->environment.items[0] =
        arena_printf(arena, "PATH=%s", search_path);
    return true;
}

/* The artifact is every file of the folder, once "build" has run. */
static enum attempt build(struct compilation *compilation, const struct source *entry, size_t only,
                          struct artifact *artifact)
{
    (void)entry, (void)only;
    struct arena *arena = compilation->arena;
    const struct named_files own = compilation->spec->submission->files;
    const struct words *compilers = compilation->kit->state;
    compilation->files = (struct named_files){0};
    for (size_t i = 0; i < own.count; i++)
        named_files_add(arena, &compilation->files,
                        (struct named_file){path_join(arena, STAGED_FOLDER, own.items[i].name),
                                            own.items[i].content});
    for (size_t i = 0; i < compilers->count; i++)
        buffer_printf(compilation->dependencies, "%s\n", compilers->items[i]);
    const char *words[] = {"/bin/sh", "-c", BUILD_LINE};
    SCOPED_PRODUCT(product);
    struct sandbox *sandbox = compilation_stage(compilation);
    if (!sandbox || compilation_run(compilation, &(struct words){words, COUNT_OF(words)},
                                    &product) == TOOL_FAULT)
        return ATTEMPT_FAULT;
    if (product.is_built)
        recipe_collect(arena, sandbox_work_folder(sandbox), STAGED_FOLDER "/", artifact);
    bool can_run = named_files_find(artifact->files, STAGED_FOLDER "/run");
    artifact->launcher = LAUNCH_RUNTIME;
    artifact->messages = arena_printf(
        arena, "%s%s", buffer_text(&product.messages),
        product.is_built && !can_run ? "after its \"build\" script, there is no file \"run\"" : "");
    compilation->is_fleeting |= !can_run;
    return can_run ? ATTEMPT_BUILT : ATTEMPT_BROKEN;
}

const struct language language_scripts = {
    .name = "shell",
    .key = "scripts",
    .extensions = "",
    .recipe = &(const struct recipe){.prepare = prepare, .build = build},
    .compilers = "/bin/sh",
    .compiler_variable = "",
    .package = "dash",
    .tool_environment = "LC_ALL=C CCACHE_DISABLE=1",
    .probes_sockets = true,
    /* By way of the shell, which also runs a script that has no #! line. */
    .run = "/bin/sh -c 'exec \"$PWD/{stage}" STAGED_FOLDER "/run\" \"$@\"' run",
};

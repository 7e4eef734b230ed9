#include "harness/compile/scripted.h"

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/suite/fingerprint.h"

#define STAGED_FOLDER "program"

/* No sandbox may change a file's mode, and every staged file is executable already. */
#define IDLE_CHMOD "#!/bin/sh\n"
#define BUILD_LINE                                                                              \
    "cp -R " STAGE_FROM_WORK STAGED_FOLDER "/. . && PATH=$PWD/" STAGE_FROM_WORK "bin:$PATH && " \
    "if [ -f build ]; then ./build >&2; fi"

void scripted_prepare(struct builder *builder)
{
    struct kit *kit = builder_add_kit(builder, languages);
    struct arena *arena = &kit->arena;
    struct words trees = {0};
    struct hasher hasher = hasher_start();
    const char *search_path = kit->toolchain.search_path;
    words_add_all(arena, &trees, &kit->toolchain.trees);
    hasher_add_text(&hasher, kit->identity.hex);
    for (const struct language *language = languages + 1; language->name; language++) {
        const struct kit *other = builder_add_kit(builder, language);
        if (other->lacks_toolchain)
            continue;
        const char *home = path_folder(arena, other->toolchain.command.items[0]);
        if (same_text(path_name(home), "bin") && !words_contain(&trees, home)) {
            words_add(arena, &trees, home);
            search_path = arena_printf(arena, "%s:%s", home, search_path);
        }
        for (size_t i = 0; i < other->toolchain.trees.count; i++)
            if (!words_contain(&trees, other->toolchain.trees.items[i]))
                words_add(arena, &trees, other->toolchain.trees.items[i]);
        hasher_add_text(&hasher, other->identity.hex);
    }
    kit->identity = hasher_finish(&hasher);
    kit->tool_plan.probes_sockets = kit->case_plan.probes_sockets = true;
    kit->tool_plan.trees = kit->case_plan.trees = trees;
    kit->tool_plan.environment.items[0] = kit->case_plan.environment.items[0] =
        arena_printf(arena, "PATH=%s", search_path);
}

static void pack(const char *folder, struct artifact *artifact)
{
    SCOPED_ARENA(arena);
    struct words names = {0};
    folder_list(&arena, folder, &names);
    struct value parts = value_list(&arena, 2 * names.count);
    parts.count = 0;
    artifact->is_built = false;
    for (size_t i = 0; i < names.count; i++) {
        SCOPED_BUFFER(content);
        const char *path = path_resolve(&arena, path_join(&arena, folder, names.items[i]));
        if (!path || !path_is_within(path, folder) ||
            !file_read_untrusted(path, SANDBOX_TOOL_FILE_BYTES, &content))
            continue;
        parts.items[parts.count++] = value_string(bytes_of(names.items[i]));
        parts.items[parts.count++] = value_string(arena_bytes(&arena, buffer_bytes(&content)));
        artifact->is_built |= same_text(names.items[i], "run");
    }
    buffer_truncate(&artifact->product, 0);
    value_encode(&artifact->product, &parts);
    buffer_repeat(&artifact->messages, "after its \"build\" script, there is no file \"run\"",
                  !artifact->is_built);
}

bool scripted_build(struct kit *kit, struct sandbox *tools, struct named_files files,
                    struct artifact *artifact, struct error *error)
{
    SCOPED_ARENA(arena);
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, kit->identity.hex);
    fingerprint_add_files(&hasher, files);
    struct digest key = hasher_finish(&hasher);
    if (cache_get(kit->cache, &key, artifact))
        return true;
    bool is_staged = sandbox_clear_stage(tools, error) &&
                     sandbox_stage(tools, "bin/chmod", bytes_of(IDLE_CHMOD), error);
    for (size_t i = 0; is_staged && i < files.count; i++)
        is_staged = sandbox_stage(tools, path_join(&arena, STAGED_FOLDER, files.items[i].name),
                                  files.items[i].content, error);
    const char *words[] = {"/bin/sh", "-c", BUILD_LINE};
    if (!is_staged || tool_run(tools, &(struct words){words, COUNT_OF(words)}, &kit->limits,
                               artifact, error) == TOOL_FAULT)
        return false;
    if (artifact->is_built)
        pack(sandbox_work_folder(tools), artifact);
    if (artifact->is_built)
        cache_put(kit->cache, &key, artifact);
    return true;
}

bool scripted_stage(struct sandbox *sandbox, const struct artifact *artifact, struct error *error)
{
    SCOPED_ARENA(arena);
    struct value parts = value_decoded(&arena, buffer_bytes(&artifact->product));
    for (size_t i = 0; i + 1 < parts.count; i += 2)
        if (!sandbox_stage(
                sandbox,
                path_join(&arena, STAGED_FOLDER, arena_text(&arena, value_bytes(&parts.items[i]))),
                value_bytes(&parts.items[i + 1]), error))
            return false;
    return true;
}

/* By way of the shell, which also runs a script that has no #! line. */
void scripted_add_command(struct arena *arena, struct words *command)
{
    words_add_split(arena, command,
                    "/bin/sh -c 'exec \"$PWD/" STAGE_FROM_WORK STAGED_FOLDER "/run\" \"$@\"' run");
}

#include "harness/language/cpp/recipe.h"

#include "harness/base/embed.h"
#include "harness/base/path.h"
#include "harness/language/c/messages.h"
#include "harness/language/c/recipe.h"
#include "harness/language/c/source.h"

EMBED(cpp_prelude, "harness/language/cpp/prelude.hpp")
EMBED(cpp_driver, "harness/language/cpp/driver.hpp")
EMBED(cpp_entry, "harness/language/c/driver/entry.h")

#define CPP_UNIT_FILE GENERATED_PREFIX "unit.cpp"

/* -g1 is what turns an uncaught exception's addresses into a line. */
#define COMPILE                                                                              \
    "{compiler} -std=gnu++20 -O2 -g1 -gdwarf-4 {flags} -pipe -fPIC -fvisibility=hidden -MD " \
    "-MF " TOOL_DEPENDENCIES " -o " TOOL_PRODUCT
#define LINK \
    "-shared -Wl,-z,defs,-Bsymbolic,-z,noseparate-code,-z,norelro,--build-id=none,--as-needed"

static struct words command_for(const struct kit *kit, struct arena *arena, const char *rest)
{
    struct words command = kit_command(kit, arena, COMPILE, &(struct command_parts){0});
    if (kit->sanitize)
        words_add_split(arena, &command, SANITIZER_FLAGS " -D_GLIBCXX_SANITIZE_VECTOR");
    words_add_split(arena, &command, rest);
    return command;
}

static bool stage_headers(struct sandbox *tools, struct error *error)
{
    return sandbox_stage(tools, CPP_PRELUDE_FILE, cpp_prelude(), error) &&
           sandbox_stage(tools, CPP_DRIVER_FILE, cpp_driver(), error) &&
           sandbox_stage(tools, ENTRY_HEADER, cpp_entry(), error);
}

bool cpp_prepare(struct kit *kit, struct sandbox *tools, struct error *error)
{
    return kit_check_types(kit, error) && c_prepare(kit, tools, error);
}

/* The standard library takes most of a small file's time, so functions get it precompiled. If that
 * fails they only lose time. It is too large to fetch from the cache before it is needed. */
static void precompile(struct kit *kit, struct sandbox *tools)
{
    SCOPED_ERROR(harmless);
    pthread_mutex_lock(&kit->lock);
    if (!kit->has_tried_precompiling && kit->suite->interface.count && !kit->c.is_clang &&
        (kit->cache->folder || kit->worth_precompiling) && sandbox_clear_stage(tools, &harmless) &&
        stage_headers(tools, &harmless)) {
        struct words command =
            command_for(kit, &kit->arena, "-x c++-header " STAGE_FROM_WORK CPP_PRELUDE_FILE);
        kit_share(kit, tools, &command, &harmless);
    }
    kit->has_tried_precompiling = true;
    pthread_mutex_unlock(&kit->lock);
}

/* The other sources are built too, unless they are included, or are programs or copies themselves.
 */
static void add_linked(const struct kit *kit, struct arena *arena, const struct staged_files *files,
                       struct words *command)
{
    for (const struct named_file *file = files->items + 1; file < files->items + files->count;
         file++) {
        bool is_apart = language_of(file->name) != kit->language || kit_has_main(file->content) ||
                        bytes_contain(file->content, "class Solution") ||
                        bytes_contain(files->items->content,
                                      arena_printf(arena, "%s\"", path_name(file->name)));
        words_add(
            arena, command,
            arena_printf(arena, "-idirafter" STAGE_FROM_WORK "%s", path_folder(arena, file->name)));
        if (!is_apart)
            words_add(arena, command, arena_printf(arena, STAGE_FROM_WORK "%s", file->name));
    }
}

static enum tool_result compile(const struct kit *kit, struct sandbox *tools,
                                const struct staged_files *files, struct bytes unit,
                                struct artifact *artifact, struct error *error)
{
    SCOPED_ARENA(arena);
    struct words command = command_for(kit, &arena, STAGE_FROM_WORK CPP_UNIT_FILE " " LINK);
    add_linked(kit, &arena, files, &command);
    words_add_split(&arena, &command,
                    !kit->c.is_clang ? "-fpch-deps -fno-use-linker-plugin -fmax-errors=10"
                    : kit->sanitize  ? "-shared-libasan"
                                     : "");
    if (!kit_stage_files(kit, tools, files, error) || !stage_headers(tools, error) ||
        !sandbox_stage(tools, CPP_UNIT_FILE, unit, error))
        return TOOL_FAULT;
    return tool_run(tools, &command, &kit->limits, artifact, error);
}

/* Before a candidate is blamed: can a trivial file be built? */
static bool check_compiler(struct kit *kit, struct sandbox *tools, struct error *error)
{
    SCOPED_ARTIFACT(trivial);
    if (kit->c.is_known_to_work)
        return true;
    if (compile(kit, tools, &(struct staged_files){.items = &(struct named_file){0}},
                bytes_of("#include <new>\nint *trivial() { return new int; }\n"), &trivial,
                error) == TOOL_FAULT)
        return false;
    kit->c.is_known_to_work = trivial.is_built;
    return trivial.is_built ||
           error_machine(
               error, "the C++ compiler %s cannot build a trivial file with these flags: %.1000s",
               kit->toolchain.command.items[0], buffer_text(&trivial.messages));
}

/* An error that is not in the author's own file is one in the calls, and means that they do not
 * fit. */
static void tidy_messages(struct artifact *artifact, const struct named_file *entry,
                          struct bytes refusal)
{
    SCOPED_ARENA(arena);
    struct c_outline outline = c_outline_of(&arena, entry->content);
    const char *path = arena_printf(&arena, STAGE_FROM_WORK "%s", entry->name);
    struct bytes messages = buffer_bytes(&artifact->messages);
    const char *first_error = strstr(messages.data, "error"),
               *generated = strstr(messages.data, GENERATED_PREFIX "calls");
    struct buffer tidy = {0};
    if (!artifact->is_built && generated && (!first_error || generated < first_error)) {
        buffer_add_bytes(&tidy, refusal);
    } else {
        if (!artifact->is_built)
            c_messages_add_lookalike(&tidy, &outline, path);
        c_messages_tidy(&tidy, messages, &outline, path);
    }
    if (!artifact->is_built && !bytes_contain(buffer_bytes(&tidy), "rror"))
        c_messages_add_early_end(&tidy, &outline, path);
    buffer_free(&artifact->messages);
    artifact->messages = tidy;
}

bool cpp_build(struct kit *kit, struct sandbox *tools, const struct build_order *order,
               struct artifact *artifact, struct error *error)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(cleaned);
    SCOPED_BUFFER(unit);
    SCOPED_BUFFER(refusal);
    struct staged_files files = kit_read_files(kit, &arena, order);
    c_source_clean(&cleaned, files.items->content);
    files.items->content = buffer_bytes(&cleaned);
    bool is_callable = cpp_write_unit(&unit, &refusal, kit->suite, order->only, files.items);
    struct hasher hasher = kit_hash_files(kit, &files);
    hasher_add(&hasher, buffer_bytes(&unit));
    hasher_add(&hasher, buffer_bytes(&refusal));
    struct digest key = hasher_finish(&hasher);
    if (!cache_get(kit->cache, &key, artifact)) {
        precompile(kit, tools);
        enum tool_result result = compile(kit, tools, &files, buffer_bytes(&unit), artifact, error);
        if (result == TOOL_FAULT || (!artifact->is_built && !check_compiler(kit, tools, error)))
            return false;
        if (result == TOOL_FINISHED && artifact->is_built && !is_callable) {
            artifact_free(artifact);
            buffer_add_bytes(&artifact->messages, buffer_bytes(&refusal));
        } else if (result == TOOL_FINISHED) {
            tidy_messages(artifact, files.items, buffer_bytes(&refusal));
        }
        if (result == TOOL_FINISHED &&
            !bytes_contain(buffer_bytes(&artifact->messages), "fatal error"))
            cache_put(kit->cache, &key, artifact);
    }
    tool_name_files(&artifact->messages, files.items[0].name, order->lone_path);
    return true;
}

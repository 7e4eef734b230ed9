#include "harness/language/commands/recipe.h"

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/compile/command.h"
#include "harness/sandbox/machine.h"

bool commands_prepare(struct kit *kit, const struct build_spec *spec, struct sandbox_set *sandboxes,
                      struct error *error)
{
    (void)spec;
    const struct language *language = kit->language;
    struct named_files driver = {0};
    /* Short of threads, Node.js hangs. */
    if (!machine_check_processes(language->threads, error))
        return false;
    for (size_t i = 0; language->driver_file && language->driver_file(i).name; i++)
        named_files_add(&kit->arena, &driver, language->driver_file(i));
    SCOPED_PRODUCT(shared);
    for (size_t i = 0; !language->share && i < driver.count; i++)
        buffer_add_bytes(&shared.content, driver.items[i].content);
    if (!language->share)
        return !driver.count || kit_share(kit, buffer_bytes(&shared.content), error);
    struct words command =
        command_fill(kit, &kit->arena, language->share, &(struct command_parts){0});
    if (kit_run_once(kit, sandboxes, "share", &command, driver, &shared, error) == TOOL_FAULT)
        return false;
    if (!shared.is_built)
        return error_machine(error,
                             "the %s toolchain at %s does not work (is %s installed?): %.1000s",
                             language->name, kit->toolchain.command.items[0], language->package,
                             buffer_text(&shared.messages));
    if (!kit_share(kit, buffer_bytes(&shared.content), error))
        return false;
    command_add_host(kit, &kit->arena, "build", &kit->tool_plan);
    return true;
}

void recipe_collect(struct arena *arena, const char *folder, const char *staged_folder,
                    struct artifact *artifact)
{
    struct words names = {0};
    folder_list(arena, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        SCOPED_BUFFER(content);
        const char *path = path_resolve(arena, path_join(arena, folder, names.items[i]));
        if (path && path_is_within(path, folder) &&
            file_read_untrusted(path, SANDBOX_TOOL_FILE_BYTES, &content))
            named_files_add(
                arena, &artifact->files,
                (struct named_file){arena_printf(arena, "%s%s", staged_folder, names.items[i]),
                                    arena_bytes(arena, buffer_bytes(&content))});
    }
}

static void add_files(const struct compilation *compilation, const struct sandbox *sandbox,
                      struct artifact *artifact)
{
    struct arena *arena = compilation->arena;
    recipe_collect(arena, path_join(arena, sandbox_work_folder(sandbox), "overlay"), "", artifact);
    const struct named_files made = artifact->files;
    for (size_t i = 0; i < compilation->files.count; i++)
        if (!named_files_find(made, compilation->files.items[i].name))
            named_files_add(arena, &artifact->files, compilation->files.items[i]);
}

static enum tool_result compile(struct compilation *compilation, const struct command_parts *parts,
                                struct product *product)
{
    const struct kit *kit = compilation->kit;
    const struct language *language = kit->language;
    const struct words command = command_fill(kit, compilation->arena, language->compile, parts);
    if (!language->resident)
        return compilation_run(compilation, &command, product);
    const struct words resident = command_fill(kit, compilation->arena, language->resident, parts);
    return compilation_ask(compilation, &resident, &command, product);
}

/* A limit is the submission's fault only if the toolchain can do a trivial file within it. */
static bool check_toolchain(struct compilation *compilation)
{
    const struct language *language = compilation->kit->language;
    struct arena *arena = compilation->arena;
    struct sandbox *sandbox = sandbox_for(compilation->sandboxes, &compilation->kit->tool_plan);
    struct command_parts parts = {.task =
                                      command_task(arena, &(struct build_spec){0}, ALL_FUNCTIONS)};
    const char *name = arena_printf(arena, GENERATED_PREFIX "trial%.*s",
                                    (int)strcspn(language->extensions, " "), language->extensions);
    words_add(arena, &parts.sources, name);
    SCOPED_PRODUCT(product);
    return sandbox_stage(sandbox, name, bytes_of(language->trials->source), compilation->error) &&
           compile(compilation, &parts, &product) != TOOL_FAULT &&
           (product.is_built ||
            error_machine(compilation->error,
                          "the %s toolchain cannot build even a trivial file: %.1000s",
                          language->name, buffer_text(&product.messages)));
}

enum attempt commands_build(struct compilation *compilation, const struct source *entry,
                            size_t only, struct artifact *artifact)
{
    const struct language *language = compilation->kit->language;
    const struct interface *interface = &compilation->spec->interface;
    struct arena *arena = compilation->arena;
    if (interface->count && !language->driver_file) {
        error_machine(compilation->error, "not graded: %s is for whole programs only",
                      language->name);
        return ATTEMPT_FAULT;
    }
    struct command_parts parts = {.task = command_task(arena, compilation->spec, only)};
    words_add(arena, &parts.sources, entry->name);
    for (size_t i = 0; i < compilation->source_count; i++)
        if (&compilation->sources[i] != entry)
            words_add(arena, &parts.sources, compilation->sources[i].name);
    SCOPED_PRODUCT(product);
    const struct sandbox *sandbox = compilation_stage(compilation);
    enum tool_result result = sandbox ? compile(compilation, &parts, &product) : TOOL_FAULT;
    artifact->launcher = LAUNCH_RUNTIME;
    compilation_take(compilation, &product, artifact);
    if (result == TOOL_FAULT)
        return ATTEMPT_FAULT;
    if (product.is_built) {
        add_files(compilation, sandbox, artifact);
        return ATTEMPT_BUILT;
    }
    if (result == TOOL_CUT_OFF || !language->driver_file)
        return check_toolchain(compilation) ? ATTEMPT_BROKEN : ATTEMPT_FAULT;
    /* A driver's own complaint names a staged file. Anything else is the toolchain's doing. */
    if (!strstr(artifact->messages, STAGE_FROM_WORK)) {
        error_machine(compilation->error, "the %s toolchain failed: %.1000s", language->name,
                      artifact->messages);
        return ATTEMPT_FAULT;
    }
    return product.status == COMPILE_OLD_DIALECT ? ATTEMPT_OLD_DIALECT
           : product.status == COMPILE_LACKING   ? ATTEMPT_LACKING
                                                 : ATTEMPT_BROKEN;
}

const struct recipe recipe_by_commands = {.prepare = commands_prepare, .build = commands_build};

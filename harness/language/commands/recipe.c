#include "harness/language/commands/recipe.h"

#include "harness/compile/command.h"

static bool prepare(struct kit *kit, const struct build_spec *spec, struct sandbox_set *sandboxes,
                    struct error *error)
{
    (void)spec;
    const struct language *language = kit->language;
    struct named_files driver = {0};
    for (size_t i = 0; language->driver_file && language->driver_file(i).name; i++)
        named_files_add(&kit->arena, &driver, language->driver_file(i));
    if (!language->share)
        return !driver.count || kit_share(kit, driver.items->content, error);
    SCOPED_PRODUCT(shared);
    struct words command =
        command_fill(kit, &kit->arena, language->share, &(struct command_parts){0});
    if (kit_run_once(kit, sandboxes, "share", &command, driver, &shared, error) == TOOL_FAULT)
        return false;
    return shared.is_built
               ? kit_share(kit, buffer_bytes(&shared.content), error)
               : error_machine(error,
                               "the %s toolchain at %s does not work (is %s installed?): %.1000s",
                               language->name, kit->toolchain.command.items[0], language->package,
                               buffer_text(&shared.messages));
}

static enum attempt build(struct compilation *compilation, const struct source *entry, size_t only,
                          struct artifact *artifact)
{
    const struct language *language = compilation->kit->language;
    const struct interface *interface = &compilation->spec->interface;
    struct arena *arena = compilation->arena;
    if (interface->count && !language->driver_file) {
        error_machine(compilation->error, "not graded: %s is for whole programs only",
                      language->name);
        return ATTEMPT_FAULT;
    }
    struct command_parts parts = {.task = command_task(arena, interface, only)};
    words_add(arena, &parts.sources, entry->name);
    for (size_t i = 0; i < compilation->source_count; i++)
        if (&compilation->sources[i] != entry)
            words_add(arena, &parts.sources, compilation->sources[i].name);
    struct words command = command_fill(compilation->kit, arena, language->compile, &parts);
    SCOPED_PRODUCT(product);
    enum tool_result result = compilation_stage(compilation)
                                  ? compilation_run(compilation, &command, &product)
                                  : TOOL_FAULT;
    artifact->launcher = LAUNCH_RUNTIME;
    compilation_take(compilation, &product, artifact);
    if (result == TOOL_FAULT || product.is_built)
        return product.is_built ? ATTEMPT_BUILT : ATTEMPT_FAULT;
    if (result == TOOL_CUT_OFF || !language->driver_file)
        return ATTEMPT_BROKEN;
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

const struct recipe recipe_by_commands = {.prepare = prepare, .build = build};

#include "harness/compile/recipe.h"

#include "harness/compile/authorship.h"

bool artifact_file_is_ours(const char *name)
{
    return same_text(name, AUTHORSHIP_FILE) || same_text(name, C_RULES_BREACH_FILE) ||
           same_text(name, COMMAND_FILE);
}

struct sandbox *compilation_stage(struct compilation *compilation)
{
    const struct kit *kit = compilation->kit;
    struct sandbox *sandbox = sandbox_for(compilation->sandboxes, &kit->tool_plan);
    struct error *error = compilation->error;
    const char *shared_path = kit->shared_path;
    return sandbox_clear_stage(sandbox, error) &&
                   sandbox_stage_files(sandbox, compilation->files, error) &&
                   (!shared_path ||
                    sandbox_stage_link(sandbox, kit->language->shared_name, shared_path, error))
               ? sandbox
               : NULL;
}

enum tool_result compilation_run(struct compilation *compilation, const struct words *command,
                                 struct product *product)
{
    return compilation_ask(compilation, command, NULL, product);
}

enum tool_result compilation_ask(struct compilation *compilation, const struct words *command,
                                 const struct words *request, struct product *product)
{
    const struct kit *kit = compilation->kit;
    enum tool_result result = tool_ask(sandbox_for(compilation->sandboxes, &kit->tool_plan),
                                       command, request, &kit->limits, product, compilation->error);
    buffer_add_bytes(compilation->dependencies, buffer_bytes(&product->dependencies));
    /* A header that was not found is not among the dependencies, and may be installed later. */
    compilation->is_fleeting |=
        result != TOOL_FINISHED ||
        (!product->is_built && bytes_contain(buffer_bytes(&product->messages), "fatal error"));
    return result;
}

void compilation_take(struct compilation *compilation, const struct product *product,
                      struct artifact *artifact)
{
    struct arena *arena = compilation->arena;
    artifact->messages = arena_text(arena, buffer_bytes(&product->messages));
    if (product->is_built)
        named_files_add(arena, &artifact->files,
                        (struct named_file){STAGED_PROGRAM,
                                            arena_bytes(arena, buffer_bytes(&product->content))});
}

/* Building in a language that its row describes. */
#include <strings.h>

#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/kit.h"
#include "harness/language/c/project.h"
#include "judge/suite/fingerprint.h"

bool kit_check_types(const struct kit *kit, struct error *error)
{
    const struct suite *suite = kit->suite;
    for (const struct function *function = suite->functions;
         function < suite->functions + suite->function_count; function++)
        for (unsigned slot = 0; slot <= function->signature.argument_count; slot++)
            if (function->signature.slots[slot].type.leaf > LEAF_TREE)
                return error_machine(
                    error,
                    "not graded: this suite's struct Node (%s) is for C only, and not for %s",
                    type_node_kind(function->signature.slots[slot].type.leaf)->name,
                    kit->language->name);
    return true;
}

static bool stage_driver(const struct kit *kit, struct sandbox *tools, struct error *error)
{
    bool staged = sandbox_clear_stage(tools, error);
    for (size_t i = 0; staged && kit->language->driver_file(i).name; i++)
        staged = sandbox_stage(tools, kit->language->driver_file(i).name,
                               kit->language->driver_file(i).content, error);
    return staged;
}

bool kit_share(struct kit *kit, struct sandbox *tools, const struct words *command,
               struct error *error)
{
    struct limits limits = limits_default();
    limits.compile_cpu_us *= 6; /* no candidate is to blame for a slow machine here */
    SCOPED_ARTIFACT(shared);
    if (!command) {
        buffer_add_bytes(&shared.product, kit->language->driver_file(0).content);
    } else if (!cache_get(kit->cache, &kit->identity, &shared)) {
        if (tool_run(tools, command, &limits, &shared, error) == TOOL_FAULT)
            return false;
        if (!shared.is_built)
            return error_machine(error,
                                 "the %s toolchain at %s does not work (is %s installed?): %.1000s",
                                 kit->language->name, kit->toolchain.command.items[0],
                                 kit->language->package, buffer_text(&shared.messages));
        cache_put(kit->cache, &kit->identity, &shared);
    }
    const char *path = arena_printf(&kit->arena, "%s/%s", kit->scratch, kit->identity.hex);
    if (!file_create(path, buffer_bytes(&shared.product)))
        return error_machine_errno(error, "cannot write %s", path);
    kit->shared_path = path;
    return true;
}

bool kit_prepare_by_commands(struct kit *kit, struct sandbox *tools, struct error *error)
{
    const struct language *language = kit->language;
    if (!language->driver_file)
        return !kit->suite->interface.count ||
               error_machine(error, "not graded: %s is for program suites only", language->name);
    struct words command = kit_command(kit, &kit->arena, language->share ? language->share : "",
                                       &(struct command_parts){0});
    return kit_check_types(kit, error) && stage_driver(kit, tools, error) &&
           kit_share(kit, tools, language->share ? &command : NULL, error);
}

bool kit_has_main(struct bytes source)
{
    for (struct bytes line; text_next_line(&source, &line);)
        if (text_has_name(line, "main") && !bytes_start_with(text_trim(line), "//") &&
            (bytes_contain(line, "main(") || bytes_contain(line, "main (")))
            return true;
    return false;
}

/* The entry is the source that names the most of what the suite calls; then one called main or
 * solution; then the one with the shortest name. */
static size_t merit_of(const struct kit *kit, const struct named_file *file)
{
    enum { LONGEST_NAME = 1000 };
    const struct suite *suite = kit->suite;
    size_t named = !suite->interface.count &&
                   (kit_has_main(file->content) || bytes_contain(file->content, "__main__"));
    for (size_t i = 0; i < suite->function_count; i++)
        named += bytes_contain(file->content, suite->functions[i].signature.call_name);
    const char *name = path_name(file->name);
    bool is_usual = strncasecmp(name, "main.", strlen("main.")) == 0 ||
                    strncasecmp(name, "solution.", strlen("solution.")) == 0;
    return (2 * named + is_usual + 1) * LONGEST_NAME -
           smaller(strlen(file->name), LONGEST_NAME - 1);
}

static void add_files(struct arena *arena, struct staged_files *files, struct named_files more,
                      size_t teachers)
{
    for (const struct named_file *file = more.items; file < more.items + more.count; file++) {
        bool is_replaced = false;
        for (size_t i = 0; i < teachers; i++)
            is_replaced |= strcasecmp(files->items[i].name, path_name(file->name)) == 0;
        SCOPED_BUFFER(text);
        buffer_add_bytes(&text, file->content);
        encoding_normalise(&text);
        if (!is_replaced)
            files->items[files->count++] = (struct named_file){
                staged_name(arena, file->name), arena_bytes(arena, buffer_bytes(&text))};
    }
}

struct staged_files kit_read_files(const struct kit *kit, struct arena *arena,
                                   const struct build_order *order)
{
    const struct suite *suite = kit->suite;
    struct staged_files files = {
        .items =
            arena_allocate(arena, suite->headers.count + suite->sources.count + order->files.count,
                           sizeof *files.items)};
    add_files(arena, &files, suite->headers, 0);
    add_files(arena, &files, suite->sources, 0);
    add_files(arena, &files, order->files, files.count);
    size_t entry = 0, most = 0, own_sources = 0;
    for (size_t i = 0; i < files.count; i++) {
        size_t merit =
            language_of(files.items[i].name) == kit->language ? merit_of(kit, &files.items[i]) : 0;
        own_sources += merit > 0;
        if (merit && order->entry &&
            same_text(files.items[i].name, staged_name(arena, order->entry)))
            merit = SIZE_MAX;
        entry = merit > most ? i : entry;
        most = larger(most, merit);
    }
    struct named_file first = files.items[0];
    files.items[0] = files.items[entry];
    files.items[entry] = first;
    for (size_t i = 0; i < files.count; i++)
        if (language_of(files.items[i].name) == kit->language)
            words_add(arena, &files.sources, files.items[i].name);
    if (own_sources > 1 && !order->lone_path && most != SIZE_MAX &&
        !bytes_contain(buffer_bytes(order->notes), files.items[0].name))
        buffer_printf(order->notes, "%s was taken as the entry file.\n", files.items[0].name);
    return files;
}

bool kit_stage_files(const struct kit *kit, struct sandbox *tools, const struct staged_files *files,
                     struct error *error)
{
    bool staged = sandbox_clear_stage(tools, error);
    for (size_t i = 0; staged && i < files->count; i++)
        staged = sandbox_stage(tools, files->items[i].name, files->items[i].content, error);
    return staged && (!kit->shared_path || sandbox_stage_link(tools, kit->language->shared_name,
                                                              kit->shared_path, error));
}

struct hasher kit_hash_files(const struct kit *kit, const struct staged_files *files)
{
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, kit->identity.hex);
    fingerprint_add_files(&hasher, (struct named_files){files->items, files->count});
    return hasher;
}

/* A driver's own check exits with 1 and names a staged file. Anything else is the toolchain's
 * doing. */
static bool is_candidates_fault(const struct kit *kit, const struct artifact *artifact,
                                struct error *error)
{
    return artifact->is_built ||
           bytes_contain(buffer_bytes(&artifact->messages), STAGE_FROM_WORK) ||
           !kit->language->driver_file ||
           error_machine(error, "the %s toolchain failed: %.1000s", kit->language->name,
                         buffer_text(&artifact->messages));
}

bool kit_build_by_commands(struct kit *kit, struct sandbox *tools, const struct build_order *order,
                           struct artifact *artifact, struct error *error)
{
    SCOPED_ARENA(arena);
    struct staged_files files = kit_read_files(kit, &arena, order);
    struct words command = kit_command(kit, &arena, kit->language->compile,
                                       &(struct command_parts){files.sources, order->only, false});
    struct hasher hasher = kit_hash_files(kit, &files);
    fingerprint_add_words(&hasher, &command);
    struct digest key = hasher_finish(&hasher);
    if (!cache_get(kit->cache, &key, artifact)) {
        enum tool_result result = kit_stage_files(kit, tools, &files, error)
                                      ? tool_run(tools, &command, &kit->limits, artifact, error)
                                      : TOOL_FAULT;
        if (result == TOOL_FAULT ||
            (result == TOOL_FINISHED && !is_candidates_fault(kit, artifact, error)))
            return false;
        if (result == TOOL_FINISHED)
            cache_put(kit->cache, &key, artifact);
    }
    tool_name_files(&artifact->messages, files.items[0].name, order->lone_path);
    return true;
}

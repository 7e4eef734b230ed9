#include "harness/language/cpp/recipe.h"

#include "harness/base/embed.h"
#include "harness/base/path.h"
#include "harness/compile/command.h"
#include "harness/compile/entry.h"
#include "harness/language/c/compiler.h"
#include "harness/language/c/messages.h"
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
    struct words command = command_fill(kit, arena, COMPILE, &(struct command_parts){0});
    if (kit->sanitize)
        words_add_split(arena, &command, SANITIZER_FLAGS " -D_GLIBCXX_SANITIZE_VECTOR");
    words_add_split(arena, &command, rest);
    return command;
}

/* An error that is not in the author's own file is one in the calls, and means that they do not
 * fit. */
static void tidy_messages(struct product *product, const struct named_file *entry,
                          struct bytes refusal)
{
    SCOPED_ARENA(arena);
    struct c_outline outline = c_outline_of(&arena, entry->content);
    const char *path = arena_printf(&arena, STAGE_FROM_WORK "%s", entry->name);
    struct bytes messages = buffer_bytes(&product->messages);
    const char *first_error = strstr(messages.data, "error"),
               *generated = strstr(messages.data, GENERATED_PREFIX "calls");
    struct buffer tidy = {0};
    if (!product->is_built && generated && (!first_error || generated < first_error)) {
        buffer_add_bytes(&tidy, refusal);
    } else {
        if (!product->is_built)
            c_messages_add_lookalike(&tidy, &outline, path);
        c_messages_tidy(&tidy, messages, &outline, path);
    }
    if (!product->is_built && !bytes_contain(buffer_bytes(&tidy), "rror"))
        c_messages_add_early_end(&tidy, &outline, path);
    buffer_free(&product->messages);
    product->messages = tidy;
}

static bool prepare(struct kit *kit, const struct build_spec *spec, struct sandbox_set *sandboxes,
                    struct error *error)
{
    (void)spec;
    return c_compiler_prepare(kit, sandboxes, error);
}

static enum attempt build(struct compilation *compilation, const struct source *entry, size_t only,
                          struct artifact *artifact)
{
    struct kit *kit = compilation->kit;
    struct c_compiler *compiler = kit->state;
    struct arena *arena = compilation->arena;
    struct error *error = compilation->error;
    const struct named_file own[] = {{CPP_PRELUDE_FILE, cpp_prelude()},
                                     {CPP_DRIVER_FILE, cpp_driver()},
                                     {ENTRY_HEADER, cpp_entry()}};
    const struct named_files headers = {own, COUNT_OF(own)};
    SCOPED_PRODUCT(product);
    SCOPED_ERROR(harmless);
    pthread_mutex_lock(&kit->lock);
    if (compiler->precompiled == SHARED_UNTRIED && compilation->spec->interface.count &&
        (kit->builder->cache.folder || compilation->spec->is_one_of_many)) {
        struct words command =
            command_for(kit, arena, "-x c++-header " STAGE_FROM_WORK CPP_PRELUDE_FILE);
        kit_run_once(kit, compilation->sandboxes, CPP_PRELUDE_FILE, &command, headers, &product,
                     &harmless);
        compiler->precompiled =
            product.is_built && kit_share(kit, buffer_bytes(&product.content), &harmless)
                ? SHARED_READY
                : SHARED_UNAVAILABLE;
    }
    pthread_mutex_unlock(&kit->lock);
    SCOPED_BUFFER(cleaned);
    SCOPED_BUFFER(unit);
    SCOPED_BUFFER(refusal);
    c_source_clean(&cleaned, entry->text);
    const struct named_file file = {entry->name, buffer_bytes(&cleaned)};
    bool is_callable = cpp_write_unit(&unit, &refusal, compilation->spec, only, &file);
    struct words command = command_for(kit, arena, STAGE_FROM_WORK CPP_UNIT_FILE " " LINK);
    for (const struct named_file *other = compilation->files.items;
         other < compilation->files.items + compilation->files.count; other++) {
        words_add(arena, &command,
                  arena_printf(arena, "-idirafter" STAGE_FROM_WORK "%s",
                               path_folder(arena, other->name)));
        if (!same_text(other->name, entry->name) && language_takes(kit->language, other->name) &&
            !bytes_contain(other->content, " main(") &&
            !bytes_contain(other->content, "class Solution") &&
            !bytes_contain(entry->text, arena_printf(arena, "%s\"", path_name(other->name))))
            words_add(arena, &command, arena_printf(arena, STAGE_FROM_WORK "%s", other->name));
    }
    words_add_split(arena, &command,
                    !compiler->is_clang ? "-fpch-deps -fno-use-linker-plugin -fmax-errors=10"
                    : kit->sanitize     ? "-shared-libasan"
                                        : "");
    struct sandbox *tools = compilation_stage(compilation);
    if (!tools || !sandbox_stage_files(tools, headers, error) ||
        !sandbox_stage(tools, file.name, file.content, error) ||
        !sandbox_stage(tools, CPP_UNIT_FILE, buffer_bytes(&unit), error))
        return ATTEMPT_FAULT;
    enum tool_result result = compilation_run(compilation, &command, &product);
    if (result == TOOL_FAULT)
        return ATTEMPT_FAULT;
    if (!product.is_built && !compiler->is_known_to_work) {
        SCOPED_PRODUCT(trivial);
        command = command_for(kit, arena, STAGE_FROM_WORK CPP_UNIT_FILE " " LINK);
        if (!sandbox_stage(tools, CPP_UNIT_FILE,
                           bytes_of("#include <new>\nint *trivial() { return new int; }\n"),
                           error) ||
            compilation_run(compilation, &command, &trivial) == TOOL_FAULT ||
            (!trivial.is_built &&
             !error_machine(
                 error, "the C++ compiler %s cannot build a trivial file with these flags: %.1000s",
                 kit->toolchain.command.items[0], buffer_text(&trivial.messages))))
            return ATTEMPT_FAULT;
        compiler->is_known_to_work = true;
    }
    if (product.is_built && !is_callable) {
        product_free(&product);
        buffer_add_bytes(&product.messages, buffer_bytes(&refusal));
    } else if (result == TOOL_FINISHED) {
        tidy_messages(&product, &file, buffer_bytes(&refusal));
    }
    compilation_take(compilation, &product, artifact);
    return product.is_built ? ATTEMPT_BUILT : ATTEMPT_BROKEN;
}

const struct recipe recipe_for_cpp = {prepare, build, c_compiler_explain, .has_every_type = false};

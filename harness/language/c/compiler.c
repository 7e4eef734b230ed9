#include "harness/language/c/compiler.h"

#include <stdatomic.h>
#include <sys/utsname.h>

#include "harness/base/embed.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/c/link.h"

EMBED(prelude_text, "harness/language/c/prelude.h")
EMBED(entry_text, "harness/language/c/driver/entry.h")

#define USUAL_FLAGS "-std=gnu17 -O2"

/* A candidate is a library, so that a case needs no exec. With its symbols hidden, its code is
 * what a program's would be, and a global named like one of libc's is its own. */
#define LIBRARY_FLAGS "-pipe -fPIC -fvisibility=hidden -ffile-prefix-map=" STAGE_FROM_WORK "="

/* Any undefined symbol is an error. The rest make the library quicker to load: two mappings, no
 * start-up code, and libm only if it is used. */
#define LINK_FLAGS           \
    "-shared -nostartfiles " \
    "-Wl,-z,defs,-Bsymbolic,-z,noseparate-code,-z,norelro,--build-id=none,--as-needed"

/* Newer compilers refuse what the problem's site only warns of. */
#define FORGIVING_FLAGS                                                 \
    "-Wno-error=implicit-function-declaration -Wno-error=implicit-int " \
    "-Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-type"

/* All that the compiler prints when given one flag, or NULL. */
static const char *ask(struct kit *kit, struct sandbox_set *sandboxes, const char *flag,
                       struct error *error)
{
    struct words command = {0};
    words_add_all(&kit->arena, &command, &kit->toolchain.command);
    words_add(&kit->arena, &command, flag);
    SCOPED_PRODUCT(answer);
    if (kit_run_once(kit, sandboxes, flag, &command, (struct named_files){0}, &answer, error) ==
        TOOL_FAULT)
        return NULL;
    if (!answer.is_built) {
        error_machine(error, "the compiler %s does not work: %.1000s", command.items[0],
                      buffer_text(&answer.messages));
        return NULL;
    }
    return arena_printf(&kit->arena, "%s%s", buffer_text(&answer.content),
                        buffer_text(&answer.messages));
}

/* The spawner has to load these before anything else. */
static bool find_sanitizer_runtime(struct c_compiler *compiler, struct sandbox_set *sandboxes,
                                   struct error *error)
{
    struct arena *arena = &compiler->kit->arena;
    struct utsname system;
    uname(&system);
    const char *names[] = {"libasan.so", "libubsan.so"};
    if (compiler->is_clang) { /* one library, under either name */
        names[0] = arena_printf(arena, "libclang_rt.asan-%s.so", system.machine);
        names[1] = "libclang_rt.asan.so";
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *answer = ask(compiler->kit, sandboxes,
                                 arena_printf(arena, "-print-file-name=%s", names[i]), error);
        if (!answer)
            return false;
        const char *path = answer[0] == '/'
                               ? path_resolve(arena, arena_text(arena, text_trim(bytes_of(answer))))
                               : NULL;
        if (path && compiler->sanitizer_runtime)
            path = arena_printf(arena, "%s:%s", compiler->sanitizer_runtime, path);
        if (path)
            compiler->sanitizer_runtime = path;
    }
    return compiler->sanitizer_runtime ||
           error_machine(error, "the compiler's sanitizer libraries are missing: install %s",
                         compiler->is_clang ? "libclang-rt-dev" : "libasan and libubsan");
}

static bool is_for_linker(const char *flag)
{
    struct bytes text = bytes_of(flag);
    return bytes_start_with(text, "-l") || bytes_start_with(text, "-L") ||
           bytes_start_with(text, "-Wl,");
}

/* Flags that people copy from a judge's command line, and that mean nothing for a library. */
static bool is_for_programs(const char *flag)
{
    return same_text(flag, "-static") || same_text(flag, "-pie") || same_text(flag, "-no-pie");
}

static void choose_flags(struct c_compiler *compiler, const struct words *cflags, bool is_new_gcc)
{
    struct arena *arena = &compiler->kit->arena;
    struct words *compile = &compiler->compile_flags, *link = &compiler->link_flags;
    *compile = *link = (struct words){0};
    words_add_all(arena, compile, &compiler->kit->toolchain.command);
    words_add_split(arena, compile, USUAL_FLAGS);
    words_add_split(arena, link, LINK_FLAGS);
    words_add(arena, compile, compiler->is_clang ? "-ferror-limit=20" : "-fmax-errors=20");
    if (compiler->kit->prelude)
        words_add(arena, compile, "-fgnu89-inline"); /* a bare `inline` is a definition too */
    if (compiler->kit->prelude && !words_contain(cflags, "-Werror") &&
        !words_contain(cflags, "-pedantic-errors"))
        words_add_split(arena, compile, is_new_gcc ? "-fpermissive" : FORGIVING_FLAGS);
    for (size_t i = 0; i < cflags->count; i++) {
        const char *flag = cflags->items[i];
        if (!is_for_programs(flag) && !bytes_start_with(bytes_of(flag), "-fsanitize"))
            words_add(arena, is_for_linker(flag) ? link : compile, flag);
    }
    if (compiler->kit->sanitize)
        words_add_split(arena, compile, SANITIZER_FLAGS);
    words_add_split(arena, compile, LIBRARY_FLAGS);
    if (compiler->kit->sanitize && compiler->is_clang)
        words_add(arena, link, "-shared-libasan");
    if (!compiler->is_clang)
        words_add_split(arena, link, "-fpch-deps -fno-use-linker-plugin");
    words_add(arena, link, "-lm");
}

static bool are_plain(const struct words *flags)
{
    static const char *const starts[] = {"-std=",     "-O",    "-D",      "-g",
                                         "-pedantic", "-Wall", "-Wextra", "-Werror"};
    size_t plain = 0;
    for (size_t i = 0; i < flags->count; i++)
        for (size_t j = 0; j < COUNT_OF(starts); j++)
            plain += bytes_start_with(bytes_of(flags->items[i]), starts[j]);
    return plain == flags->count;
}

static void find_linker(struct c_compiler *compiler, struct sandbox_set *sandboxes)
{
    SCOPED_ERROR(harmless);
    const char *answer = ask(compiler->kit, sandboxes, "-print-libgcc-file-name", &harmless);
    compiler->support_library = arena_text(&compiler->kit->arena, text_trim(bytes_of(answer)));
    if (compiler->support_library[0] == '/')
        compiler->linker = toolchain_helper(&compiler->kit->toolchain, &compiler->kit->arena, "ld");
}

bool c_compiler_prepare(struct kit *kit, struct sandbox_set *sandboxes, struct error *error)
{
    struct c_compiler *compiler = kit->state = arena_allocate(&kit->arena, 1, sizeof *compiler);
    compiler->kit = kit;
    const char *version = ask(kit, sandboxes, "-v", error);
    if (!version)
        return false;
    const char *gcc = strstr(version, "gcc version ");
    compiler->is_clang = strstr(version, "clang version") != NULL;
    choose_flags(compiler, &kit->flags,
                 gcc && strtol(gcc + strlen("gcc version "), NULL, 10) >= 14);
    compiler->has_plain_flags = are_plain(&kit->flags) && kit->toolchain.command.count == 1;
    if (compiler->has_plain_flags && !kit->sanitize && kit->language->takes_cflags)
        find_linker(compiler, sandboxes);
    compiler->precompiled_path = arena_printf(
        &kit->arena, "%s/%s.gch", kit->builder->confinement->scratch.path, kit->identity.hex);
    /* Clang's precompiled headers are tied to their path, which differs in each run. */
    if (compiler->is_clang || !kit->prelude)
        compiler->precompiled = SHARED_UNAVAILABLE;
    if (kit->sanitize && !find_sanitizer_runtime(compiler, sandboxes, error))
        return false;
    if (kit->sanitize || !kit->language->takes_cflags)
        words_add(&kit->arena, &kit->environment,
                  arena_printf(&kit->arena, "LD_PRELOAD=%s %s",
                               kit->sanitize ? compiler->sanitizer_runtime : "",
                               kit->language->takes_cflags ? "" : "libstdc++.so.6"));
    return true;
}

void c_compiler_explain(const struct artifact *artifact, struct bytes errors,
                        struct sandbox_set *sandboxes, struct sanitizer_report *report)
{
    const struct kit *kit = artifact->kit;
    sanitizer_read(report, errors, kit->sanitize, artifact->files.items->content, &kit->toolchain,
                   sandbox_for(sandboxes, &kit->tool_plan));
}

static struct words command_for(struct arena *arena, const struct words *flags, const char *what)
{
    struct words command = {0};
    words_add_all(arena, &command, flags);
    words_add_split(arena, &command, "-MD -MF " TOOL_DEPENDENCIES " -o " TOOL_PRODUCT);
    words_add_split(arena, &command, what);
    return command;
}

static bool precompile(struct c_compiler *compiler, struct sandbox_set *sandboxes)
{
    SCOPED_ARENA(arena);
    SCOPED_PRODUCT(header);
    SCOPED_ERROR(harmless);

    struct words command =
        command_for(&arena, &compiler->compile_flags, "-x c-header " STAGE_FROM_WORK PRELUDE_FILE);
    const struct named_file prelude = {PRELUDE_FILE, prelude_text()};
    kit_run_once(compiler->kit, sandboxes, PRELUDE_FILE, &command,
                 (struct named_files){&prelude, 1}, &header, &harmless);
    if (!header.is_built)
        return false;
    if (file_create(compiler->precompiled_path, buffer_bytes(&header.content)))
        return true;
    unlink(compiler->precompiled_path);
    return false;
}

void c_compiler_precompile(struct c_compiler *compiler, struct sandbox_set *sandboxes)
{
    enum shared_state expected = SHARED_UNTRIED;
    if (atomic_compare_exchange_strong(&compiler->precompiled, &expected, SHARED_BEING_MADE))
        compiler->precompiled = precompile(compiler, sandboxes) ? SHARED_READY : SHARED_UNAVAILABLE;
}

bool c_compiler_stage(struct c_compiler *compiler, struct sandbox *tools, struct error *error)
{
    return sandbox_clear_stage(tools, error) &&
           sandbox_stage(tools, PRELUDE_FILE, prelude_text(), error) &&
           sandbox_stage(tools, ENTRY_HEADER, entry_text(), error) &&
           (compiler->precompiled != SHARED_READY ||
            sandbox_stage_link(tools, PRELUDE_FILE ".gch", compiler->precompiled_path, error));
}

enum tool_result c_compiler_run(const struct c_compiler *compiler, struct sandbox *tools,
                                const struct words *extra, struct product *product,
                                struct error *error)
{
    SCOPED_ARENA(arena);
    struct words command = command_for(&arena, &compiler->compile_flags, STAGE_FROM_WORK UNIT_FILE);
    if (compiler->linker && extra && extra->count == 0) {
        struct words compile = {0};
        words_add_all(&arena, &compile, &command);
        words_add_split(&arena, &compile, compiler->is_clang ? "-c" : "-c -fpch-deps");
        enum tool_result result = tool_run(tools, &compile, &compiler->kit->limits, product, error);
        if (result != TOOL_FINISHED || !product->is_built)
            return result;
        if (c_link_quickly(compiler, tools, product, error) == TOOL_FAULT || product->is_built)
            return error->count ? TOOL_FAULT : TOOL_FINISHED;
    }
    if (extra)
        words_add_all(&arena, &command, extra);
    if (!extra || !words_contain(extra, "-fsyntax-only"))
        words_add_all(&arena, &command, &compiler->link_flags);
    return tool_run(tools, &command, &compiler->kit->limits, product, error);
}

static bool builds_trivial_file(struct c_compiler *compiler, struct sandbox *tools,
                                struct product *product, struct error *error)
{
    static const char trivial[] =
        "#include <stdio.h>\nint trivial(void);\nint trivial(void) { return getchar(); }\n";
    return sandbox_clear_stage(tools, error) &&
           sandbox_stage(tools, UNIT_FILE, bytes_of(trivial), error) &&
           c_compiler_run(compiler, tools, NULL, product, error) != TOOL_FAULT &&
           product->is_built && bytes_start_with(buffer_bytes(&product->content), "\177ELF");
}

bool c_compiler_check(struct c_compiler *compiler, struct sandbox *tools, struct error *error)
{
    SCOPED_PRODUCT(as_asked);
    if (compiler->is_known_to_work || builds_trivial_file(compiler, tools, &as_asked, error)) {
        compiler->is_known_to_work = true;
        return true;
    }
    if (error->count)
        return false;
    struct kit usual = {.toolchain = compiler->kit->toolchain,
                        .limits = *TOOL_OWN_LIMITS,
                        .sanitize = compiler->kit->sanitize};
    struct c_compiler plain = {.kit = &usual, .is_clang = compiler->is_clang};
    SCOPED_PRODUCT(as_usual);
    choose_flags(&plain, &usual.flags, false);
    if (builds_trivial_file(&plain, tools, &as_usual, error))
        error_input(error, "not even a trivial file compiles with these flags and limits: %.1000s",
                    buffer_text(&as_asked.messages));
    else if (!error->count)
        error_machine(error,
                      "the C compiler %s cannot build a trivial file (are %s installed?): %.1000s",
                      compiler->kit->toolchain.command.items[0], compiler->kit->language->package,
                      buffer_text(&as_usual.messages));
    arena_free(&usual.arena);
    return false;
}

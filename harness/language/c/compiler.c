#include "harness/language/c/compiler.h"

#include <sys/utsname.h>

#include "harness/base/embed.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/c/redirect.h"

EMBED(entry_text, "harness/language/c/driver/entry.h")

/* A program is linked as a library where it can be, so that a run needs no exec. With its symbols
 * hidden, its code is what an executable's would be, and its macros say the same. */
#define OBJECT_FLAGS                                                                        \
    "-pipe -fPIC -fvisibility=hidden -fno-lto -U__PIE__ -D__PIE__=2 -U__pie__ -D__pie__=2 " \
    "-ffile-prefix-map=" STAGE_FROM_WORK "="

#define SANITIZER_FLAGS                                                     \
    "-O1 -g -gdwarf-4 -fno-omit-frame-pointer -fno-optimize-sibling-calls " \
    "-fsanitize=address,undefined "                                         \
    "-fno-sanitize-recover=all -D_GLIBCXX_SANITIZE_VECTOR"

/* Newer compilers refuse what LeetCode's only warns of. */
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
static bool add_sanitizer_runtime(struct c_compiler *compiler, struct sandbox_set *sandboxes,
                                  struct buffer *preloaded, struct error *error)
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
        const char *path = path_resolve(arena, arena_text(arena, text_trim(bytes_of(answer))));
        if (path && answer[0] == '/')
            buffer_printf(preloaded, "%s:", path);
    }
    return preloaded->size ||
           error_machine(error, "the compiler's sanitizer libraries are missing: install %s",
                         compiler->is_clang ? "libclang-rt-dev" : "libasan and libubsan");
}

/* A compiler in a prefix of its own has a newer library than the system's, and others beside it. */
static bool add_own_library(struct kit *kit, const char *name, struct sandbox_set *sandboxes,
                            struct buffer *preloaded, struct error *error)
{
    struct arena *arena = &kit->arena;
    const char *answer =
        ask(kit, sandboxes, arena_printf(arena, "-print-file-name=%s", name), error);
    if (!answer)
        return false;
    const char *path = answer[0] == '/'
                           ? path_resolve(arena, arena_text(arena, text_trim(bytes_of(answer))))
                           : NULL;
    buffer_printf(preloaded, "%s:", name);
    if (path &&
        !text_matches_any(path, "/usr/lib*-linux-gnu/lib* /usr/lib/lib* /usr/lib64/lib* /lib*")) {
        words_add(arena, &kit->toolchain.runtime_trees, path_folder(arena, path));
        words_add(arena, &kit->environment,
                  arena_printf(arena, "LD_LIBRARY_PATH=%s", path_folder(arena, path)));
    }
    return true;
}

static bool any_matches(const struct words *flags, const char *patterns)
{
    for (size_t i = 0; i < flags->count; i++)
        if (text_matches_any(flags->items[i], patterns))
            return true;
    return false;
}

static struct words compile_flags_for(const struct c_compiler *compiler, struct arena *arena,
                                      const char *usual, const struct words *own)
{
    struct words flags = {0};
    words_add_all(arena, &flags, &compiler->kit->toolchain.command);
    words_add_split(arena, &flags, usual);
    words_add_all(arena, &flags, own);
    words_add_split(arena, &flags,
                    compiler->is_clang ? "-ferror-limit=20" : "-fmax-errors=20 -fpch-deps");
    words_add_split(arena, &flags,
                    compiler->kit->sanitize ? SANITIZER_FLAGS " " OBJECT_FLAGS : OBJECT_FLAGS);
    return flags;
}

static void choose_flags(struct c_compiler *compiler, long gcc_version)
{
    struct kit *kit = compiler->kit;
    struct arena *arena = &kit->arena;
    struct words own = {0}, *link = &compiler->link_flags;
    if (compiler->dialect->is_c && kit->prelude &&
        !any_matches(&kit->flags, "-Werror -pedantic-errors"))
        words_add_split(arena, &own, gcc_version >= 14 ? "-fpermissive" : FORGIVING_FLAGS);
    compiler->knows_newer_standard = compiler->is_clang || gcc_version >= 13;
    if (kit->watches_heap)
        words_add_split(arena, &own, c_redirect_compile_flags(compiler->is_clang, gcc_version));
    /* People copy -static from a contest's command line. It would change nothing but the start. */
    for (size_t i = 0; i < kit->flags.count; i++)
        if (!text_matches_any(kit->flags.items[i], "-static -pie -no-pie -fsanitize*"))
            words_add(arena, text_matches_any(kit->flags.items[i], "-[lL]* -Wl,*") ? link : &own,
                      kit->flags.items[i]);
    for (size_t i = 0; gcc_version && gcc_version < 11 && i < own.count; i++)
        if (same_text(own.items[i], "-std=gnu++2b")) /* what packages ask for */
            own.items[i] = "-std=gnu++2a";
    for (size_t i = 0; i < kit->include_folders.count; i++)
        words_add(arena, &own, arena_printf(arena, "-I%s", kit->include_folders.items[i]));
    compiler->compile_flags = compile_flags_for(compiler, arena, compiler->dialect->flags, &own);
    compiler->helper_flags =
        compile_flags_for(compiler, arena, c_dialect.flags, &(struct words){0});
    if (kit->watches_heap)
        words_add_split(arena, &compiler->helper_flags,
                        c_redirect_compile_flags(compiler->is_clang, gcc_version));
    words_add_split(arena, link,
                    !compiler->is_clang ? "-fno-use-linker-plugin -lm"
                    : kit->sanitize     ? "-shared-libasan -lm"
                                        : "-lm");
    compiler->shows_implicit =
        !any_matches(&kit->flags, "-w -Wno-*implicit* -ansi -std=*89 -std=*90");
}

static bool needs_compiler_to_link(const struct kit *kit)
{
    bool needs = kit->sanitize;
    for (size_t i = 0; i < kit->flags.count; i++)
        needs |= !text_matches_any(kit->flags.items[i], "-std=* -[ODUg]* -pedantic* -W[!l]* -lm");
    return needs || kit->toolchain.command.count > 1;
}

static void find_linker(struct c_compiler *compiler, struct sandbox_set *sandboxes)
{
    SCOPED_ERROR(harmless);
    const char *answer = ask(compiler->kit, sandboxes, "-print-libgcc-file-name", &harmless);
    compiler->support_library = arena_text(&compiler->kit->arena, text_trim(bytes_of(answer)));
    if (compiler->support_library[0] == '/')
        compiler->linker = toolchain_helper(&compiler->kit->toolchain, &compiler->kit->arena, "ld");
}

bool c_compiler_prepare(struct kit *kit, const struct c_dialect *dialect,
                        struct sandbox_set *sandboxes, struct error *error)
{
    struct c_compiler *compiler = kit->state = arena_allocate(&kit->arena, 1, sizeof *compiler);
    *compiler = (struct c_compiler){
        .kit = kit, .dialect = dialect, .precompiling = PTHREAD_MUTEX_INITIALIZER};
    named_files_add(&kit->arena, &compiler->headers,
                    (struct named_file){ENTRY_HEADER, entry_text()});
    for (size_t i = 0; dialect->header(i).name; i++) {
        struct named_file header = dialect->header(i);
        if (kit->preamble && same_text(header.name, dialect->prelude_name))
            header.content = bytes_of(kit->preamble);
        named_files_add(&kit->arena, &compiler->headers, header);
    }
    const char *version = ask(kit, sandboxes, "-v", error);
    if (!version)
        return false;
    const char *gcc = strstr(version, "gcc version ");
    compiler->is_clang = strstr(version, "clang version") != NULL;
    choose_flags(compiler, gcc ? strtol(gcc + strlen("gcc version "), NULL, 10) : 0);
    if (dialect->is_c && !needs_compiler_to_link(kit))
        find_linker(compiler, sandboxes);
    SCOPED_BUFFER(preloaded);
    if (kit->sanitize && !add_sanitizer_runtime(compiler, sandboxes, &preloaded, error))
        return false;
    if (dialect->preloaded &&
        !add_own_library(kit, dialect->preloaded, sandboxes, &preloaded, error))
        return false;
    /* It brings twenty more libraries, which no case should have to load. */
    if (kit->has_criterion) {
        words_add(&kit->arena, &compiler->link_flags, "-lcriterion");
        if (!add_own_library(kit, "libcriterion.so", sandboxes, &preloaded, error))
            return false;
    }
    if (preloaded.size)
        words_add(&kit->arena, &kit->environment,
                  arena_printf(&kit->arena, "LD_PRELOAD=%s", preloaded.data));
    return true;
}

void c_compiler_explain(const struct artifact *artifact, const struct outcome *outcome,
                        struct sandbox_set *sandboxes, struct sanitizer_report *report)
{
    const struct kit *kit = artifact->kit;
    sanitizer_read(report, outcome, kit->sanitize, artifact->files.items->content, &kit->toolchain,
                   sandbox_for(sandboxes, &kit->tool_plan));
}

static void precompile(struct c_compiler *compiler, struct sandbox_set *sandboxes,
                       bool only_if_cached)
{
    struct kit *kit = compiler->kit;
    const struct c_dialect *dialect = compiler->dialect;
    SCOPED_ARENA(arena);
    SCOPED_PRODUCT(header);
    SCOPED_ERROR(only_loses_time);
    struct words command = words_copy(&arena, &compiler->compile_flags);
    words_add_split(&arena, &command,
                    arena_printf(&arena, TOOL_OUTPUT_FLAGS " -x %s-header " STAGE_FROM_WORK "%s",
                                 dialect->name, dialect->prelude_name));
    /* Clang's precompiled headers are tied to their path, which differs in each run. */
    if (!compiler->has_tried_precompiling && !compiler->is_clang)
        kit_run_once(kit, sandboxes, dialect->prelude_name, only_if_cached ? NULL : &command,
                     compiler->headers, &header, &only_loses_time);
    pthread_mutex_lock(&kit->lock);
    if (header.is_built)
        kit_share(kit, buffer_bytes(&header.content), &only_loses_time);
    pthread_mutex_unlock(&kit->lock);
    compiler->has_tried_precompiling |= header.is_built || !only_if_cached;
}

void c_compiler_precompile(struct c_compiler *compiler, struct sandbox_set *sandboxes)
{
    pthread_mutex_lock(&compiler->precompiling);
    precompile(compiler, sandboxes, false);
    pthread_mutex_unlock(&compiler->precompiling);
}

void c_compiler_precompile_if_it_pays(struct c_compiler *compiler, struct sandbox_set *sandboxes,
                                      bool is_one_of_many)
{
    bool pays = ++compiler->usual_starts > 1 && is_one_of_many;
    if (pthread_mutex_trylock(&compiler->precompiling) != 0)
        return;
    precompile(compiler, sandboxes, !pays);
    pthread_mutex_unlock(&compiler->precompiling);
}

static bool builds_trivial_file(const struct c_compiler *compiler, struct sandbox *tools,
                                bool is_as_asked, struct product *product, struct error *error)
{
    static const char trivial[] = "#include <stdio.h>\nint main(void) { return getchar(); }\n";
    SCOPED_ARENA(arena);
    struct words command =
        is_as_asked
            ? words_copy(&arena, &compiler->compile_flags)
            : compile_flags_for(compiler, &arena, compiler->dialect->flags, &(struct words){0});
    words_add_split(&arena, &command,
                    arena_printf(&arena,
                                 "-o " TOOL_PRODUCT " -x %s " STAGE_FROM_WORK "trivial -x none",
                                 compiler->dialect->name));
    if (is_as_asked)
        words_add_all(&arena, &command, &compiler->link_flags);
    return sandbox_clear_stage(tools, error) &&
           sandbox_stage(tools, "trivial", bytes_of(trivial), error) &&
           tool_run(tools, &command, is_as_asked ? &compiler->kit->limits : TOOL_OWN_LIMITS,
                    product, error) != TOOL_FAULT &&
           product->is_built && bytes_contain(buffer_bytes(&product->content), "__libc_start_main");
}

bool c_compiler_check(struct c_compiler *compiler, struct sandbox_set *sandboxes,
                      struct error *error)
{
    const struct kit *kit = compiler->kit;
    struct sandbox *tools = sandbox_for(sandboxes, &kit->tool_plan);
    SCOPED_PRODUCT(as_asked);
    SCOPED_PRODUCT(as_usual);
    if (compiler->is_known_to_work ||
        builds_trivial_file(compiler, tools, true, &as_asked, error)) {
        compiler->is_known_to_work = true;
        return true;
    }
    if (!error->count && builds_trivial_file(compiler, tools, false, &as_usual, error))
        error_input(error, "not even a trivial file compiles with these flags and limits: %.1000s",
                    buffer_text(&as_asked.messages));
    else if (!error->count)
        error_machine(error,
                      "the %s compiler %s cannot build a trivial file (is %s installed?): %.1000s",
                      kit->language->name, kit->toolchain.command.items[0], kit->language->package,
                      buffer_text(&as_usual.messages));
    return false;
}

#include "harness/compile/toolchain.h"

#include <fcntl.h>
#include <glob.h>
#include <gnu/libc-version.h>
#include <stdio.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"

/* Not /usr as a whole: people keep work in /usr/src, and examples are installed in /usr/share. */
static const char *const system_runtime_trees[] = {
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/etc/ld.so.cache",
    "/etc/alternatives", /* links only; Debian's BLAS is behind one */
    "/usr/share/zoneinfo",
    "/etc/mime.types",
};

static const char *const system_tool_trees[] = {
    "/bin",
    "/usr/bin",
    "/usr/libexec",
    "/usr/include",
    "/usr/local/include",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
};

static void add_tree(struct arena *arena, struct words *trees, const char *path)
{
    for (size_t i = 0; i < trees->count; i++)
        if (path_is_within(path, trees->items[i]))
            return;
    if (file_exists(path))
        words_add(arena, trees, path);
}

static void add_matches(struct arena *arena, struct words *trees, const char *pattern)
{
    glob_t matches;
    bool found = glob(pattern, 0, NULL, &matches) == 0;
    for (size_t i = 0; found && i < matches.gl_pathc; i++)
        add_tree(arena, trees, arena_text(arena, bytes_of(matches.gl_pathv[i])));
    globfree(&matches);
}

/* A compiler in PREFIX/bin brings the usual folders beside it, if PREFIX looks like a toolchain's.
 * Any other, such as a wrapper script, brings only itself. */
static void add_home_of(struct toolchain *toolchain, struct arena *arena, const char *program)
{
    static const char *const tool_folders[] = {"bin", "libexec", "include", "*-linux-gnu"};
    const char *folder = path_folder(arena, program), *prefix = path_folder(arena, folder);
    bool is_installed = same_text(path_name(folder), "bin") &&
                        (file_exists(path_join(arena, prefix, "lib/gcc")) ||
                         file_exists(path_join(arena, prefix, "lib64/gcc")) ||
                         file_exists(path_join(arena, prefix, "lib/clang")));
    for (size_t i = 0; is_installed && !same_text(prefix, "/usr") && i < COUNT_OF(tool_folders);
         i++)
        add_matches(arena, &toolchain->trees, path_join(arena, prefix, tool_folders[i]));
    for (int wide = 0; is_installed && wide < 2; wide++) {
        add_tree(arena, &toolchain->trees, path_join(arena, prefix, wide ? "lib64" : "lib"));
        add_tree(arena, &toolchain->runtime_trees,
                 path_join(arena, prefix, wide ? "lib64" : "lib"));
    }
    add_tree(arena, &toolchain->trees, program);
}

/* The name stays as it was typed, since a compiler may act on it. */
static const char *absolute(struct arena *arena, const char *program)
{
    return path_join(arena, path_resolve(arena, path_folder(arena, program)), path_name(program));
}

/* A shim needs the user's environment and files, so it is asked outside the sandbox. It is the
 * user's own program, and no candidate's code is near it. */
static const char *behind_shim(struct arena *arena, const struct language *language,
                               const char *program)
{
    char start[2] = "";
    SCOPED(release_fd) int fd = open(program, O_RDONLY | O_CLOEXEC);
    bool is_script =
        read(fd, start, sizeof start) == sizeof start && memcmp(start, "#!", sizeof start) == 0;
    if (!language->locate ||
        !(is_script || strstr(program, "/shims/") || strstr(program, "/.volta/") ||
          text_ends_with(path_resolve(arena, program), "/rustup") ||
          strstr(program, "/.cargo/bin/")))
        return program;
    SCOPED_BUFFER(answer);
    /* NOLINTNEXTLINE(cert-env33-c): a row's `locate` is a line of sh. */
    FILE *shim = popen(arena_printf(arena, "exec </dev/null 2>/dev/null; %s %s",
                                    path_quoted(arena, program), language->locate),
                       "re");
    if (shim) {
        file_read_fd(fileno(shim), MIB, &answer);
        pclose(shim);
    }
    const char *real = arena_text(arena, text_trim(buffer_bytes(&answer)));
    return real[0] == '/' && access(real, X_OK) == 0 ? real : NULL;
}

/* An interpreter's own installation, and in a conda prefix the libraries that it was built with. */
static void add_runtime_of(struct toolchain *toolchain, const struct language *language,
                           struct arena *arena, const char *program)
{
    const char *prefix = path_folder(arena, path_folder(arena, program));
    struct words patterns = {0}, found = {0};
    words_add_split(arena, &patterns, language->reads ? language->reads : "");
    if (same_text(path_name(path_folder(arena, program)), "bin") && !same_text(prefix, "/usr") &&
        !same_text(prefix, "/")) {
        static const char *const folders[] = {"lib", "lib64", "conf", "release", "share/zoneinfo"};
        if (file_exists(path_join(arena, prefix, "pkg/tool"))) /* Go's root is all its own */
            words_add(arena, &found, prefix);
        for (size_t i = 0; i < COUNT_OF(folders); i++)
            words_add(arena, &found, path_join(arena, prefix, folders[i]));
        /* A JDK's programs are several. */
        if (file_exists(path_join(arena, prefix, "release")) || language->is_a_suites_own)
            words_add(arena, &found, path_folder(arena, program));
    }
    for (const char *above = prefix; !same_text(above, "/"); above = path_folder(arena, above))
        if (file_exists(path_join(arena, above, "conda-meta")))
            words_add(arena, &found, path_join(arena, above, "lib"));
    for (size_t i = 0; i < patterns.count; i++)
        add_matches(arena, &found, patterns.items[i]);
    words_add(arena, &found, program);
    for (size_t i = 0; i < found.count; i++) {
        add_tree(arena, &toolchain->runtime_trees, found.items[i]);
        add_tree(arena, &toolchain->trees, found.items[i]);
    }
}

static bool find_command(struct toolchain *toolchain, const struct language *language,
                         const char *given, struct arena *arena, struct error *error)
{
    const char *chosen = given ? given : getenv(language->compiler_variable), *program = NULL;
    words_add_split(arena, &toolchain->command, chosen ? chosen : "");
    if (toolchain->command.count) {
        program = path_find_program(arena, toolchain->command.items[0]);
        program = program ? behind_shim(arena, language, program) : NULL;
        if (!program)
            return error_machine(
                error,
                "the %s compiler \"%s\", named by %s%s, was not found (on Debian, install %s)",
                language->name, toolchain->command.items[0],
                given ? "\"languages\" or --compiler" : "$",
                given ? "" : language->compiler_variable, language->package);
    }
    struct bytes rest = bytes_of(language->compilers), name;
    while (!program && text_next_word(&rest, &name)) {
        program = path_find_program(arena, arena_text(arena, name));
        program = program ? behind_shim(arena, language, program) : NULL;
    }
    if (!program && language->is_a_suites_own)
        return error_machine(error, "the suite's language %s needs %s, which was not found",
                             language->name, language->compilers);
    if (!program)
        return error_machine(error, "no %s compiler was found: install %s, or set $%s",
                             language->name, language->package, language->compiler_variable);
    if (toolchain->command.count == 0)
        words_add(arena, &toolchain->command, program);
    toolchain->command.items[0] = absolute(arena, program);
    return true;
}

/* What a build includes is checked by the cache, file by file. */
static struct digest identify(const struct toolchain *toolchain, struct arena *arena)
{
    static const char *const helpers[] = {"as", "ld", "gcc", "clang"};
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, gnu_get_libc_version());
    for (size_t i = 0; i < toolchain->command.count; i++) {
        const char *word = toolchain->command.items[i];
        const char *program = i && word[0] != '-' ? toolchain_helper(toolchain, arena, word) : NULL;
        hasher_add_file_stamp(&hasher, program ? program : word);
    }
    for (size_t i = 0; i < COUNT_OF(helpers); i++) {
        const char *helper = toolchain_helper(toolchain, arena, helpers[i]);
        hasher_add_file_stamp(&hasher, helper ? helper : "");
    }
    hasher_add_file_stamp(&hasher, "/usr/local/include"); /* a new header there hides an old one */
    hasher_add_file_stamp(&hasher, "/proc/self/exe");
    return hasher_finish(&hasher);
}

bool toolchain_find(struct toolchain *toolchain, const struct language *language,
                    const char *chosen, struct arena *arena, struct error *error)
{
    *toolchain = (struct toolchain){0};
    for (size_t i = 0; i < COUNT_OF(system_runtime_trees); i++)
        add_tree(arena, &toolchain->runtime_trees, system_runtime_trees[i]);
    words_add_all(arena, &toolchain->trees, &toolchain->runtime_trees);
    for (size_t i = 0; i < COUNT_OF(system_tool_trees); i++)
        add_tree(arena, &toolchain->trees, system_tool_trees[i]);
    toolchain->search_path = "/usr/bin:/bin";
    if (!find_command(toolchain, language, chosen, arena, error))
        return false;
    const char *compiler = toolchain->command.items[0], *target = path_resolve(arena, compiler);
    if (language->has_runtime || language->has_own_home) {
        add_runtime_of(toolchain, language, arena, target);
        toolchain->command.items[0] = compiler = target;
    }
    add_home_of(toolchain, arena, target);
    /* Bound alone, a link would hide from the compiler where it is installed. */
    if (!toolchain_tree_holding(toolchain, arena, path_folder(arena, compiler)))
        toolchain->command.items[0] = compiler = target;
    if (toolchain_tree_holding(toolchain, arena, path_folder(arena, compiler)))
        toolchain->search_path =
            arena_printf(arena, "%s:%s", path_folder(arena, compiler), toolchain->search_path);
    toolchain->identity = identify(toolchain, arena);
    return true;
}

const char *toolchain_helper(const struct toolchain *toolchain, struct arena *arena,
                             const char *name)
{
    char *rest = arena_text(arena, bytes_of(toolchain->search_path));
    for (const char *folder; (folder = strsep(&rest, ":"));) {
        const char *path = path_join(arena, folder, name);
        if (access(path, X_OK) == 0)
            return path;
    }
    return NULL;
}

const char *toolchain_tree_holding(const struct toolchain *toolchain, struct arena *arena,
                                   const char *path)
{
    const char *resolved = path_resolve(arena, path);
    for (; !resolved && !same_text(path, path_folder(arena, path));
         resolved = path_resolve(arena, path))
        path = path_folder(arena, path);
    for (size_t i = 0; resolved && i < toolchain->trees.count; i++) {
        const char *tree = path_resolve(arena, toolchain->trees.items[i]);
        if (tree && path_is_within(resolved, tree))
            return toolchain->trees.items[i];
    }
    return NULL;
}

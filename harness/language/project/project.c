/* A submission that brings its own way to build: a Makefile, CMake or a script. That is as little
 * to be trusted as the program, so it runs as a tree, and the folder that it leaves is the
 * artifact. */
#include <glob.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"
#include "harness/compile/files.h"
#include "harness/language/project/project.h"
#include "harness/language/project/rules.h"
#include "harness/language/table.h"
#include "harness/sandbox/policy.h"

enum { BUILD_PROCESSES = 64, LOG_LINES = 30, LOG_LINES_BEFORE_ERROR = 3 };

/* What the usual build tools, runtimes and shell commands read beside their libraries. */
#define SYSTEM_DATA                                                                         \
    "/usr/local/bin /usr/share/cmake* /usr/share/bison /usr/share/perl* /usr/share/nodejs " \
    "/usr/share/pkgconfig /usr/share/terminfo /etc/java* /etc/crypto-policies /etc/passwd " \
    "/etc/group"

/* ELF, ar, Mach-O, Java's classes, gcc's precompiled headers and Windows's programs. */
static bool is_built_elsewhere(const struct named_file *file)
{
    static const char *const starts[] = {"\177ELF",          "!<arch>\n", "\xcf\xfa\xed\xfe",
                                         "\xca\xfe\xba\xbe", "gpch",      "MZ\x90"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (bytes_start_with(file->content, starts[i]))
            return true;
    return text_matches_any(path_name(file->name), "*.o *.obj *.pyc CMakeCache.txt");
}

bool project_prepare(struct kit *kit, const struct build_spec *spec, struct sandbox_set *sandboxes,
                     struct error *error)
{
    (void)spec;
    struct arena *arena = &kit->arena;
    struct words patterns = {0}, *trees = &kit->toolchain.trees;
    const char *libraries = "";
    words_add_split(arena, &patterns, SYSTEM_DATA);
    for (size_t i = 0; i < patterns.count; i++) {
        glob_t found = {0};
        glob(patterns.items[i], 0, NULL, &found);
        for (size_t j = 0; j < found.gl_pathc; j++)
            words_add(arena, trees, arena_text(arena, bytes_of(found.gl_pathv[j])));
        globfree(&found);
    }
    words_add_all(arena, trees, &kit->include_folders);
    for (size_t i = 0; i < kit->include_folders.count; i++)
        libraries =
            arena_printf(arena, "%s%s%s", libraries, i ? ":" : "", kit->include_folders.items[i]);
    static const char *const searches[] = {"CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH",
                                           "PYTHONPATH"};
    for (size_t i = 0; libraries[0] && i < COUNT_OF(searches); i++)
        words_add(arena, &kit->environment, arena_printf(arena, "%s=%s", searches[i], libraries));
    for (size_t i = 0; i < kit->environment.count; i++)
        if (bytes_start_with(bytes_of(kit->environment.items[i]), "PATH="))
            kit->environment.items[i] =
                arena_printf(arena, "PATH=%s:/usr/local/bin", kit->toolchain.search_path);
    return confinement_holds_trees(sandboxes->confinement, error);
}

/* make takes the first of these that it finds. */
static bool is_makefile(const char *name)
{
    return text_has_word(bytes_of("GNUmakefile makefile Makefile"), name);
}

/* The given files are laid over the submission's own. */
static struct named_files files_for(const struct compilation *compilation)
{
    const struct named_files sets[] = {compilation->spec->sources, compilation->spec->headers};
    struct named_files all = {0};
    for (size_t set = 0; set < COUNT_OF(sets); set++)
        for (size_t i = 0; i < sets[set].count; i++)
            if (!files_cover(all, sets[set].items[i].name))
                named_files_add(compilation->arena, &all, sets[set].items[i]);
    bool has_makefile = false;
    for (size_t i = 0; i < all.count; i++)
        has_makefile |= is_makefile(all.items[i].name);
    for (const struct named_file *file = compilation->own.items;
         file < compilation->own.items + compilation->own.count; file++)
        if (!is_built_elsewhere(file) && strlen(file->name) < NAME_MAX &&
            !files_cover(all, file->name) && !(has_makefile && is_makefile(file->name)))
            named_files_add(compilation->arena, &all, *file);
    return all;
}

/* Nothing says what such a build has read, so a change to the system's programs or headers, or to a
 * library of the user's, is taken to matter. */
static void add_dependencies(const struct compilation *compilation)
{
    const struct words *folders = &compilation->kit->include_folders;
    buffer_add_text(compilation->dependencies, "/usr/bin\n/usr/include\n/etc/ld.so.cache\n");
    for (size_t i = 0; i < folders->count; i++) {
        struct words names = {0};
        folder_list(compilation->arena, folders->items[i], &names);
        buffer_printf(compilation->dependencies, "%s\n", folders->items[i]);
        for (size_t j = 0; j < names.count; j++)
            buffer_printf(compilation->dependencies, "%s/%s\n", folders->items[i], names.items[j]);
    }
}

/* Adds the log from just before the first error, which causes the later ones, and its last line. */
static void add_useful_end(struct buffer *out, struct bytes log)
{
    size_t count = 0, first_error = SIZE_MAX, position = 0;
    struct bytes rest = log = text_trim_end(log), line;
    for (; text_next_line(&rest, &line); count++)
        if (first_error == SIZE_MAX &&
            (bytes_contain(line, "error: ") || bytes_contain(line, "undefined reference") ||
             bytes_contain(line, "CMake Error")))
            first_error = count;
    size_t start = first_error == SIZE_MAX
                       ? count - smaller(count, LOG_LINES / 3)
                       : first_error - smaller(first_error, LOG_LINES_BEFORE_ERROR);
    for (rest = log; text_next_line(&rest, &line); position++) {
        if (position + 1 == count && position > start + LOG_LINES)
            buffer_add_text(out, "...\n");
        if (position + 1 == count || (position >= start && position < start + LOG_LINES))
            buffer_printf(out, "%.*s\n", (int)text_prefix(line, 500).size, line.data);
    }
}

/* Adds the log's warnings, and its errors too, since a build may ignore one and succeed. */
static void add_complaints(struct buffer *out, struct bytes log)
{
    size_t count = 0;
    for (struct bytes line; count < LOG_LINES && text_next_line(&log, &line);) {
        if (bytes_contain(line, ": warning: ") || bytes_contain(line, "error: ")) {
            buffer_printf(out, "%.*s\n", (int)text_prefix(line, 500).size, line.data);
            count++;
        }
    }
}

static void add_failure(struct buffer *out, const struct outcome *outcome,
                        const struct tool_limits *limits)
{
    const struct job_usage *usage = &outcome->usage;
    if (usage->stop == STOP_MEMORY)
        buffer_printf(out, "the build needs more than %s of memory (the limit compile_memory)\n",
                      units_size(limits->memory_bytes).text);
    else if (usage->stop == STOP_CPU || usage->stop == STOP_WALL)
        buffer_printf(out, "the build takes more than %s (the limit compile_time)\n",
                      units_time(limits->cpu_us).text);
    else if (usage->stop == STOP_OUTPUT)
        buffer_add_text(out, "the build prints too much\n");
    else if (usage->met_process_cap)
        buffer_printf(out, "the build met the limit of %d processes\n", BUILD_PROCESSES);
    else if (usage->stop == STOP_FORBIDDEN || usage->refusals) {
        buffer_add_text(out, "the sandbox refused the build's system call ");
        policy_add_call_name(out, usage->stop ? usage->forbidden_call : usage->refused_call);
        buffer_add_char(out, '\n');
    }
    add_useful_end(out, buffer_bytes(&outcome->output.head));
    if (!out->size)
        buffer_add_text(out, "the build failed, and printed nothing\n");
}

/* Each run gets a copy, and needs some room of its own. */
static bool take_folder(struct arena *arena, const struct outcome *outcome,
                        struct artifact *artifact)
{
    enum { PAGE_BYTES = 4096 };
    uint64_t bytes = 0;
    struct collected_file file;
    bool fits = !outcome->collected_too_much;
    for (struct bytes rest = buffer_bytes(&outcome->collected);
         fits && outcome_next_file(&rest, &file);) {
        bytes += file.content.size + PAGE_BYTES;
        fits = file.refusal != COLLECTED_TOO_LARGE && bytes <= SANDBOX_FILE_BYTES / 4 * 3 &&
               artifact->files.count < SANDBOX_MOST_TREE_FILES / 2;
        if (!file.refusal)
            named_files_add(arena, &artifact->files,
                            (struct named_file){arena_text(arena, bytes_of(file.name)),
                                                arena_bytes(arena, file.content)});
    }
    if (!fits) {
        artifact->files = (struct named_files){0};
        artifact->messages =
            arena_printf(arena, "the built folder is larger than the limit of %s in %d files\n",
                         units_size(SANDBOX_FILE_BYTES / 4 * 3).text, SANDBOX_MOST_TREE_FILES / 2);
    }
    return fits;
}

/* A common tool that this machine lacks is not the author's fault. The log could be forged, so a
 * tool that it calls missing is also looked for. */
static bool check_tools(const struct compilation *compilation, struct bytes log)
{
    static const char *const endings[] = {"not found", "command not found", "No such file"};
    struct arena *arena = compilation->arena;
    struct words tools = {0};
    words_add_split(arena, &tools,
                    "make cmake ninja meson cc gcc g++ c++ clang clang++ ar javac java node "
                    "python3 bash flex bison pkg-config");
    for (size_t i = 0; i < tools.count; i++)
        for (size_t j = 0; j < COUNT_OF(endings); j++)
            if (bytes_contain(log, arena_printf(arena, ": %s: %s", tools.items[i], endings[j])) &&
                !toolchain_helper(&compilation->kit->toolchain, arena, tools.items[i]))
                return error_machine(compilation->error,
                                     "the build needs %s, which is not installed", tools.items[i]);
    return true;
}

enum attempt project_build(struct compilation *compilation, const char *command,
                           struct artifact *artifact)
{
    const struct kit *kit = compilation->kit;
    const struct sandbox_plan plan = {.runs_trees = true,
                                      .probes_sockets = true,
                                      .builds = true,
                                      .memory_bytes = 64 * MIB,
                                      .trees = kit->toolchain.trees,
                                      .environment = kit->environment};
    struct job job = {.kind = JOB_COMMAND,
                      .input = content_of(bytes_of("")),
                      .files = files_for(compilation),
                      .collects = &(struct words){0},
                      .most_collected_bytes = SANDBOX_FILE_BYTES,
                      .limits = {kit->limits.cpu_us, 3 * kit->limits.cpu_us + SECOND_US,
                                 kit->limits.memory_bytes / KIB, BUILD_PROCESSES},
                      .output_bytes = 16 * MIB};
    words_add_split(compilation->arena, &job.arguments, "/bin/sh -c");
    words_add(compilation->arena, &job.arguments,
              arena_printf(compilation->arena, "exec 2>&1; %s%s",
                           project_rules_stage(compilation, &job.files), command ? command : ""));
    SCOPED(outcome_free) struct outcome outcome = {0};
    SCOPED_BUFFER(messages);
    artifact->launcher = LAUNCH_COMMAND;
    if (!sandbox_run(sandbox_for(compilation->sandboxes, &plan), &job, &outcome,
                     compilation->error))
        return ATTEMPT_FAULT;
    add_dependencies(compilation);
    compilation->is_fleeting |= outcome.usage.stop != STOP_NONE;
    if (outcome_is_clean(&outcome)) {
        add_complaints(&messages, buffer_bytes(&outcome.output.head));
        artifact->messages = arena_text(compilation->arena, buffer_bytes(&messages));
        if (!take_folder(compilation->arena, &outcome, artifact))
            return ATTEMPT_BROKEN;
        project_rules_finish(compilation, artifact);
        return compilation->error->count ? ATTEMPT_FAULT : ATTEMPT_BUILT;
    }
    if (!check_tools(compilation, buffer_bytes(&outcome.output.head)))
        return ATTEMPT_FAULT;
    add_failure(&messages, &outcome, &kit->limits);
    artifact->messages = arena_text(compilation->arena, buffer_bytes(&messages));
    return ATTEMPT_BROKEN;
}

static enum attempt build(struct compilation *compilation, const struct source *entry, size_t only,
                          struct artifact *artifact)
{
    (void)entry, (void)only;
    return project_build(compilation, compilation->spec->build_command, artifact);
}

const struct language language_project = {
    .name = "project",
    .key = "project",
    .extensions = "",
    .compiler_variable = "CC",
    .compilers = "cc gcc clang sh",
    .package = "gcc and make",
    .keeps_c_rules = true,
    .environment = PROJECT_ENVIRONMENT,
    .recipe = &(const struct recipe){.prepare = project_prepare, .build = build},
};

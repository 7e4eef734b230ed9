/* Tries each layer of the sandbox and each compiler for real, and says what is missing. */
#include <errno.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/units.h"
#include "harness/language/table.h"
#include "harness/sandbox/landlock_abi.h"
#include "harness/sandbox/machine.h"
#include "judge/check/judgement.h"
#include "judge/cli/command.h"
#include "judge/cli/console.h"
#include "judge/report/terminal.h"

enum { LABEL_WIDTH = 12, STATE_WIDTH = 8 };

static void print_more(const struct report *report, const char *text)
{
    SCOPED_BUFFER(visible);
    text_add_visible(&visible, bytes_of(text), TEXT_LINES);
    terminal_first_lines(report->out, buffer_text(&visible), 2 + LABEL_WIDTH + STATE_WIDTH,
                         SIZE_MAX);
}

static void print_check(const struct report *report, const char *label, bool works,
                        const char *text)
{
    struct bytes rest = bytes_of(text), first = {"", 0};
    SCOPED_BUFFER(visible);
    text_next_line(&rest, &first);
    text_add_visible(&visible, first, TEXT_ONE_LINE);
    fprintf(report->out, "  %-*s", LABEL_WIDTH, label);
    terminal_print(report, works ? GREEN : YELLOW, "%-*s", STATE_WIDTH,
                   works ? "works" : "missing");
    fprintf(report->out, "%s\n", buffer_text(&visible));
    print_more(report, rest.data);
}

static bool setting_is(const char *path, const char *value)
{
    SCOPED_BUFFER(text);
    return file_read(path, KIB, &text) && bytes_are(text_trim(buffer_bytes(&text)), value);
}

static const char *namespaces_advice(void)
{
    if (setting_is("/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1"))
        return "AppArmor restricts them. An administrator can set the "
               "sysctl\nkernel.apparmor_restrict_unprivileged_userns=0.";
    if (setting_is("/proc/sys/kernel/unprivileged_userns_clone", "0"))
        return "An administrator can set the sysctl\nkernel.unprivileged_userns_clone=1.";
    if (setting_is("/proc/sys/user/max_user_namespaces", "0"))
        return "An administrator can raise the sysctl\nuser.max_user_namespaces.";
    return "Containers usually deny them. To get them in Docker, add\n--security-opt "
           "seccomp=unconfined and\n--security-opt systempaths=unconfined.";
}

static const char *landlock_advice(void)
{
    if (landlock_abi() > 0)
        return "";
    return errno == EOPNOTSUPP ? "It is turned off: add landlock to the kernel's lsm= option."
           : errno == ENOSYS   ? "It needs Linux 5.13 or later, built with Landlock."
                               : "A seccomp profile denies it; Docker allows it from 20.10.18.";
}

static bool check_layer(const struct report *report, enum sandbox_mode mode)
{
    SCOPED_ERROR(why);
    SCOPED_ARENA(arena);
    bool works = confinement_works(mode, &why), is_landlock = mode == SANDBOX_LANDLOCK;
    print_check(report, is_landlock ? "landlock" : "namespaces", works,
                !works        ? error_text(&why)
                : is_landlock ? arena_printf(&arena, "version %d", landlock_abi())
                              : "user, mount, process, network and host name");
    if (!works)
        print_more(report, is_landlock ? landlock_advice() : namespaces_advice());
    return works;
}

static void print_level(const struct report *report, const struct confinement *confinement)
{
    print_check(report, "seccomp", true,
                confinement->has_referee ? "forbidden calls are named"
                                         : "this kernel cannot name a forbidden call");
    if (!(confinement->layers & LAYER_NAMESPACES))
        fprintf(report->out,
                "\n  Landlock alone is enough to grade. But in a case's working folder only each\n"
                "  file's size is capped, at %s, and not their total; and a case can learn the\n"
                "  size and times of a file that it cannot read.\n",
                units_size(SANDBOX_FILE_BYTES).text);
}

/* Builds and runs one tiny program, by the same steps as grade. */
static bool run_trial(struct pool *pool, const struct language *language, const struct trial *trial,
                      struct buffer *why_not)
{
    SCOPED_ARENA(arena);
    SCOPED(build_free) struct build build = {0};
    SCOPED(run_result_free) struct run_result run = {0};
    SCOPED(judgement_free) struct judgement ending = {.verdict = VERDICT_AC};
    const struct limits limits = limits_default();
    const struct named_file file = {arena_printf(&arena, "trial%.*s",
                                                 (int)strcspn(language->extensions, " "),
                                                 language->extensions),
                                    bytes_of(trial->source)};
    const struct build_spec spec = {
        .submission = &(struct submission){.path = file.name, .files = {&file, 1}},
        .languages = &(struct language_setting){.language = language},
        .language_count = 1,
        .limits = {limits.compile_cpu_us, limits.compile_memory_bytes},
        .prelude = true,
        .sanitize = trial->is_sanitized};
    build_submission(&pool->builder, &pool->workers->sandboxes, &spec, &build);
    if (build.status == BUILD_DONE)
        run_artifact(pool->workers,
                     &(struct run_spec){.artifact = build.artifacts,
                                        .limits = {limits.cpu_us, limits_wall_us(&limits),
                                                   .memory_kib = limits.memory_bytes / KIB},
                                        .output_bytes = limits.output_bytes,
                                        .heap_bytes = limits.memory_bytes},
                     &run);
    buffer_printf(why_not, "%s%s", error_text(&build.fault), error_text(&run.fault));
    if (!why_not->size && build.status != BUILD_DONE)
        buffer_printf(why_not, "the trial does not compile\n%.300s", build.messages);
    if (why_not->size)
        return false;
    judge_ending(&ending, &run, 0, file.name);
    buffer_add_text(why_not, ending.message.size ? ending.message.data
                             : trial->is_forked
                                 ? "each case starts the interpreter afresh, which is slower"
                                 : "the trial did not end as it should");
    return trial->is_sanitized
               ? run.report.line == 1
               : ending.verdict == VERDICT_AC &&
                     (run.outcome.usage.was_forked || !trial->is_forked) &&
                     bytes_are(text_trim(buffer_bytes(&run.outcome.output.head)), "42");
}

static bool check_compiler(const struct report *report, struct pool *pool,
                           const struct language *language)
{
    SCOPED_ARENA(arena);
    SCOPED_ERROR(missing);
    struct toolchain toolchain;
    terminal_print(report, BOLD, "\n%s\n", language->name);
    bool works = toolchain_find(&toolchain, language, NULL, &arena, &missing);
    print_check(report, "compiler", works,
                works ? path_resolve(&arena, toolchain.command.items[0]) : error_text(&missing));
    for (const struct trial *trial = language->trials; works && pool && trial->label; trial++) {
        SCOPED_BUFFER(why_not);
        bool passed = run_trial(pool, language, trial, &why_not);
        print_check(report, trial->label, passed, passed ? trial->proof : buffer_text(&why_not));
        print_more(report, passed || !trial->advice ? "" : trial->advice);
        works = passed || trial > language->trials;
    }
    return works;
}

static void print_machine(const struct report *report)
{
    SCOPED_ARENA(arena);
    struct cache cache = {0};
    cache_open(&cache, &arena);
    terminal_print(report, BOLD, "\nMachine\n");
    fprintf(report->out, "  %u core%s, %s of memory free\n", machine_cores(),
            text_plural(machine_cores()), units_size(machine_free_bytes()).text);
    if (machine_swap_bytes())
        fputs("  It has swap. If it runs short, memory that is swapped out is not counted.\n",
              report->out);
    bool is_usable = cache.folder && folder_make(cache.folder) && access(cache.folder, W_OK) == 0;
    print_check(report, "cache", is_usable,
                is_usable ? cache.folder
                          : "set XDG_CACHE_HOME to a writable folder, to keep builds");
}

static enum exit_status run(const struct options *options, struct error *error)
{
    (void)options;
    /* What fails even without a sandbox would be mistaken for a missing layer. */
    struct confinement *unconfined = confinement_open(SANDBOX_NONE, error);
    if (!unconfined)
        return EXIT_MACHINE_FAILED;
    confinement_close(unconfined);
    const struct report report = {.out = stdout, .colour = console_has_colour(STDOUT_FILENO)};
    terminal_print(&report, BOLD, "Sandbox\n");
    bool is_confined = check_layer(&report, SANDBOX_NAMESPACES);
    is_confined |= check_layer(&report, SANDBOX_LANDLOCK);
    SCOPED_ERROR(shown_already);
    struct pool *pool =
        pool_open(&(struct pool_options){.jobs = 1,
                                         .no_cache = true,
                                         .sandbox = is_confined ? SANDBOX_AUTO : SANDBOX_NONE,
                                         .warn = console_warn},
                  &shown_already);
    if (pool && is_confined)
        print_level(&report, pool->confinement);
    bool compiles = true;
    for (size_t i = 0; i < language_count; i++)
        compiles &= check_compiler(&report, pool, languages[i]) || !languages[i]->is_required;
    pool_close(pool);
    print_machine(&report);
    puts(!is_confined ? "\nNot ready: grading needs one of the two layers, or else --sandbox none."
         : !compiles  ? "\nNot ready: grading needs a C compiler that works."
                      : "\nReady to grade.");
    return is_confined && compiles ? EXIT_ALL_WELL : EXIT_MACHINE_FAILED;
}

const struct command command_doctor = {
    .name = "doctor",
    .operands = "",
    .summary = "what this machine can confine and compile",
    .description =
        "Tries each layer of the sandbox and the compiler for real, and says what is\n"
        "missing and how to get it. Exits with 0 if grading would work, and else with 3.\n",
    .examples = "  rookjudge doctor\n"
                "  CC=clang rookjudge doctor\n",
    .run = run,
};

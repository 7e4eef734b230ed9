/* Tries each layer of the sandbox and each compiler for real, and says what is missing. */
#include <errno.h>
#include <stdatomic.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/units.h"
#include "harness/run/batch.h"
#include "harness/sandbox/landlock_abi.h"
#include "harness/sandbox/machine.h"
#include "judge/check/judgement.h"
#include "judge/cli/command.h"
#include "judge/cli/console.h"
#include "judge/kinds/kinds.h"
#include "judge/report/terminal.h"

enum { LABEL_WIDTH = 12, STATE_WIDTH = 8 };

static void print_more(const struct report *report, const char *text)
{
    SCOPED_BUFFER(visible);
    text_add_visible(&visible, bytes_of(text), TEXT_LINES);
    struct bytes rest = buffer_bytes(&visible), line;
    while (text_next_line(&rest, &line))
        fprintf(report->out, "%*s%.*s\n", 2 + LABEL_WIDTH + STATE_WIDTH, "", (int)line.size,
                line.data);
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
    struct confinement *confinement = confinement_open(mode, &why);
    bool works = confinement != NULL, is_landlock = mode == SANDBOX_LANDLOCK;
    confinement_close(confinement);
    const char *cause = strstr(error_text(&why), "here: ");
    print_check(report, is_landlock ? "landlock" : "namespaces", works,
                !works        ? (cause ? cause + strlen("here: ") : error_text(&why))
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

struct trial {
    const char *label;
    const char *source;
    bool sanitize;
    enum verdict due;
    const char *proof; /* what it shows when it works */
    const char *advice;
};

/* For C, beside its language's own. */
static const struct trial trials[] = {
    {"uthash", "struct s { UT_hash_handle hh; };\nint main(void) { return puts(\"42\") < 0; }\n",
     false, VERDICT_AC, "for solutions that use it", "Install uthash-dev, if solutions use it."},
    {"--sanitize",
     "int main(int count, char **words) { char *volatile p = malloc(8); return p[7 + count]; }\n",
     true, VERDICT_RE, "caught a read past the end, at its line",
     "It needs the compiler's ASan library, and binutils."},
};

/* Builds and runs one tiny program, exactly as grade would. */
static bool run_trial(struct confinement *confinement, const struct language *language,
                      const struct trial *trial, struct buffer *why_not)
{
    SCOPED_ARENA(arena);
    SCOPED_ERROR(error);
    SCOPED(judgement_free) struct judgement judgement = {0};
    const char *name = arena_printf(&arena, "trial%.*s", (int)strcspn(language->extensions, " "),
                                    language->extensions);
    SCOPED(entrant_free)
    struct entrant entrant = {
        .candidate = {name, path_join(&arena, confinement->scratch.path, name), NULL}};
    const struct test_case test = {
        .input = bytes_of("41\n"), .expected = bytes_of("42\n"), .has_expected = true};
    const struct suite suite = {.path = entrant.candidate.path,
                                .kind = &kind_program,
                                .limits = limits_default(),
                                .check = CHECK_TOKENS,
                                .prelude = true};
    const struct run_options options = {
        .jobs = 1, .build = {.no_cache = true, .sanitize = trial->sanitize}, .warn = console_warn};
    struct runner *runner = NULL;
    if (!file_create(entrant.candidate.path, bytes_of(trial->source)))
        error_machine_errno(&error, "cannot write %s", entrant.candidate.path);
    else
        runner = runner_open(confinement, &suite, &(struct candidates){&entrant.candidate, 1},
                             &options, &error);
    if (runner)
        worker_build(runner->workers, &entrant);
    if (runner && entrant.artifact.is_built)
        judge_case(&judgement, &suite, &test, worker_run(runner->workers, &entrant, &test), name);
    runner_close(runner);
    buffer_printf(why_not, "%s%s%s", error_text(&error), error_text(&entrant.fault),
                  buffer_text(&judgement.message));
    if (!why_not->size && entrant.artifact.is_built)
        buffer_add_text(why_not, "the trial did not end as it should");
    if (!why_not->size)
        buffer_printf(why_not, "the trial does not compile\n%.300s",
                      buffer_text(&entrant.artifact.messages));
    return judgement.verdict == trial->due &&
           (!trial->sanitize || bytes_start_with(buffer_bytes(&judgement.message), "trial.c:1:"));
}

static bool check_compiler(const struct report *report, struct confinement *confinement,
                           const struct language *language)
{
    SCOPED_ARENA(arena);
    SCOPED_ERROR(missing);
    struct toolchain toolchain;
    terminal_print(report, BOLD, "\n%s\n", language->name);
    bool works = toolchain_find(&toolchain, language, NULL, &arena, &missing);
    print_check(report, "compiler", works,
                works ? path_resolve(&arena, toolchain.command.items[0]) : error_text(&missing));
    const struct trial plain = {"programs", language->trial,        false,
                                VERDICT_AC, "compiled and ran one", ""};
    for (size_t i = 0; works && confinement && i <= (language == languages ? COUNT_OF(trials) : 0);
         i++) {
        const struct trial *trial = i ? &trials[i - 1] : &plain;
        SCOPED_BUFFER(why_not);
        bool passed = run_trial(confinement, language, trial, &why_not);
        print_check(report, trial->label, passed, passed ? trial->proof : buffer_text(&why_not));
        print_more(report, passed ? "" : trial->advice);
        works = passed || i > 0;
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
    struct confinement *confinement =
        confinement_open(is_confined ? SANDBOX_AUTO : SANDBOX_NONE, &shown_already);
    if (confinement && is_confined)
        print_level(&report, confinement);
    bool compiles = check_compiler(&report, confinement, languages);
    for (const struct language *optional = languages + 1; optional->name; optional++)
        check_compiler(&report, confinement, optional);
    confinement_close(confinement);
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

/* Verdicts that follow from how a process ended, each with its reason in words. */
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"
#include "harness/sandbox/policy.h"
#include "judge/check/judgement.h"

static const struct signal_words {
    int number;
    const char *name;
    const char *words; /* or NULL, for libc's */
} signal_words[] = {
    {SIGSEGV, "SEGV", "segmentation fault (SIGSEGV): it used memory that is not its own"},
    {SIGBUS, "BUS", "bus error (SIGBUS): it used memory that is not there"},
    {SIGFPE, "FPE",
     "arithmetic error (SIGFPE): an integer division by zero, or one that overflows"},
    {SIGILL, "ILL",
     "illegal instruction (SIGILL): often where the compiler found undefined behaviour"},
    {SIGTRAP, "TRAP", "trap (SIGTRAP): often where the compiler found undefined behaviour"},
    {SIGABRT, "ABRT", "aborted (SIGABRT)"},
    {SIGALRM, "ALRM", NULL},
    {SIGHUP, "HUP", NULL},
    {SIGINT, "INT", NULL},
    {SIGKILL, "KILL", NULL},
    {SIGPIPE, "PIPE", NULL},
    {SIGPROF, "PROF", NULL},
    {SIGQUIT, "QUIT", NULL},
    {SIGTERM, "TERM", NULL},
    {SIGUSR1, "USR1", NULL},
    {SIGUSR2, "USR2", NULL},
    {SIGVTALRM, "VTALRM", NULL},
    {SIGXCPU, "XCPU", NULL},
};

PRINTF_LIKE(3)
static bool conclude(struct judgement *judgement, enum verdict verdict, const char *format, ...)
{
    judgement->verdict = verdict;
    BUFFER_ADD_FORMATTED(&judgement->message, format);
    return true;
}

static bool overflowed_stack(const struct run_result *run)
{
    return (run->reply.has_crash_note && run->reply.crash.overflowed_stack) ||
           bytes_start_with(buffer_bytes(&run->report.what), "stack-overflow");
}

static bool starts_process(int call)
{
#ifdef SYS_fork
    if (call == SYS_fork || call == SYS_vfork)
        return true;
#endif
    return call == SYS_clone;
}

static bool judge_forbidden(struct judgement *judgement, const struct run_result *run)
{
    const struct job_usage *usage = &run->outcome.usage;
    int call = usage->forbidden_call;
    if (call < 0 && usage->met_process_cap)
        return conclude(judgement, VERDICT_RF, "started more than the limit of %u process%s",
                        run->limits.processes, run->limits.processes == 1 ? "" : "es");
    if (call < 0 && usage->met_thread_cap)
        return conclude(judgement, VERDICT_RF, "started more than the limit of %d threads",
                        SANDBOX_MOST_THREADS);
    if (call < 0)
        return conclude(judgement, VERDICT_RF,
                        "made a forbidden system call, or one of another architecture");
    conclude(judgement, VERDICT_RF, "made the forbidden system call ");
    policy_add_call_name(&judgement->message, call);
    buffer_add_text(&judgement->message,
                    call == SYS_clone  ? ", to start a process (fork, system or popen)"
                    : call == SYS_mmap ? ", for shared memory"
                    : call == SYS_kill || call == SYS_tgkill || call == SYS_tkill
                        ? ", on another process"
                        : "");
    if (starts_process(call) && run->limits.processes <= 1)
        buffer_add_text(&judgement->message, "; a suite allows that with limits: {processes: N}");
    return true;
}

static bool judge_memory(struct judgement *judgement, const struct run_result *run)
{
    const struct job_usage *usage = &run->outcome.usage;
    struct unit_text limit = units_size(run->limits.memory_kib * KIB);
    if (overflowed_stack(run) || usage->stack_kib > run->limits.memory_kib / 2)
        return conclude(judgement, VERDICT_MLE,
                        "stack overflow: the stack used up the memory limit of %s", limit.text);
    return conclude(judgement, VERDICT_MLE, "used %s of memory; the limit is %s",
                    units_size(usage->memory_kib * KIB).text, limit.text);
}

static bool judge_limits(struct judgement *judgement, const struct run_result *run)
{
    const struct job_usage *usage = &run->outcome.usage;
    int signal_number = outcome_signal(&run->outcome);
    if (usage->stop == STOP_FORBIDDEN || signal_number == SIGSYS)
        return judge_forbidden(judgement, run);
    switch (usage->stop) {
    case STOP_MEMORY:
        return judge_memory(judgement, run);
    case STOP_OUTPUT:
        return conclude(judgement, VERDICT_OLE, "%s more than the output limit of %s",
                        run->outcome.reply.size > run->output_bytes / 2 ? "its result takes"
                                                                        : "printed",
                        units_size(run->output_bytes).text);
    case STOP_CPU:
        return conclude(judgement, VERDICT_TLE, "ran past the CPU time limit of %s",
                        units_time(run->limits.cpu_us).text);
    case STOP_WALL:
        return conclude(judgement, VERDICT_TLE,
                        "was asleep or blocked when the wall-clock limit of %s ran out",
                        units_time(run->limits.wall_us).text);
    default:
        return signal_number == SIGXFSZ &&
               conclude(judgement, VERDICT_OLE, "wrote a file larger than the limit of %s",
                        units_size(SANDBOX_FILE_BYTES).text);
    }
}

static bool judge_signal(struct judgement *judgement, const struct run_result *run, int number)
{
    if (overflowed_stack(run))
        return conclude(judgement, VERDICT_RE,
                        "stack overflow (SIGSEGV): its recursion or local arrays need more than %s",
                        units_size(run->limits.memory_kib * KIB).text);
    const char *words = NULL, *name = NULL;
    for (const struct signal_words *row = signal_words; row < signal_words + COUNT_OF(signal_words);
         row++) {
        words = row->number == number ? row->words : words;
        name = row->number == number ? row->name : name;
    }
    if (!words)
        return name ? conclude(judgement, VERDICT_RE, "ended by the signal SIG%s (%s)", name,
                               strsignal(number))
                    : conclude(judgement, VERDICT_RE, "ended by signal %d", number);
    if (run->reply.has_crash_note && run->reply.crash.had_returned && number != SIGABRT)
        conclude(judgement, VERDICT_RE,
                 "its result could not be read (SIG%s): it holds a bad pointer, or a size that is "
                 "too large",
                 name);
    else
        conclude(judgement, VERDICT_RE, "%s", words);
    bool asserted =
        number == SIGABRT && bytes_contain(buffer_bytes(&run->outcome.errors), "Assertion `");
    if (asserted)
        buffer_add_text(&judgement->message, ": an assertion failed");
    judgement->wants_sanitizer =
        !asserted && !run->artifact->kit->sanitize && run->artifact->kit->language->can_sanitize;
    return true;
}

static bool judge_report(struct judgement *judgement, const struct run_result *run,
                         const char *path)
{
    const struct sanitizer_report *report = &run->report;
    if (!report->what.size)
        return false;
    if (report->line)
        buffer_printf(&judgement->message,
                      "%s:%u: ", same_text(path_name(path), report->file) ? path : report->file,
                      report->line);
    else if (bytes_contain(buffer_bytes(&run->outcome.errors), "spawner"))
        buffer_add_text(&judgement->message, "when its result was read: ");
    return conclude(judgement, report->is_out_of_memory ? VERDICT_MLE : VERDICT_RE, "%s%s",
                    overflowed_stack(run) ? "stack overflow" : "",
                    overflowed_stack(run) ? "" : buffer_text(&report->what));
}

/* A shell reports a command's crash as 128 and the signal's number. */
static const char *crash_behind(int status)
{
    for (size_t i = 0; i < COUNT_OF(signal_words); i++)
        if (status == 128 + signal_words[i].number)
            return signal_words[i].words;
    return NULL;
}

static bool shell_complained(const struct outcome *outcome)
{
    struct bytes said =
        buffer_bytes(outcome->errors.size ? &outcome->errors : &outcome->output.head);
    return bytes_start_with(said, "sh: ") || bytes_contain(said, "\nsh: ");
}

/* Neither a crash nor a program that is not there passes for the failure that a case asks for. */
static bool judge_status(struct judgement *judgement, const struct run_result *run, int due_status)
{
    int status = WEXITSTATUS(run->outcome.usage.status);
    if (status == due_status && run->reply.state != REPLY_OUT_OF_MEMORY)
        return false;
    bool is_command = run->artifact->launcher == LAUNCH_COMMAND;
    const char *crash = is_command ? crash_behind(status) : NULL;
    bool did_not_start = is_command && (status == 126 || status == 127);
    bool is_due = due_status < 0 && (status || due_status == EXIT_ANY) && !crash &&
                  !(did_not_start && shell_complained(&run->outcome));
    if (is_due && run->reply.state != REPLY_OUT_OF_MEMORY)
        return false;
    conclude(judgement, VERDICT_RE, "exited with status %d", status);
    if (due_status >= 0)
        buffer_printf(&judgement->message, ", not %d", due_status);
    else if (!status)
        buffer_add_text(&judgement->message, ", where it should have failed with another");
    if (crash)
        buffer_printf(&judgement->message, "; that is how a shell reports this: %s", crash);
    else if (did_not_start)
        buffer_printf(
            &judgement->message, "; that is how a shell reports a command that %s",
            status == 127
                ? "is not there, or lacks a library: does the build make it, under that name?"
                : "cannot be executed");
    else if (is_command && status > 128 && status < 128 + SIGSYS)
        buffer_printf(&judgement->message, "; that is how a shell reports signal %d (%s)",
                      status - 128, strsignal(status - 128));
    return true;
}

static bool judge_exit(struct judgement *judgement, const struct run_result *run, int due_status)
{
    int status = WEXITSTATUS(run->outcome.usage.status);
    const struct reply *reply = &run->reply;
    struct bytes words = text_prefix(reply->words, 200);
    if (reply->state == REPLY_UNCALLABLE || reply->state == REPLY_EXCEPTION)
        return conclude(judgement, VERDICT_RE, "%.*s", (int)words.size, words.data);
    if (!run->reply_values)
        return judge_status(judgement, run, due_status);
    if (reply->state == REPLY_GARBAGE)
        return conclude(judgement, VERDICT_RE,
                        "wrote to descriptor %d, which carries the function's result",
                        JOB_REPLY_FD);
    if (reply->state == REPLY_UNFINISHED || reply->state == REPLY_OUT_OF_MEMORY || status != 0)
        return conclude(
            judgement, VERDICT_RE,
            "called exit(%d) in place of returning, or closed a file that it did not open", status);
    return reply->state == REPLY_MALFORMED &&
           conclude(judgement, VERDICT_WA, "%.*s", (int)words.size, words.data);
}

void judge_ending(struct judgement *judgement, const struct run_result *run, int due_status,
                  const char *path)
{
    const struct job_usage *usage = &run->outcome.usage;
    int signal_number = outcome_signal(&run->outcome);
    if (judge_limits(judgement, run))
        return;
    if (!judge_report(judgement, run, path) &&
        !(signal_number ? judge_signal(judgement, run, signal_number)
                        : judge_exit(judgement, run, due_status)))
        return;
    if (run->reply.has_crash_note)
        judgement->call = run->reply.crash.call;
    const char *full_heap = run->artifact->kit->language->out_of_memory;
    if (run->reply.state == REPLY_OUT_OF_MEMORY ||
        (full_heap && signal_number &&
         bytes_contain(buffer_bytes(&run->outcome.errors), full_heap))) {
        buffer_truncate(&judgement->message, 0);
        conclude(judgement, VERDICT_MLE, "its heap is full, at the memory limit of %s",
                 units_size(run->limits.memory_kib * KIB).text);
    } else if (usage->refused_bytes) {
        buffer_truncate(&judgement->message, 0);
        conclude(judgement, VERDICT_MLE, "asked for %s of memory at once; the limit is %s",
                 units_size(usage->refused_bytes).text,
                 units_size(run->limits.memory_kib * KIB).text);
    } else if (usage->met_thread_cap) {
        buffer_printf(&judgement->message, " (it had reached the limit of %d threads)",
                      SANDBOX_MOST_THREADS);
    }
    judgement->wants_sanitizer &= judgement->verdict == VERDICT_RE;
}

void judge_note_refusal(struct judgement *judgement, const struct run_result *run)
{
    const struct job_usage *usage = &run->outcome.usage;
    if (!verdict_is_failure(judgement->verdict) || judgement->verdict == VERDICT_JE)
        return;
    if (usage->met_process_cap && !(usage->stop == STOP_FORBIDDEN && usage->forbidden_call < 0))
        buffer_printf(&judgement->message, "; it had reached the limit of %u process%s",
                      run->limits.processes, run->limits.processes == 1 ? "" : "es");
    /* The kernel tells us nothing of a file that Landlock denies, but an exception's words do. */
    struct bytes words = run->reply.state == REPLY_EXCEPTION ? run->reply.words : bytes_of("");
    if (usage->refusals) {
        buffer_add_text(&judgement->message, "; the sandbox had refused its system call ");
        policy_add_call_name(&judgement->message, usage->refused_call);
    } else if (run->artifact->kit->builder->confinement->layers &&
               (bytes_contain(words, "Permission denied") || bytes_contain(words, "EACCES") ||
                bytes_contain(words, "AccessDenied"))) {
        buffer_add_text(
            &judgement->message,
            "; the sandbox lets it open only its own folder and the system's libraries");
    }
}

bool ending_is_clean(const struct run_result *run, int due_status)
{
    SCOPED(judgement_free) struct judgement ending = {.verdict = VERDICT_AC};
    if (run->fault.count || !run->artifact->is_built)
        return false;
    judge_ending(&ending, run, due_status, "");
    return ending.verdict == VERDICT_AC;
}

bool judge_helper_ending(struct buffer *why, const struct run_result *run, const char *path)
{
    SCOPED(judgement_free) struct judgement ending = {.verdict = VERDICT_AC};
    judge_ending(&ending, run, WEXITSTATUS(run->outcome.usage.status), path);
    buffer_add_bytes(why, buffer_bytes(&ending.message));
    return ending.verdict == VERDICT_AC;
}

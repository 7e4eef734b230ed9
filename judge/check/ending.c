/* Verdicts that follow from how a process ended, each with its reason in words. */
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"
#include "harness/sandbox/policy.h"
#include "judge/check/judgement.h"

static const struct {
    int number;
    const char *words;
} signal_words[] = {
    {SIGSEGV, "segmentation fault (SIGSEGV): it used memory that is not its own"},
    {SIGBUS, "bus error (SIGBUS): it used memory that is not there"},
    {SIGFPE, "arithmetic error (SIGFPE): an integer division by zero, or one that overflows"},
    {SIGILL, "illegal instruction (SIGILL): often where the compiler found undefined behaviour"},
    {SIGTRAP, "trap (SIGTRAP): often where the compiler found undefined behaviour"},
    {SIGABRT, "aborted (SIGABRT)"},
};

static bool conclude(struct judgement *judgement, enum verdict verdict, const char *format, ...)
    PRINTF_LIKE(3);

static bool conclude(struct judgement *judgement, enum verdict verdict, const char *format, ...)
{
    judgement->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&judgement->message, format, arguments);
    va_end(arguments);
    return true;
}

static bool overflowed_stack(const struct observation *seen)
{
    return (seen->reply.has_crash_note && seen->reply.crash.overflowed_stack) ||
           bytes_start_with(buffer_bytes(&seen->finding.what), "stack-overflow");
}

static bool judge_forbidden(struct judgement *judgement, const struct job_usage *usage)
{
    int call = usage->forbidden_call;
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
    return true;
}

static bool judge_memory(struct judgement *judgement, const struct observation *seen)
{
    const struct job_usage *usage = &seen->outcome.usage;
    struct unit_text limit = units_size(seen->limits.memory_kib * KIB);
    if (overflowed_stack(seen) || usage->stack_kib > seen->limits.memory_kib / 2)
        return conclude(judgement, VERDICT_MLE,
                        "stack overflow: the stack used up the memory limit of %s", limit.text);
    return conclude(judgement, VERDICT_MLE, "used %s of memory; the limit is %s",
                    units_size(usage->memory_kib * KIB).text, limit.text);
}

static bool judge_limits(struct judgement *judgement, const struct observation *seen)
{
    const struct job_usage *usage = &seen->outcome.usage;
    int signal_number = outcome_signal(&seen->outcome);
    if (usage->stop == STOP_FORBIDDEN || signal_number == SIGSYS)
        return judge_forbidden(judgement, usage);
    switch (usage->stop) {
    case STOP_MEMORY:
        return judge_memory(judgement, seen);
    case STOP_OUTPUT:
        return conclude(judgement, VERDICT_OLE, "%s more than the output limit of %s",
                        seen->outcome.reply.size > seen->output_bytes / 2 ? "its result takes"
                                                                          : "printed",
                        units_size(seen->output_bytes).text);
    case STOP_CPU:
        return conclude(judgement, VERDICT_TLE, "ran past the CPU time limit of %s",
                        units_time(seen->limits.cpu_us).text);
    case STOP_WALL:
        return conclude(judgement, VERDICT_TLE,
                        "was asleep or blocked when the wall-clock limit of %s ran out",
                        units_time(seen->limits.wall_us).text);
    default:
        return signal_number == SIGXFSZ &&
               conclude(judgement, VERDICT_OLE, "wrote a file larger than the limit of %s",
                        units_size(SANDBOX_FILE_BYTES).text);
    }
}

static bool judge_signal(struct judgement *judgement, const struct observation *seen, int number)
{
    if (overflowed_stack(seen))
        return conclude(judgement, VERDICT_RE,
                        "stack overflow (SIGSEGV): its recursion or local arrays need more than %s",
                        units_size(seen->limits.memory_kib * KIB).text);
    const char *words = NULL, *name = sigabbrev_np(number);
    for (size_t i = 0; i < COUNT_OF(signal_words); i++)
        if (signal_words[i].number == number)
            words = signal_words[i].words;
    if (!words)
        return name ? conclude(judgement, VERDICT_RE, "ended by the signal SIG%s (%s)", name,
                               sigdescr_np(number))
                    : conclude(judgement, VERDICT_RE, "ended by signal %d", number);
    if (seen->reply.has_crash_note && seen->reply.crash.had_returned && number != SIGABRT)
        conclude(judgement, VERDICT_RE,
                 "its result could not be read (SIG%s): it holds a bad pointer, or a size that is "
                 "too large",
                 name);
    else
        conclude(judgement, VERDICT_RE, "%s", words);
    bool asserted =
        number == SIGABRT && bytes_contain(buffer_bytes(&seen->outcome.errors), "Assertion `");
    if (asserted)
        buffer_add_text(&judgement->message, ": an assertion failed");
    else if (!seen->is_sanitized && seen->language->can_sanitize)
        buffer_add_text(&judgement->message, "; --sanitize will show where");
    return true;
}

static bool judge_finding(struct judgement *judgement, const struct observation *seen,
                          const char *path)
{
    const struct finding *finding = &seen->finding;
    if (!finding->what.size)
        return false;
    if (finding->line)
        buffer_printf(&judgement->message,
                      "%s:%u: ", same_text(path_name(path), finding->file) ? path : finding->file,
                      finding->line);
    else if (bytes_contain(buffer_bytes(&seen->outcome.errors), "spawner"))
        buffer_add_text(&judgement->message, "when its result was read: ");
    return conclude(judgement, finding->is_out_of_memory ? VERDICT_MLE : VERDICT_RE, "%s%s",
                    overflowed_stack(seen) ? "stack overflow" : "",
                    overflowed_stack(seen) ? "" : buffer_text(&finding->what));
}

static bool judge_exit(struct judgement *judgement, const struct suite *suite,
                       const struct test_case *test, const struct observation *seen)
{
    int status = WEXITSTATUS(seen->outcome.usage.status);
    const struct reply *reply = &seen->reply;
    struct bytes words = text_prefix(reply->words, 200);
    if (reply->state == REPLY_UNCALLABLE || reply->state == REPLY_EXCEPTION)
        return conclude(judgement, VERDICT_RE, "%.*s", (int)words.size, words.data);
    if (!suite->interface.count)
        return (status != test->exit_status || reply->state == REPLY_OUT_OF_MEMORY) &&
               conclude(judgement, VERDICT_RE, "exited with status %d, not %d", status,
                        test->exit_status);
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

void judge_ending(struct judgement *judgement, const struct suite *suite,
                  const struct test_case *test, const struct observation *seen, const char *path)
{
    const struct job_usage *usage = &seen->outcome.usage;
    int signal_number = outcome_signal(&seen->outcome);
    if (judge_limits(judgement, seen))
        return;
    if (!judge_finding(judgement, seen, path) &&
        !(signal_number ? judge_signal(judgement, seen, signal_number)
                        : judge_exit(judgement, suite, test, seen)))
        return;
    if (seen->reply.has_crash_note)
        judgement->call = seen->reply.crash.call;
    const char *full_heap = seen->language->out_of_memory;
    if (seen->reply.state == REPLY_OUT_OF_MEMORY ||
        (full_heap && signal_number &&
         bytes_contain(buffer_bytes(&seen->outcome.errors), full_heap))) {
        buffer_truncate(&judgement->message, 0);
        conclude(judgement, VERDICT_MLE, "its heap is full, at the memory limit of %s",
                 units_size(seen->limits.memory_kib * KIB).text);
    } else if (usage->refused_bytes) {
        buffer_truncate(&judgement->message, 0);
        conclude(judgement, VERDICT_MLE, "asked for %s of memory at once; the limit is %s",
                 units_size(usage->refused_bytes).text,
                 units_size(seen->limits.memory_kib * KIB).text);
    } else if (usage->met_thread_cap) {
        buffer_printf(&judgement->message, " (it had reached the limit of %d threads)",
                      SANDBOX_MOST_THREADS);
    }
}

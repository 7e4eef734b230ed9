/* The verdict on a test that is code. A pass is one that its runner reported. */
#include <signal.h>
#include <sys/wait.h>

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"
#include "judge/check/conceal.h"
#include "judge/check/judgement.h"

/* The first line is the message. The rest, and any later failures, are details. */
static void add_words(struct judgement *judgement, struct bytes words)
{
    struct bytes line;
    words = text_trim(words);
    for (bool goes_on = !judgement->message.size; goes_on && text_next_line(&words, &line);) {
        buffer_add_bytes(&judgement->message, line);
        /* Criterion quotes a string as it is, line breaks included. */
        goes_on = text_count(buffer_bytes(&judgement->message), '"') % 2 &&
                  text_count(words, '"') % 2 && judgement->verdict != VERDICT_CE;
        buffer_add_text(&judgement->message, goes_on ? "\\n" : "");
    }
    if (!text_trim(words).size)
        return;
    buffer_add_text(&judgement->details, judgement->details.size ? "\n" : "");
    for (words = text_trim_end(words); bytes_start_with(words, "\n");)
        words = bytes_after(words, 1);
    buffer_add_bytes(&judgement->details, words);
}

static void conclude(struct judgement *judgement, enum verdict verdict, const char *lead,
                     struct bytes words)
{
    SCOPED_BUFFER(text);
    buffer_add_text(&text, lead);
    buffer_add_bytes(&text, words);
    judgement->verdict = verdict;
    judgement->wants_sanitizer = false;
    buffer_truncate(&judgement->message, 0);
    add_words(judgement, buffer_bytes(&text));
}

static bool is_in_teachers_file(const struct suite *suite, struct bytes words)
{
    SCOPED_ARENA(arena);
    const char *text = arena_text(&arena, words);
    const char *name = path_name(arena_text(&arena, (struct bytes){text, strcspn(text, ":")}));
    const struct named_files sets[] = {suite->headers, suite->sources};
    bool is = false;
    for (size_t i = 0; i < suite->tests->file_count; i++)
        is |= same_text(suite->tests->files[i].name, name);
    for (size_t set = 0; set < COUNT_OF(sets); set++)
        for (size_t i = 0; i < sets[set].count; i++)
            is |= same_text(path_name(sets[set].items[i].name), name);
    return is;
}

/* A sanitizer steps in before the signal would come. */
static bool report_stands_for(const struct run_result *run, int signal_number)
{
    struct bytes what = buffer_bytes(&run->report.what);
    return signal_number == SIGFPE
               ? bytes_contain(what, "division")
               : signal_number == SIGSEGV &&
                     (bytes_contain(what, "null pointer") || bytes_contain(what, "SEGV") ||
                      bytes_contain(what, "stack-overflow"));
}

/* Criterion takes any exit(0) for a pass. Here the test has to ask for it. */
static bool ended_as_due(const struct test_case *test, const struct run_result *run)
{
    const struct test_report *report = &run->reply.test;
    int signal_number = outcome_signal(&run->outcome);
    if (!report->is_in_body || run->outcome.usage.stop != STOP_NONE || signal_number == SIGSYS ||
        run->reply.state != REPLY_UNFINISHED)
        return false;
    if (report->due_signal)
        return signal_number == report->due_signal || report_stands_for(run, report->due_signal);
    return (report->due_status || test->listed->states_exit_code) && !signal_number &&
           !run->report.what.size && WEXITSTATUS(run->outcome.usage.status) == report->due_status;
}

static void judge_early_exit(struct judgement *judgement, const struct test_case *test,
                             const struct run_result *run)
{
    const struct test_report *report = &run->reply.test;
    judgement->verdict = VERDICT_RE;
    if (run->reply.state == REPLY_GARBAGE) {
        buffer_printf(&judgement->message,
                      "wrote to descriptor %d, which carries the test's result", JOB_REPLY_FD);
        return;
    }
    buffer_printf(&judgement->message, "exited with status %d before the test's end",
                  WEXITSTATUS(run->outcome.usage.status));
    if (report->is_in_body && (report->due_status || test->listed->states_exit_code))
        buffer_printf(&judgement->message, "; the test expects status %d", report->due_status);
}

static void judge_process(struct judgement *judgement, const struct suite *suite,
                          const struct test_case *test, const struct case_run *seen,
                          const char *path)
{
    const struct run_result *run = &seen->run;
    const struct test_report *report = &run->reply.test;
    judge_ending(judgement, run, EXIT_ANY, path);
    if (judgement->verdict == VERDICT_TLE && seen->round.timeout_us &&
        run->limits.wall_us >= seen->round.timeout_us && run->limits.cpu_us >= run->limits.wall_us)
        conclude(judgement, VERDICT_TLE, "ran past the test's timeout of ",
                 bytes_of(units_time(seen->round.timeout_us).text));
    else if (judgement->verdict == VERDICT_RE && report->assertion.data)
        conclude(judgement, is_in_teachers_file(suite, report->assertion) ? VERDICT_WA : VERDICT_RE,
                 "", report->assertion);
    else if (judgement->verdict == VERDICT_AC && run->reply.state != REPLY_COMPLETE)
        judge_early_exit(judgement, test, run);
    if (judgement->verdict == VERDICT_RE && report->is_in_body && report->due_signal)
        buffer_printf(&judgement->message, "; the test expects signal %d (%s)", report->due_signal,
                      strsignal(report->due_signal));
    if (judgement->wants_sanitizer)
        buffer_add_text(&judgement->message, "; --sanitize will show where");
}

static void judge_skip(struct judgement *judgement, const struct suite *suite, struct bytes why)
{
    conclude(judgement, VERDICT_SKIP, why.size ? "skipped: " : "skipped", why);
    if (!suite->tests->runs_ignored && text_ends_with(buffer_text(&judgement->message), "IGNORE()"))
        buffer_add_text(&judgement->message, "; with \"run_ignored: true\", a suite runs it");
}

void judge_test(struct judgement *judgement, const struct suite *suite,
                const struct test_case *test, const struct case_run *seen, const char *path)
{
    const struct run_result *run = &seen->run;
    const struct test_report *report = &run->reply.test;
    SCOPED_BUFFER(said);
    if (test->listed->is_disabled) {
        conclude(judgement, VERDICT_SKIP, "skipped: it is disabled", bytes_of(""));
        return;
    }
    if (!run->artifact->is_built || report->missing.data) {
        conceal_hidden_tests(&said, suite, bytes_of(run->artifact->messages));
        conclude(judgement, VERDICT_CE, report->missing.data ? "the test needs " : "",
                 report->missing.data ? report->missing : buffer_bytes(&said));
        if (report->missing.data && bytes_contain(buffer_bytes(&said), "error"))
            add_words(judgement, buffer_bytes(&said));
        return;
    }
    if (!ended_as_due(test, run))
        judge_process(judgement, suite, test, seen, path);
    if (judgement->verdict == VERDICT_AC && report->failure_count)
        judgement->verdict = VERDICT_WA;
    for (size_t i = 0; i < report->failure_count; i++)
        add_words(judgement, report->failures[i]);
    if (judgement->verdict == VERDICT_AC && report->skip.data)
        judge_skip(judgement, suite, report->skip);
}

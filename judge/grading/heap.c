#include "judge/grading/heap.h"

#include "harness/base/interrupt.h"
#include "harness/base/text.h"
#include "judge/grading/case.h"

enum { MOST_PLACES_SHOWN = 5 };

struct checking {
    struct worker *worker;
    struct candidate *candidate;
    struct arena arena;
    struct buffer words; /* about the leak or the crash; empty until one is found */
    struct error error;
};

struct leak {
    const char *place;
    unsigned long long bytes;
    unsigned long long blocks;
};

static void release_checking(struct checking *checking)
{
    arena_free(&checking->arena);
    buffer_free(&checking->words);
    error_free(&checking->error);
}

/* A place is NULL unless it is in the candidate's own code. */
static const char **places_of(struct checking *checking, const struct run_result *run,
                              const uint64_t *addresses, size_t count)
{
    struct build *build = &checking->candidate->build;
    const char **places = arena_allocate(&checking->arena, count, sizeof *places);
    sites_find(&build->sites, &build->arena, run->artifact, &checking->worker->sandboxes, addresses,
               count, places, &checking->error);
    return places;
}

static int largest_first(const void *left, const void *right)
{
    const struct leak *a = left, *b = right;
    return a->bytes != b->bytes ? (a->bytes < b->bytes) - (a->bytes > b->bytes)
                                : text_compare_naturally(a->place, b->place);
}

/* One for each of the candidate's own lines, which may have been compiled into several calls. */
static size_t gather_leaks(struct checking *checking, const struct run_result *run,
                           struct leak *leaks)
{
    const struct heap_report *report = &run->heap;
    uint64_t *addresses = arena_allocate(&checking->arena, report->leak_count, sizeof *addresses);
    size_t count = 0;
    for (size_t i = 0; i < report->leak_count; i++)
        addresses[i] = report->leaks[i].address;
    const char **places = places_of(checking, run, addresses, report->leak_count);
    for (size_t i = 0; i < report->leak_count; i++) {
        if (!places[i])
            continue;
        size_t same = 0;
        while (same < count && !same_text(leaks[same].place, places[i]))
            same++;
        count += same == count;
        leaks[same] = (struct leak){places[i], leaks[same].bytes + report->leaks[i].bytes,
                                    leaks[same].blocks + report->leaks[i].blocks};
    }
    qsort(leaks, count, sizeof *leaks, largest_first);
    return count;
}

static void add_amount(struct buffer *out, const struct leak *leak)
{
    buffer_printf(out, "%llu byte%s in %llu block%s", leak->bytes, text_plural(leak->bytes),
                  leak->blocks, text_plural(leak->blocks));
}

static const char *shown(const char *place)
{
    return place[0] ? place : "an unknown line";
}

static void describe_leaks(struct checking *checking, const struct run_result *run,
                           struct buffer *out)
{
    struct leak *leaks = arena_allocate(&checking->arena, run->heap.leak_count + 1, sizeof *leaks);
    struct leak total = {0};
    size_t count = gather_leaks(checking, run, leaks);
    if (!count)
        return;
    for (size_t i = 0; i < count; i++) {
        total.bytes += leaks[i].bytes;
        total.blocks += leaks[i].blocks;
    }
    buffer_add_text(out, "leaked ");
    add_amount(out, &total);
    for (size_t i = 0; i < smaller(count, MOST_PLACES_SHOWN); i++) {
        buffer_printf(out, "%s %s", i ? "," : ", allocated at", shown(leaks[i].place));
        if (count == 1)
            break;
        buffer_add_text(out, " (");
        add_amount(out, &leaks[i]);
        buffer_add_char(out, ')');
    }
    if (count > MOST_PLACES_SHOWN)
        buffer_printf(out, " and %zu more", count - MOST_PLACES_SHOWN);
}

/* After a failed allocation a dialogue may stall and be killed, which is no crash or hang. */
static bool crashed_or_hung(const struct test_case *test, const struct case_run *seen)
{
    const struct run_result *run = &seen->run;
    enum stop_reason stop = run->outcome.usage.stop;
    int signal_number = outcome_signal(&run->outcome);
    if (seen->interactor.program || test_case_has_steps(test)) {
        stop = stop == STOP_WALL ? STOP_NONE : stop;
        signal_number =
            signal_number == SIGPIPE || is_ending_signal(signal_number) ? 0 : signal_number;
    }
    return stop != STOP_NONE || signal_number || run->report.what.size;
}

static enum verdict verdict_of(const struct suite *suite, const struct test_case *test,
                               const struct case_run *seen)
{
    SCOPED(judgement_free) struct judgement judgement = {0};
    judge_case(&judgement, suite, test, seen, "");
    return judgement.verdict;
}

static void judge_failing_run(struct checking *checking, const struct suite *suite,
                              const struct test_case *test, const struct case_run *seen)
{
    const struct run_result *run = &seen->run;
    SCOPED(judgement_free) struct judgement ending = {.verdict = VERDICT_AC};
    if (run->fault.count)
        error_machine(&checking->error, "%s", error_text(&run->fault));
    if (run->fault.count || !run->heap.has_failure)
        return;
    /* A test that is code stops at an assertion that fails, before it has freed anything. */
    enum verdict own = test->listed ? verdict_of(suite, test, seen) : VERDICT_RE;
    bool has_stopped = own == VERDICT_WA || own == VERDICT_SKIP;
    if (run->heap.crash_signal)
        buffer_printf(&ending.message, "crashed (%s)",
                      strsignal((int)(run->heap.crash_signal & 0x7f)));
    else if (!has_stopped && own != VERDICT_AC && crashed_or_hung(test, seen))
        judge_ending(&ending, run, EXIT_ANY, checking->candidate->submission.path);
    else if (!has_stopped || (run->heap.failure_address & HEAP_MARK_BITS))
        describe_leaks(checking, run, &ending.message);
    const char *place =
        ending.message.size ? *places_of(checking, run, &run->heap.failure_address, 1) : NULL;
    if (!place)
        return;
    buffer_printf(&checking->words, "when the allocation at %s failed", shown(place));
    if (seen->failing_turn <= HEAP_FIRST_TURNS)
        buffer_printf(&checking->words, " (number %u of the run)", seen->failing_turn);
    buffer_printf(&checking->words, ": %s", buffer_text(&ending.message));
}

static void fail_in_turn(struct checking *checking, struct task *task, const struct test_case *test,
                         case_runner *run)
{
    struct case_run *seen = &task->runs[checking->worker->position];
    const struct case_run passed = *seen;
    *seen = (struct case_run){.round = passed.round};
    while (seen->failing_turn < passed.run.heap.turns && !checking->words.size &&
           !checking->error.count && !interrupt_is_pending()) {
        seen->failing_turn++;
        pthread_rwlock_rdlock(&task->pool->quiet);
        run(task, checking->worker, checking->candidate, test);
        pthread_rwlock_unlock(&task->pool->quiet);
        judge_failing_run(checking, task->suite, test, seen);
    }
    case_run_free(seen);
    *seen = passed;
}

void heap_check(struct task *task, struct worker *worker, struct candidate *candidate,
                const struct test_case *test, case_runner *run)
{
    const struct c_rules *rules = &task->specs[candidate->role].c_rules;
    struct case_run *seen = &task->runs[worker->position];
    bool may_leak = rules->checks_leaks && seen->run.heap.leak_count,
         may_fail = rules->fails_allocations && seen->run.heap.turns;
    if (!(may_leak || may_fail) || candidate->is_only_timed ||
        verdict_of(task->suite, test, seen) != VERDICT_AC)
        return;
    SCOPED(release_checking) struct checking checking = {.worker = worker, .candidate = candidate};
    if (may_leak)
        describe_leaks(&checking, &seen->run, &checking.words);
    if (may_fail)
        fail_in_turn(&checking, task, test, run);
    if (checking.error.count)
        error_move(&seen->run.fault, &checking.error);
    else if (checking.words.size)
        seen->heap_fault = arena_text(&seen->arena, buffer_bytes(&checking.words));
}

#include "judge/cli/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdnoreturn.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "judge/cli/console.h"
#include "judge/cli/saves.h"
#include "judge/cli/tasks.h"

/* How often to look where no events come, as on NFS and Windows' drives; and how long an editor may
 * take to rename a file. */
enum { LOOKING_INTERVAL_MS = 500, RENAMING_MS = 250 };

/* A round tells its parent things as a letter, a text and a NUL. */
enum news { A_PATH = 'p', A_FAILURE = 'f', GRADED = 'g' };

struct watch {
    const struct options *options;
    struct saves saves;
    struct arena arena;
    struct words failures; /* the cases that decided the latest round that was graded */
    struct saved_state graded;
    size_t path_count; /* that `graded` is about */
    pid_t round;       /* or 0 */
    int news_fd;
    struct buffer news;
};

/* In a round's own process. */
static int teller_fd = -1;
static const struct words *last_failures;

static void tell(enum news kind, const char *text)
{
    SCOPED_BUFFER(message);
    buffer_printf(&message, "%c%s", kind, text ? text : "");
    if (text)
        file_write_fd(teller_fd, (struct bytes){message.data, message.size + 1});
}

static void tell_paths(const struct suite *suite)
{
    tell(A_PATH, suite->reference);
    tell(A_PATH, suite->generator);
    for (size_t i = 0; !suite->folder && i < suite->named_paths.count; i++)
        tell(A_PATH, suite->named_paths.items[i]);
}

/* A package's groups score by the order of their cases, which therefore has to stay. */
static void put_first(struct task *task, const struct words *names)
{
    struct test_case *cases = arena_allocate(&task->arena, task->case_count, sizeof *cases);
    size_t count = 0;
    for (int is_first = 1; !task->suite->aggregations && is_first >= 0; is_first--)
        for (size_t i = 0; i < task->case_count; i++)
            if (words_contain(names, task->cases[i].name) == is_first)
                cases[count++] = task->cases[i];
    if (count)
        task->cases = cases;
}

static bool grade_and_tell(struct task *task, struct pipeline *pipeline, struct outputs *outputs,
                           struct error *error)
{
    put_first(task, last_failures);
    if (!tasks_grade_one(task, pipeline, outputs, error) || interrupt_is_pending())
        return false;
    const struct suite_result *record = outputs->results.suites[0];
    bool has_run = false;
    for (size_t i = 0; i < record->candidate_count; i++) {
        const struct summary summary = summary_of(record, &record->candidates[i]);
        has_run |= summary.run > 0;
        if (summary.deciding_case < record->case_count)
            tell(A_FAILURE, task->cases[summary.deciding_case].name);
    }
    tell(GRADED, has_run ? "" : NULL); /* a compile error keeps the earlier failures */
    return true;
}

static noreturn void run_round(const struct watch *watch)
{
    const struct options *options = watch->options;
    SCOPED_ERROR(error);
    struct task task = {0};
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (console_has_colour(STDOUT_FILENO))
        fputs("\033[H\033[2J", stdout);
    fflush(stdout);
    bool is_loaded = tasks_load_one(&task, options, &error);
    if (task.suite)
        tell_paths(task.suite);
    if (task.suite && options->operands.count == 1 && !options->submissions.count &&
        !options->task.download)
        tell(A_PATH, task.suite->solutions);
    last_failures = &watch->failures;
    if (is_loaded)
        tasks_run(&task, 1, options, grade_and_tell, &error);
    task_free(&task);
    fflush(stdout);
    if (error.count)
        console_error(&error);
    console_note("watching for the next save; Ctrl-C stops");
    _exit(0);
}

static void take_news(struct watch *watch)
{
    struct arena arena = {0};
    struct words failures = {0};
    for (const char *at = watch->news.data; at && at < watch->news.data + watch->news.size;
         at += strlen(at) + 1) {
        if (*at == A_PATH && file_exists(at + 1))
            saves_follow(&watch->saves, at + 1);
        if (*at == A_FAILURE && !words_contain(&failures, at + 1))
            words_add(&arena, &failures, arena_text(&arena, bytes_of(at + 1)));
        if (*at == GRADED) {
            arena_free(&watch->arena);
            watch->arena = arena;
            watch->failures = failures;
            arena = (struct arena){0};
        }
    }
    arena_free(&arena);
    buffer_truncate(&watch->news, 0);
}

/* Its processes and scratch files are gone by the time that this returns. */
static void end_round(struct watch *watch, bool is_cut_short)
{
    if (!watch->round)
        return;
    if (is_cut_short)
        kill(watch->round, SIGTERM);
    file_read_fd(watch->news_fd, GIB, &watch->news);
    release_fd(&watch->news_fd);
    while (waitpid(watch->round, NULL, 0) < 0 && errno == EINTR)
        continue;
    watch->round = 0;
    take_news(watch);
}

static bool start_round(struct watch *watch, struct error *error)
{
    int ends[2];
    end_round(watch, true);
    watch->path_count = watch->saves.paths.count;
    watch->graded = saves_look(&watch->saves, watch->path_count);
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_machine_errno(error, "cannot watch");
    pid_t round = fork();
    if (round == 0) {
        interrupt_resume();
        teller_fd = ends[1];
        run_round(watch);
    }
    close(ends[1]);
    watch->news_fd = ends[0];
    watch->round = round > 0 ? round : 0;
    return round > 0 || error_machine_errno(error, "cannot watch");
}

static bool has_changed(struct watch *watch, bool *lacks_file)
{
    const struct saved_state now = saves_look(&watch->saves, watch->path_count);
    bool differs = !same_text(now.stamp.hex, watch->graded.stamp.hex);
    *lacks_file = now.lacks_file;
    if (!differs && watch->path_count < watch->saves.paths.count) {
        watch->path_count = watch->saves.paths.count;
        watch->graded = saves_look(&watch->saves, watch->path_count);
    }
    return differs;
}

static void wait_for_save(struct watch *watch)
{
    uint64_t missing_since_us = 0;
    for (bool lacks_file = false; !interrupt_is_pending();) {
        struct pollfd waits[] = {{watch->saves.fd, POLLIN, 0}, {watch->news_fd, POLLIN, 0}};
        poll(waits, COUNT_OF(waits), missing_since_us ? RENAMING_MS : LOOKING_INTERVAL_MS);
        if (waits[1].revents) {
            ssize_t size = read(watch->news_fd, buffer_reserve(&watch->news, 64 * KIB), 64 * KIB);
            buffer_commit(&watch->news, size > 0 ? (size_t)size : 0);
            if (size > 0)
                continue;
            end_round(watch, false);
        }
        if (!has_changed(watch, &lacks_file))
            continue;
        missing_since_us = missing_since_us ? missing_since_us : monotonic_us();
        if (!lacks_file || monotonic_us() - missing_since_us >= RENAMING_MS * MILLISECOND_US)
            return;
    }
}

static bool follow_operands(struct watch *watch, struct error *error)
{
    const struct options *options = watch->options;
    const struct words *const read[] = {&options->operands, &options->submissions,
                                        &options->task.include_folders},
                              *const written[] = {&options->output_paths, &options->feedback_paths};
    for (size_t i = 0; i < COUNT_OF(read); i++)
        for (size_t j = 0; j < read[i]->count; j++)
            saves_follow(&watch->saves, read[i]->items[j]);
    saves_follow(&watch->saves, options->task.download);
    saves_follow(&watch->saves, options->adjustments);
    for (size_t i = 0; i < COUNT_OF(written); i++)
        for (size_t j = 0; j < written[i]->count; j++)
            saves_ignore(&watch->saves, written[i]->items[j]);
    saves_ignore(&watch->saves, options->unpack_folder);
    saves_ignore(&watch->saves, "/dev/stdout");
    saves_ignore(&watch->saves, "/dev/stderr");
    for (size_t i = 0; i < watch->saves.paths.count; i++)
        if (!file_exists(watch->saves.paths.items[i]))
            return error_input_errno(error, "cannot watch %s", watch->saves.paths.items[i]);
    return !(options->resumed_path || options->task.shard.count) ||
           error_input(error, "--watch does not go with --resume or --shard");
}

enum exit_status watch_and_grade(const struct options *options, struct error *error)
{
    struct watch watch = {.options = options, .saves = saves_open(), .news_fd = -1};
    if (follow_operands(&watch, error)) {
        interrupt_defer();
        while (!interrupt_is_pending() && start_round(&watch, error))
            wait_for_save(&watch);
        end_round(&watch, true);
        interrupt_resume();
    }
    release_fd(&watch.news_fd);
    saves_close(&watch.saves);
    buffer_free(&watch.news);
    arena_free(&watch.arena);
    return EXIT_BAD_INPUT;
}

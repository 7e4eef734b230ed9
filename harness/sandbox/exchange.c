#include "harness/sandbox/exchange.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/sandbox/terminal.h"

enum {
    STREAM_COUNT = 3,
    CONTROL = STREAM_COUNT,
    CHUNK_SIZE = 64 * 1024,
    KEPT_ERRORS_SIZE = 256 * 1024,
    TICK_MS = 50,
    QUICK_JOB_MS = 4,
    PATIENCE_TICKS = 30 * 1000 / TICK_MS, /* a working spawner speaks every second */
};

struct exchange {
    struct pollfd sources[STREAM_COUNT + 1];
    const struct exchange_order *order;
    struct outcome *outcome;
    int spill_errno;
    bool was_stopped_by_wires;
    int job_fds[JOB_FD_COUNT];
    uint64_t written;
    uint64_t most_written;
    struct terminal terminal; /* its descriptors are among the others */
    bool is_blind;
    bool is_asleep;
    unsigned silent_ticks;
    uint64_t looked_us;
    uint64_t stalled_us;
};

static struct exchange exchange_with(int control_fd)
{
    struct exchange exchange = {
        .job_fds = {-1, -1, -1, -1, -1}, .most_written = UINT64_MAX, .looked_us = monotonic_us()};
    for (size_t i = 0; i <= CONTROL; i++)
        exchange.sources[i] = (struct pollfd){i == CONTROL ? control_fd : -1, POLLIN, 0};
    return exchange;
}

static void release_job_fds(struct exchange *exchange)
{
    for (size_t i = 0; i < JOB_FD_COUNT; i++)
        release_fd(&exchange->job_fds[i]);
}

static void note_sleep(struct exchange *exchange, bool is_asleep)
{
    const struct sleep_listener *listener = exchange->order ? exchange->order->listener : NULL;
    if (listener && is_asleep != exchange->is_asleep)
        listener->hear(listener->context, is_asleep);
    exchange->is_asleep = is_asleep;
}

static void release_exchange(struct exchange *exchange)
{
    note_sleep(exchange, false);
    release_job_fds(exchange);
    for (size_t i = 0; i < STREAM_COUNT; i++)
        release_fd(&exchange->sources[i].fd);
}

/* A file that can be read, mapped and reopened as /dev/stdin, but names no path and never changes.
 */
static int sealed_file(struct bytes content)
{
    int fd = memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (fd >= 0 && (!file_write_fd(fd, content) ||
                    fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) != 0))
        release_fd(&fd);
    return fd;
}

static bool open_input(struct exchange *exchange, const struct job *job)
{
    int *fd = &exchange->job_fds[JOB_INPUT_FD];
    int given = job->wires ? job->wires->input_fd : exchange->order->input_fd;
    *fd = given >= 0 ? fcntl(given, F_DUPFD_CLOEXEC, 0)
                     : sealed_file(job->stays ? bytes_of("") : job->input.head);
    /* The driver reads calls by offset, so a function's standard input stays at its end. */
    return *fd >= 0 && (given >= 0 || job->kind == JOB_CALL || lseek(*fd, 0, SEEK_SET) == 0);
}

static bool open_terminal(struct exchange *exchange)
{
    int *fds = exchange->job_fds;
    bool is_open = terminal_open(&exchange->terminal);
    exchange->sources[0].fd = exchange->terminal.master_fd;
    fds[JOB_INPUT_FD] = exchange->terminal.slave_fd;
    return is_open && (fds[JOB_OUTPUT_FD] = fcntl(fds[JOB_INPUT_FD], F_DUPFD_CLOEXEC, 0)) >= 0 &&
           (fds[JOB_ERRORS_FD] = fcntl(fds[JOB_INPUT_FD], F_DUPFD_CLOEXEC, 0)) >= 0;
}

static bool open_job_fds(struct exchange *exchange, const struct job *job, uint64_t *files_size)
{
    int *fds = exchange->job_fds;
    if (!(job->typing ? open_terminal(exchange) : open_input(exchange, job)) ||
        (job->wires && (fds[JOB_OUTPUT_FD] = fcntl(job->wires->output_fd, F_DUPFD_CLOEXEC, 0)) < 0))
        return false;
    for (size_t i = job->typing ? 2 : job->wires ? 1 : 0; i < STREAM_COUNT; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        exchange->sources[i].fd = ends[0];
        fds[JOB_OUTPUT_FD + i] = ends[1];
    }
    if (job->arguments.count == 0 && job->files.count == 0)
        return true;
    SCOPED_BUFFER(arguments);
    for (const struct named_file *file = job->files.items;
         file < job->files.items + job->files.count; file++) {
        buffer_add(&arguments, file->name, strlen(file->name) + 1);
        buffer_add(&arguments, &(uint64_t){file->content.size}, sizeof(uint64_t));
        buffer_add_bytes(&arguments, file->content);
    }
    *files_size = arguments.size;
    for (size_t i = 0; i < job->arguments.count; i++)
        buffer_add(&arguments, job->arguments.items[i], strlen(job->arguments.items[i]) + 1);
    fds[JOB_ARGUMENTS_FD] = sealed_file(buffer_bytes(&arguments));
    return fds[JOB_ARGUMENTS_FD] >= 0;
}

static bool send_job(const struct exchange *exchange, struct spawner_request *request)
{
    bool has_arguments = exchange->job_fds[JOB_ARGUMENTS_FD] >= 0;
    size_t size = sizeof(int) * (has_arguments ? JOB_FD_COUNT : JOB_ARGUMENTS_FD);
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof exchange->job_fds)];
    } attached = {.space = {0}};
    attached.header.cmsg_level = SOL_SOCKET;
    attached.header.cmsg_type = SCM_RIGHTS;
    attached.header.cmsg_len = CMSG_LEN(size);
    memcpy(CMSG_DATA(&attached.header), exchange->job_fds, size);
    struct iovec part = {request, sizeof *request};
    const struct msghdr message = {.msg_iov = &part,
                                   .msg_iovlen = 1,
                                   .msg_control = &attached,
                                   .msg_controllen = CMSG_SPACE(size)};
    return sendmsg(exchange->sources[CONTROL].fd, &message, MSG_NOSIGNAL) == sizeof *request;
}

static void swap_streams(struct exchange *exchange, struct staying_job *staying)
{
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        int fd = exchange->sources[i].fd;
        exchange->sources[i].fd = staying->is_there ? staying->fds[i] : -1;
        staying->fds[i] = fd;
    }
    staying->is_there = !staying->is_there;
}

static bool resume(struct exchange *exchange, struct spawner_request *request)
{
    swap_streams(exchange, exchange->order->staying);
    request->kind = REQUEST_RESUME;
    return send(exchange->sources[CONTROL].fd, request, sizeof *request, MSG_NOSIGNAL) ==
           sizeof *request;
}

static void stop_job(const struct exchange *exchange)
{
    const struct spawner_request stop = {.kind = REQUEST_STOP};
    send(exchange->sources[CONTROL].fd, &stop, sizeof stop, MSG_NOSIGNAL);
}

static void keep_end(struct buffer *end, struct bytes chunk)
{
    if (end->size >= 2 * (size_t)KEPT_ERRORS_SIZE) {
        memmove(end->data, end->data + end->size - KEPT_ERRORS_SIZE, KEPT_ERRORS_SIZE);
        buffer_truncate(end, KEPT_ERRORS_SIZE);
    }
    buffer_add_bytes(end, chunk);
}

static void keep(struct exchange *exchange, size_t job_fd, struct bytes chunk)
{
    const struct exchange_order *order = exchange->order;
    struct outcome *outcome = exchange->outcome;
    if (job_fd == JOB_REPLY_FD)
        buffer_add_bytes(&outcome->reply, chunk);
    else if (job_fd == JOB_ERRORS_FD && outcome->errors.size < KEPT_ERRORS_SIZE)
        buffer_add_bytes(&outcome->errors, chunk);
    else if (job_fd == JOB_ERRORS_FD)
        keep_end(&outcome->last_errors, chunk);
    else if (job_fd == JOB_OUTPUT_FD && !exchange->spill_errno &&
             !spool_add(&outcome->output, chunk,
                        order->job->spills_output ? order->spill_folder : NULL))
        exchange->spill_errno = errno;
}

static void drain(struct exchange *exchange, size_t stream)
{
    struct pollfd *source = &exchange->sources[stream];
    char chunk[CHUNK_SIZE];
    ssize_t got = source->revents & POLLIN ? read(source->fd, chunk, sizeof chunk) : 0;
    if (got < 0 && errno == EAGAIN)
        return;
    if (got <= 0) {
        release_fd(&source->fd);
        return;
    }
    if (exchange->written > exchange->most_written)
        return;
    keep(exchange, JOB_OUTPUT_FD + stream, (struct bytes){chunk, (size_t)got});
    if (JOB_OUTPUT_FD + stream != JOB_ERRORS_FD || !exchange->order->job->errors_are_free)
        exchange->written += (size_t)got;
    if (exchange->written > exchange->most_written)
        stop_job(exchange);
}

static bool drain_ready_streams(struct exchange *exchange)
{
    bool any = false;
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        if (exchange->sources[i].fd >= 0 && exchange->sources[i].revents) {
            drain(exchange, i);
            any = true;
        }
    }
    return any;
}

static bool receive_report(int control_fd, struct spawner_report *report, struct error *error)
{
    ssize_t got = recv(control_fd, report, sizeof *report, 0);
    if (got < 0 && errno == ECONNRESET) /* it left our messages unread, but may have said why */
        got = recv(control_fd, report, sizeof *report, 0);
    if (got != sizeof *report)
        return error_machine(error, "the sandbox's spawner died");
    if (report->kind != REPORT_FAULT)
        return true;
    errno = report->fault_errno;
    return error_machine_errno(error, "cannot %s", report->fault_step);
}

static void pass_pulse_on(struct exchange *exchange, const struct pulse *pulse)
{
    const struct wires *wires = exchange->order ? exchange->order->job->wires : NULL;
    if (wires && !exchange->was_stopped_by_wires && wires->hear(wires->context, pulse)) {
        exchange->was_stopped_by_wires = true;
        stop_job(exchange);
    }
}

/* The job has ended, but a process that it started may hold the pipes open, so we do not wait. */
static void drain_remainder(struct exchange *exchange)
{
    enum { MOST_CHUNKS_LEFT = 256 }; /* more than pipes hold */
    for (int chunks = 0;
         chunks < MOST_CHUNKS_LEFT && exchange->written <= exchange->most_written &&
         poll(exchange->sources, STREAM_COUNT, 0) != 0 && drain_ready_streams(exchange);
         chunks++)
        continue;
}

static void type_if_waiting(struct exchange *exchange, const struct pulse *pulse)
{
    struct outcome *outcome = exchange->outcome;
    enum terminal_state state = terminal_hear(&exchange->terminal, pulse);
    if (state == TERMINAL_BUSY || outcome->was_left_waiting || exchange->sources[0].fd < 0)
        return;
    drain_remainder(exchange);
    exchange->is_blind = state == TERMINAL_BLIND;
    outcome->was_left_waiting =
        exchange->is_blind ||
        !terminal_answer(&exchange->terminal, exchange->order->job->typing, outcome);
    if (outcome->was_left_waiting)
        stop_job(exchange);
}

/* While we do not run, a job that writes much has to wait for us. */
static void note_stall(struct exchange *exchange)
{
    uint64_t now_us = monotonic_us(), gap_us = now_us - exchange->looked_us;
    if (gap_us > 2 * (uint64_t)TICK_MS * MILLISECOND_US)
        exchange->stalled_us += gap_us;
    exchange->looked_us = now_us;
}

/* Silence is counted in ticks and not by the clock, so that Ctrl-Z does not look like a hang. */
static bool await_report(struct exchange *exchange, struct spawner_report *report,
                         struct error *error)
{
    for (;;) {
        int ready = poll(exchange->sources, CONTROL + 1, TICK_MS);
        note_stall(exchange);
        if (interrupt_is_pending())
            return error_machine(error, "interrupted");
        if (ready < 0 && errno != EINTR)
            return error_machine_errno(error, "cannot wait for the spawner");
        if (ready == 0 && ++exchange->silent_ticks > PATIENCE_TICKS)
            return error_machine(error, "the sandbox's spawner stopped answering");
        if (ready <= 0)
            continue;
        drain_ready_streams(exchange);
        if (!exchange->sources[CONTROL].revents)
            continue;
        exchange->silent_ticks = 0;
        if (!receive_report(exchange->sources[CONTROL].fd, report, error))
            return false;
        if (report->kind == REPORT_PULSE)
            (exchange->order && exchange->order->job->typing ? type_if_waiting : pass_pulse_on)(
                exchange, &report->pulse);
        else if (report->kind == REPORT_ASLEEP || report->kind == REPORT_AWAKE)
            note_sleep(exchange, report->kind == REPORT_ASLEEP);
        else if (report->kind != REPORT_ALIVE)
            return true;
    }
}

bool exchange_await_ready(int control_fd, struct error *error)
{
    struct exchange exchange = exchange_with(control_fd);
    struct spawner_report report;
    return await_report(&exchange, &report, error);
}

bool exchange_dismiss(int control_fd, struct staying_job *staying, struct spawner_report *report,
                      struct error *error)
{
    struct exchange exchange = exchange_with(control_fd);
    swap_streams(&exchange, staying);
    release_exchange(&exchange);
    if (control_fd < 0)
        return true;
    stop_job(&exchange);
    return await_report(&exchange, report, error);
}

/* A job can pass a limit and end before the spawner's next look. Memory outranks time. */
static enum stop_reason final_stop(const struct job_usage *usage, const struct job *job,
                                   uint64_t written)
{
    if (usage->stop == STOP_FORBIDDEN)
        return STOP_FORBIDDEN;
    if (usage->memory_kib > job->limits.memory_kib)
        return STOP_MEMORY;
    if (written > job->output_bytes)
        return STOP_OUTPUT;
    /* The spawner reports any stop of ours as STOP_OUTPUT. Within the output limit, we stopped the
     * job for its time. */
    if (usage->stop == STOP_OUTPUT)
        return STOP_WALL;
    return usage->stop == STOP_NONE && usage->cpu_us > job->limits.cpu_us ? STOP_CPU : usage->stop;
}

bool exchange_run(const struct exchange_order *order, struct outcome *outcome,
                  struct spawner_report *report, struct error *error)
{
    const struct job *job = order->job;
    SCOPED(release_exchange) struct exchange exchange = exchange_with(order->control_fd);
    exchange.order = order;
    exchange.outcome = outcome;
    exchange.most_written = job->output_bytes;
    struct spawner_request request = {.kind = REQUEST_RUN,
                                      .watches_heap = job->watches_heap,
                                      .failing_turn = job->failing_turn,
                                      .job = order->is_hosted ? JOB_HOSTED : job->kind,
                                      .takes_turns = job->takes_turns && !order->is_hosted,
                                      .stays = job->stays,
                                      .reports_sleep = order->listener != NULL,
                                      .work_was_replaced = order->work_was_replaced,
                                      .seals_work = job->seals_work,
                                      .wants_pulses = job->wires != NULL,
                                      .is_on_terminal = job->typing != NULL,
                                      .keeps_work = job->collects != NULL,
                                      .most_collected_bytes = job->most_collected_bytes,
                                      .limits = job->limits};
    request.limits.processes = (unsigned)larger(job->limits.processes, 1);
    if (job->wires)
        request.limits.wall_us = UINT64_MAX;
    else if (job->typing) /* each wait for input takes a few polls to confirm */
        request.limits.wall_us += (job->typing->lines.count + 2) * TICK_MS * MILLISECOND_US;
    outcome->was_resumed = order->staying && order->staying->is_there;
    if (!outcome->was_resumed && !open_job_fds(&exchange, job, &request.files_size))
        return error_machine_errno(error, "cannot prepare a job's input and output");
    if (!(outcome->was_resumed ? resume(&exchange, &request) : send_job(&exchange, &request)))
        return error_machine_errno(error, "cannot reach the sandbox's spawner");
    if (job->wires)
        release_fd(&exchange.job_fds[JOB_OUTPUT_FD]);
    /* Most jobs end at once, with output that fits the pipes, and need wake us only then. */
    poll(&exchange.sources[CONTROL], 1, QUICK_JOB_MS);
    /* Our copies of the write ends stay open meanwhile: a close by the job then wakes nobody. */
    if (!await_report(&exchange, report, error))
        return false;
    drain_remainder(&exchange);
    if (report->stays && order->staying)
        swap_streams(&exchange, order->staying);
    outcome->usage = report->usage;
    outcome->stays = report->stays;
    outcome->stalled_us = exchange.stalled_us;
    if (exchange.is_blind)
        return error_machine(
            error, "this kernel does not say when a program waits for input (/proc/PID/syscall)");
    outcome->was_left_waiting &= report->usage.stop == STOP_OUTPUT;
    if (outcome->was_left_waiting) {
        outcome->usage.stop = STOP_NONE;
        outcome->usage.status = 0;
    }
    outcome->usage.stop = final_stop(&outcome->usage, job, exchange.written);
    if (job->typing) /* a terminal mixes the streams, so the output's end serves as the errors */
        buffer_add_bytes(&outcome->errors,
                         bytes_after(buffer_bytes(&outcome->output.head),
                                     outcome->output.head.size -
                                         smaller(outcome->output.head.size, KEPT_ERRORS_SIZE)));
    errno = exchange.spill_errno;
    return !errno ||
           error_machine_errno(error, "cannot keep a job's output in %s", order->spill_folder);
}

/* The two sides talk through two pipes, and each is watched by a thread of its own.
 *
 * Which side failed first must not be a race. So we keep the write end of the candidate's pipe, and
 * after the candidate has failed we close it only once the interactor is waiting for more. An
 * interactor that ends before that has ruled on what the candidate wrote before it failed. We also
 * keep both read ends, so neither side ever gets SIGPIPE. */
#include "harness/run/dialogue.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>

#include "harness/run/worker.h"

enum {
    READ_END,
    WRITE_END,
    DEADLOCK_US = 100 * 1000,    /* a second thread may be about to write */
    UNSEEN_READ_US = 500 * 1000, /* an interactor that is idle so long is taken to be reading */
};

struct side {
    int pipe[2]; /* that it writes to */
    struct pulse pulse;
    uint64_t idle_us; /* without a break */
    uint64_t ended_us;
};

struct dialogue {
    struct worker *worker;
    const struct test_case *test;
    const struct exhibits *exhibits;
    struct spool *log;
    uint64_t wall_us;
    struct arena arena; /* the interactor's thread has these three to itself */
    struct examination examination;
    struct error fault;

    pthread_mutex_t lock; /* for all below */
    struct side candidate;
    struct side interactor;
    uint64_t stalled_us;
    enum stall stall;
    bool interactor_ended_first;
    bool is_decided;
};

static void release_dialogue(struct dialogue *dialogue)
{
    for (size_t end = READ_END; end <= WRITE_END; end++) {
        release_fd(&dialogue->candidate.pipe[end]);
        release_fd(&dialogue->interactor.pipe[end]);
    }
    arena_free(&dialogue->arena);
    error_free(&dialogue->fault);
}

/* Only time in which neither side works counts against the wall-clock limit. */
static void take_pulse(struct dialogue *dialogue, struct side *side, const struct side *other,
                       const struct pulse *pulse)
{
    uint64_t span_us = side->pulse.now_us ? pulse->now_us - side->pulse.now_us : 0;
    bool is_idle = !pulse->is_runnable && 10 * (pulse->cpu_us - side->pulse.cpu_us) < span_us;
    side->idle_us = is_idle ? side->idle_us + span_us : 0;
    side->pulse = *pulse;
    if (is_idle && (other->ended_us || (other->idle_us && side == &dialogue->candidate)))
        dialogue->stalled_us += span_us;
}

static enum stall stall_of(const struct dialogue *dialogue)
{
    const struct side *candidate = &dialogue->candidate, *interactor = &dialogue->interactor;
    uint64_t candidate_reads_us = candidate->ended_us ? 0 : candidate->pulse.reading_since_us;
    uint64_t interactor_reads_us = interactor->ended_us ? 0 : interactor->pulse.reading_since_us;
    if (candidate_reads_us && interactor_reads_us &&
        larger(candidate_reads_us, interactor_reads_us) + DEADLOCK_US <
            smaller(candidate->pulse.now_us, interactor->pulse.now_us))
        return STALL_DEADLOCK;
    if (candidate->pulse.written_bytes > DIALOGUE_MOST_BYTES && !interactor->ended_us)
        return STALL_FLOOD;
    if (dialogue->stalled_us <= dialogue->wall_us)
        return STALL_NONE;
    return !interactor->ended_us &&
                   (candidate->ended_us || (candidate_reads_us && !interactor_reads_us))
               ? STALL_OF_INTERACTOR
               : STALL_OF_CANDIDATE;
}

static bool must_stop(struct dialogue *dialogue)
{
    dialogue->stall = dialogue->stall ? dialogue->stall : stall_of(dialogue);
    return dialogue->stall || dialogue->is_decided;
}

static bool hear_candidate(void *context, const struct pulse *pulse)
{
    struct dialogue *dialogue = context;
    pthread_mutex_lock(&dialogue->lock);
    take_pulse(dialogue, &dialogue->candidate, &dialogue->interactor, pulse);
    bool stops = must_stop(dialogue);
    pthread_mutex_unlock(&dialogue->lock);
    return stops;
}

static bool waits_for_more(const struct dialogue *dialogue)
{
    const struct side *interactor = &dialogue->interactor;
    int unread = 0;
    ioctl(dialogue->candidate.pipe[READ_END], FIONREAD, &unread);
    return unread == 0 && interactor->pulse.now_us > dialogue->candidate.ended_us &&
           (interactor->pulse.reading_since_us ||
            smaller(interactor->idle_us, interactor->pulse.now_us - dialogue->candidate.ended_us) >
                UNSEEN_READ_US);
}

static bool hear_interactor(void *context, const struct pulse *pulse)
{
    struct dialogue *dialogue = context;
    pthread_mutex_lock(&dialogue->lock);
    release_fd(&dialogue->interactor.pipe[WRITE_END]); /* it has started, and may close its own */
    take_pulse(dialogue, &dialogue->interactor, &dialogue->candidate, pulse);
    if (dialogue->candidate.ended_us && waits_for_more(dialogue))
        release_fd(&dialogue->candidate.pipe[WRITE_END]);
    bool stops = must_stop(dialogue);
    pthread_mutex_unlock(&dialogue->lock);
    return stops;
}

/* So that the side that is left never blocks on a full pipe. */
static void discard_until_end(int fd)
{
    char discarded[16 * KIB];
    struct pollfd source = {fd, POLLIN, 0};
    for (ssize_t got = 1; got > 0 || (got < 0 && (errno == EAGAIN || errno == EINTR));)
        got = poll(&source, 1, -1) < 0 ? -1 : read(fd, discarded, sizeof discarded);
}

static void *run_interactor(void *context)
{
    struct dialogue *dialogue = context;
    struct side *candidate = &dialogue->candidate, *interactor = &dialogue->interactor;
    const struct wires wires = {candidate->pipe[READ_END], interactor->pipe[WRITE_END],
                                hear_interactor, dialogue};
    examiner_interact(dialogue->worker, dialogue->test, dialogue->exhibits, &wires,
                      &dialogue->arena, &dialogue->examination, dialogue->log, &dialogue->fault);
    pthread_mutex_lock(&dialogue->lock);
    interactor->ended_us = monotonic_us();
    dialogue->interactor_ended_first = candidate->pipe[WRITE_END] >= 0 && !dialogue->stall;
    dialogue->is_decided |= !examination_is_favourable(&dialogue->examination) &&
                            !examination_gives_points(&dialogue->examination);
    release_fd(&interactor->pipe[WRITE_END]);
    if (candidate->ended_us)
        release_fd(&candidate->pipe[WRITE_END]);
    pthread_mutex_unlock(&dialogue->lock);
    discard_until_end(candidate->pipe[READ_END]);
    return NULL;
}

static void run_candidate(struct dialogue *dialogue, const struct entrant *entrant, struct job job)
{
    struct side *candidate = &dialogue->candidate, *interactor = &dialogue->interactor;
    const struct observation *seen = &dialogue->worker->observation;
    const struct wires wires = {interactor->pipe[READ_END], candidate->pipe[WRITE_END],
                                hear_candidate, dialogue};
    job.wires = &wires;
    job.input = content_of(bytes_of(""));
    worker_observe(dialogue->worker, entrant, &job, 0);
    pthread_mutex_lock(&dialogue->lock);
    candidate->ended_us = monotonic_us();
    dialogue->is_decided |= seen->fault.count > 0;
    if (interactor->ended_us || observation_ended_well(seen, dialogue->test))
        release_fd(&candidate->pipe[WRITE_END]);
    pthread_mutex_unlock(&dialogue->lock);
    discard_until_end(interactor->pipe[READ_END]);
}

static bool open_pipe(struct side *side)
{
    if (pipe2(side->pipe, O_CLOEXEC) != 0)
        return false;
    fcntl(side->pipe[WRITE_END], F_SETPIPE_SZ, (int)MIB); /* as far as the system allows */
    return true;
}

static struct bytes copy_of(struct arena *arena, struct bytes bytes)
{
    return bytes.data ? arena_bytes(arena, bytes) : bytes;
}

void dialogue_run(struct worker *worker, const struct entrant *entrant,
                  const struct test_case *test, const struct job *job,
                  const struct exhibits *exhibits, struct spool *log)
{
    struct observation *seen = &worker->observation;
    SCOPED(release_dialogue)
    struct dialogue dialogue = {worker,
                                test,
                                exhibits,
                                log,
                                job->limits.wall_us,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .candidate.pipe = {-1, -1},
                                .interactor.pipe = {-1, -1}};
    pthread_t thread;
    if (!open_pipe(&dialogue.candidate) || !open_pipe(&dialogue.interactor) ||
        (errno = pthread_create(&thread, NULL, run_interactor, &dialogue)) != 0) {
        error_machine_errno(&seen->fault, "cannot start the interactor");
        return;
    }
    run_candidate(&dialogue, entrant, *job);
    pthread_join(thread, NULL);
    if (dialogue.fault.count && !seen->fault.count)
        error_move(&seen->fault, &dialogue.fault);
    const struct examination *said = &dialogue.examination;
    seen->interaction = (struct examination){said->program,
                                             said->seen,
                                             copy_of(&seen->arena, said->judge_message),
                                             copy_of(&seen->arena, said->team_message),
                                             copy_of(&seen->arena, said->score),
                                             copy_of(&seen->arena, said->multiplier)};
    seen->interactor_ended_first = dialogue.interactor_ended_first;
    seen->stall = dialogue.stall;
}

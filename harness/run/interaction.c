/* The two sides talk through two pipes, and each is watched by a thread of its own.
 *
 * Which side failed first must not be a race. So we keep the write end of the solution's pipe, and
 * after the solution has failed we close it only once the interactor is waiting for more. An
 * interactor that ends before that has ruled on what the solution wrote before it failed. We also
 * keep both read ends, so neither side ever gets SIGPIPE. */
#include "harness/run/interaction.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>

enum {
    READ_END,
    WRITE_END,
    DEADLOCK_US = 100 * 1000,    /* a second thread may be about to write */
    UNSEEN_READ_US = 500 * 1000, /* an interactor that is idle so long is taken to be reading */
};

struct side {
    const struct party *party;
    int pipe[2]; /* the one that this side writes to */
    struct pulse pulse;
    uint64_t idle_us; /* without a break */
    uint64_t ended_us;
};

struct interaction {
    struct worker *worker;

    pthread_mutex_t lock; /* for all below */
    struct side solution;
    struct side interactor;
    uint64_t stalled_us;
    enum stall stall;
    bool interactor_ended_first;
    bool is_decided;
};

static void release_interaction(struct interaction *interaction)
{
    for (size_t end = READ_END; end <= WRITE_END; end++) {
        release_fd(&interaction->solution.pipe[end]);
        release_fd(&interaction->interactor.pipe[end]);
    }
}

/* Only time in which neither side works counts against the wall-clock limit. */
static void take_pulse(struct interaction *interaction, struct side *side, const struct side *other,
                       const struct pulse *pulse)
{
    uint64_t span_us = side->pulse.now_us ? pulse->now_us - side->pulse.now_us : 0;
    bool is_idle = !pulse->is_runnable && 10 * (pulse->cpu_us - side->pulse.cpu_us) < span_us;
    side->idle_us = is_idle ? side->idle_us + span_us : 0;
    side->pulse = *pulse;
    if (is_idle && (other->ended_us || (other->idle_us && side == &interaction->solution)))
        interaction->stalled_us += span_us;
}

static enum stall stall_of(const struct interaction *interaction)
{
    const struct side *solution = &interaction->solution, *interactor = &interaction->interactor;
    uint64_t solution_reads_us = solution->ended_us ? 0 : solution->pulse.reading_since_us;
    uint64_t interactor_reads_us = interactor->ended_us ? 0 : interactor->pulse.reading_since_us;
    if (solution_reads_us && interactor_reads_us &&
        larger(solution_reads_us, interactor_reads_us) + DEADLOCK_US <
            smaller(solution->pulse.now_us, interactor->pulse.now_us))
        return STALL_DEADLOCK;
    if (solution->pulse.written_bytes > INTERACTION_MOST_BYTES && !interactor->ended_us)
        return STALL_FLOOD;
    if (interaction->stalled_us <= solution->party->result->limits.wall_us)
        return STALL_NONE;
    return !interactor->ended_us &&
                   (solution->ended_us || (solution_reads_us && !interactor_reads_us))
               ? STALL_OF_INTERACTOR
               : STALL_OF_SOLUTION;
}

static bool must_stop(struct interaction *interaction)
{
    interaction->stall = interaction->stall ? interaction->stall : stall_of(interaction);
    return interaction->stall || interaction->is_decided;
}

static bool hear_solution(void *context, const struct pulse *pulse)
{
    struct interaction *interaction = context;
    pthread_mutex_lock(&interaction->lock);
    take_pulse(interaction, &interaction->solution, &interaction->interactor, pulse);
    bool stops = must_stop(interaction);
    pthread_mutex_unlock(&interaction->lock);
    return stops;
}

static bool waits_for_more(const struct interaction *interaction)
{
    const struct side *interactor = &interaction->interactor;
    int unread = 0;
    ioctl(interaction->solution.pipe[READ_END], FIONREAD, &unread);
    return unread == 0 && interactor->pulse.now_us > interaction->solution.ended_us &&
           (interactor->pulse.reading_since_us ||
            smaller(interactor->idle_us,
                    interactor->pulse.now_us - interaction->solution.ended_us) > UNSEEN_READ_US);
}

static bool hear_interactor(void *context, const struct pulse *pulse)
{
    struct interaction *interaction = context;
    pthread_mutex_lock(&interaction->lock);
    /* The interactor has started. Our copy goes, so that closing its own gives an EOF. */
    release_fd(&interaction->interactor.pipe[WRITE_END]);
    take_pulse(interaction, &interaction->interactor, &interaction->solution, pulse);
    if (interaction->solution.ended_us && waits_for_more(interaction))
        release_fd(&interaction->solution.pipe[WRITE_END]);
    bool stops = must_stop(interaction);
    pthread_mutex_unlock(&interaction->lock);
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

static bool run_side(const struct party *party, const struct wires *wires)
{
    struct run_spec spec = *party->spec;
    spec.input = content_of(bytes_of(""));
    run_staged(party->sandbox, &spec, wires, party->result);
    return !party->result->fault.count && party->ended_well(party->result, party->context);
}

static void *run_interactor(void *context)
{
    struct interaction *interaction = context;
    struct side *solution = &interaction->solution, *interactor = &interaction->interactor;
    const struct wires wires = {solution->pipe[READ_END], interactor->pipe[WRITE_END],
                                hear_interactor, interaction};
    bool ended_well = run_side(interactor->party, &wires);
    pthread_mutex_lock(&interaction->lock);
    interactor->ended_us = monotonic_us();
    interaction->interactor_ended_first = solution->pipe[WRITE_END] >= 0 && !interaction->stall;
    interaction->is_decided |= !ended_well;
    release_fd(&interactor->pipe[WRITE_END]);
    if (solution->ended_us)
        release_fd(&solution->pipe[WRITE_END]);
    pthread_mutex_unlock(&interaction->lock);
    discard_until_end(solution->pipe[READ_END]);
    return NULL;
}

static void run_solution(struct interaction *interaction)
{
    struct side *solution = &interaction->solution, *interactor = &interaction->interactor;

    const struct wires wires = {interactor->pipe[READ_END], solution->pipe[WRITE_END],
                                hear_solution, interaction};
    bool ended_well = run_side(solution->party, &wires);
    pthread_mutex_lock(&interaction->lock);
    solution->ended_us = monotonic_us();
    interaction->is_decided |= solution->party->result->fault.count > 0;
    if (interactor->ended_us || ended_well)
        release_fd(&solution->pipe[WRITE_END]);
    pthread_mutex_unlock(&interaction->lock);
    discard_until_end(interactor->pipe[READ_END]);
}

static bool open_pipe(struct side *side)
{
    if (pipe2(side->pipe, O_CLOEXEC) != 0)
        return false;
    fcntl(side->pipe[WRITE_END], F_SETPIPE_SZ, (int)MIB); /* as far as the system allows */
    return true;
}

struct interaction_result interaction_run(struct worker *worker, const struct party *solution,
                                          const struct party *interactor)
{
    SCOPED(release_interaction)
    struct interaction interaction = {worker, .lock = PTHREAD_MUTEX_INITIALIZER,
                                      .solution = {solution, .pipe = {-1, -1}},
                                      .interactor = {interactor, .pipe = {-1, -1}}};
    pthread_t thread;
    if (!open_pipe(&interaction.solution) || !open_pipe(&interaction.interactor) ||
        (errno = pthread_create(&thread, NULL, run_interactor, &interaction)) != 0) {
        error_machine_errno(&solution->result->fault, "cannot start the interactor");
        return (struct interaction_result){0};
    }
    run_solution(&interaction);
    pthread_join(thread, NULL);
    run_explain(worker, solution->spec, solution->result);
    run_explain(worker, interactor->spec, interactor->result);
    return (struct interaction_result){interaction.stall, interaction.interactor_ended_first};
}

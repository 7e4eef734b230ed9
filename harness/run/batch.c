#include "harness/run/batch.h"

#include "harness/base/interrupt.h"

#define NO_ENTRANT SIZE_MAX

struct progress {
    bool is_ready;
    size_t next_case;
    size_t case_end;
    size_t running;
};

struct queue {
    struct runner *runner;
    const struct batch *batch;
    pthread_mutex_t lock;
    pthread_cond_t built;
    struct progress *progress;
    size_t next_to_build;
    size_t first_unfinished;
    unsigned building;
    _Atomic unsigned workers_started;
};

static bool has_cases_left(const struct progress *progress)
{
    return progress->is_ready && progress->next_case < progress->case_end;
}

static size_t next_wanted(const struct batch *batch, size_t entrant, size_t test)
{
    while (batch->wants && test < batch->case_count && !batch->wants(batch->context, entrant, test))
        test++;
    return test;
}

/* These are entered and left with the lock held. */

static void finish_if_done(struct queue *queue, size_t entrant)
{
    const struct batch *batch = queue->batch;
    const struct progress *progress = &queue->progress[entrant];
    if (has_cases_left(progress) || progress->running || !batch->finished || interrupt_is_pending())
        return;
    pthread_mutex_unlock(&queue->lock);
    batch->finished(batch->context, entrant);
    pthread_mutex_lock(&queue->lock);
}

static size_t build_next(struct queue *queue, struct worker *worker)
{
    const struct batch *batch = queue->batch;
    size_t index = queue->next_to_build++;
    struct entrant *entrant = &batch->entrants[index];
    queue->building++;
    pthread_mutex_unlock(&queue->lock);
    size_t first_case = next_wanted(batch, index, 0);
    bool is_wanted = !batch->wants || first_case < batch->case_count;
    if (is_wanted && !entrant->build_number)
        worker_build(worker, entrant);
    if (is_wanted && batch->built && !interrupt_is_pending())
        batch->built(batch->context, index);
    pthread_mutex_lock(&queue->lock);
    queue->building--;
    queue->progress[index] =
        (struct progress){.is_ready = true,
                          .next_case = first_case,
                          .case_end = entrant->artifact.is_built ? batch->case_count : 0};
    pthread_cond_broadcast(&queue->built);
    finish_if_done(queue, index);
    return index;
}

static void run_next_case(struct queue *queue, struct worker *worker, size_t entrant)
{
    const struct batch *batch = queue->batch;
    struct progress *progress = &queue->progress[entrant];
    size_t test = progress->next_case;
    progress->next_case = next_wanted(batch, entrant, test + 1);
    progress->running++;
    pthread_mutex_unlock(&queue->lock);
    const struct observation *seen =
        worker_run(worker, &batch->entrants[entrant], &batch->cases[test]);
    bool goes_on = !interrupt_is_pending() && batch->ran(batch->context, entrant, test, seen);
    pthread_mutex_lock(&queue->lock);
    progress->running--;
    if (!goes_on)
        progress->case_end = 0;
    finish_if_done(queue, entrant);
}

static size_t entrant_to_help(struct queue *queue)
{
    while (queue->first_unfinished < queue->next_to_build &&
           queue->progress[queue->first_unfinished].is_ready &&
           !has_cases_left(&queue->progress[queue->first_unfinished]))
        queue->first_unfinished++;
    for (size_t i = queue->first_unfinished; i < queue->next_to_build; i++)
        if (has_cases_left(&queue->progress[i]))
            return i;
    return NO_ENTRANT;
}

/* A worker keeps to one entrant, whose library it has staged. Then it builds the next, and when
 * there is nothing to build it helps the others. */
static void *work(void *context)
{
    struct queue *queue = context;
    struct worker *worker = &queue->runner->workers[queue->workers_started++];
    size_t current = NO_ENTRANT;
    pthread_mutex_lock(&queue->lock);
    while (!interrupt_is_pending()) {
        if (current != NO_ENTRANT && has_cases_left(&queue->progress[current]))
            run_next_case(queue, worker, current);
        else if (queue->next_to_build < queue->batch->entrant_count &&
                 queue->building < queue->runner->most_builds)
            current = build_next(queue, worker);
        else if ((current = entrant_to_help(queue)) != NO_ENTRANT)
            continue;
        else if (queue->building)
            pthread_cond_wait(&queue->built, &queue->lock);
        else
            break;
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

void batch_run(struct runner *runner, const struct batch *batch)
{
    SCOPED(release_memory)
    struct progress *progress = must_allocate(batch->entrant_count, sizeof *progress);
    SCOPED(release_memory)
    pthread_t *threads = must_allocate(runner->worker_count, sizeof *threads);
    struct queue queue = {.runner = runner,
                          .batch = batch,
                          .progress = progress,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .built = PTHREAD_COND_INITIALIZER};
    /* This thread is a worker too, so the work gets done even if no other can be started. */
    size_t wanted =
               smaller(runner->worker_count, batch->entrant_count * larger(batch->case_count, 1)),
           started = 0;
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, &queue) == 0)
        started++;
    work(&queue);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
}

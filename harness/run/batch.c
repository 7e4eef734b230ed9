#include "harness/run/batch.h"

#include "harness/base/interrupt.h"

#define NO_PROGRAM SIZE_MAX

struct progress {
    bool is_ready;
    size_t next_run;
    size_t run_end;
    size_t running;
};

struct queue {
    struct pool *pool;
    const struct batch *batch;
    pthread_mutex_t lock;
    pthread_cond_t built;
    struct progress *progress;
    size_t next_to_build;
    size_t first_unfinished;
    unsigned building;
    _Atomic unsigned workers_started;
};

static bool has_runs_left(const struct progress *progress)
{
    return progress->is_ready && progress->next_run < progress->run_end;
}

static size_t next_wanted(const struct batch *batch, size_t program, size_t run)
{
    while (batch->wants && run < batch->run_count && !batch->wants(batch->context, program, run))
        run++;
    return run;
}

/* These are entered and left with the lock held. */

static void finish_if_done(struct queue *queue, size_t program)
{
    const struct batch *batch = queue->batch;
    const struct progress *progress = &queue->progress[program];
    if (has_runs_left(progress) || progress->running || !batch->finished || interrupt_is_pending())
        return;
    pthread_mutex_unlock(&queue->lock);
    batch->finished(batch->context, program);
    pthread_mutex_lock(&queue->lock);
}

static size_t build_next(struct queue *queue, struct worker *worker)
{
    const struct batch *batch = queue->batch;
    size_t index = queue->next_to_build++;

    queue->building++;
    pthread_mutex_unlock(&queue->lock);
    size_t first_run = next_wanted(batch, index, 0);
    bool is_wanted = !batch->wants || first_run < batch->run_count;
    bool is_built = is_wanted && batch->build(batch->context, worker, index);
    pthread_mutex_lock(&queue->lock);
    queue->building--;
    queue->progress[index] = (struct progress){
        .is_ready = true, .next_run = first_run, .run_end = is_built ? batch->run_count : 0};
    pthread_cond_broadcast(&queue->built);
    finish_if_done(queue, index);
    return index;
}

static void make_next_run(struct queue *queue, struct worker *worker, size_t program)
{
    const struct batch *batch = queue->batch;
    struct progress *progress = &queue->progress[program];
    size_t run = progress->next_run;
    progress->next_run = next_wanted(batch, program, run + 1);
    progress->running++;
    pthread_mutex_unlock(&queue->lock);
    bool goes_on = batch->run(batch->context, worker, program, run);
    pthread_mutex_lock(&queue->lock);
    progress->running--;
    if (!goes_on)
        progress->run_end = 0;
    finish_if_done(queue, program);
}

static size_t program_to_help(struct queue *queue)
{
    while (queue->first_unfinished < queue->next_to_build &&
           queue->progress[queue->first_unfinished].is_ready &&
           !has_runs_left(&queue->progress[queue->first_unfinished]))
        queue->first_unfinished++;
    for (size_t i = queue->first_unfinished; i < queue->next_to_build; i++)
        if (has_runs_left(&queue->progress[i]))
            return i;
    return NO_PROGRAM;
}

/* A worker keeps to one program, whose artifact it has staged. Then it builds the next, and when
 * there is nothing to build it helps the others. */
static void *work(void *context)
{
    struct queue *queue = context;
    struct worker *worker = &queue->pool->workers[queue->workers_started++];
    size_t current = NO_PROGRAM;
    pthread_mutex_lock(&queue->lock);
    while (!interrupt_is_pending()) {
        if (current != NO_PROGRAM && has_runs_left(&queue->progress[current]))
            make_next_run(queue, worker, current);
        else if (queue->next_to_build < queue->batch->program_count &&
                 queue->building < queue->batch->width.builds)
            current = build_next(queue, worker);
        else if ((current = program_to_help(queue)) != NO_PROGRAM)
            continue;
        else if (queue->building)
            pthread_cond_wait(&queue->built, &queue->lock);
        else
            break;
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

void batch_run(struct pool *pool, const struct batch *batch)
{
    SCOPED(release_memory)
    struct progress *progress = must_allocate(batch->program_count, sizeof *progress);
    SCOPED(release_memory)
    pthread_t *threads = must_allocate(batch->width.workers, sizeof *threads);
    struct queue queue = {.pool = pool,
                          .batch = batch,
                          .progress = progress,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .built = PTHREAD_COND_INITIALIZER};
    /* This thread is a worker too, so the work gets done even if no other can be started. */
    size_t wanted =
               smaller(batch->width.workers, batch->program_count * larger(batch->run_count, 1)),
           started = 0;
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, &queue) == 0)
        started++;
    work(&queue);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
}

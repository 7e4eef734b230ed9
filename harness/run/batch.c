#include "harness/run/batch.h"

#include "harness/base/interrupt.h"
#include "harness/sandbox/machine.h"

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

    pthread_cond_t has_room;
    unsigned awake;     /* workers that are not done, benched or waiting on a sleeping run */
    unsigned benched;   /* workers that wait on `has_room`, as enough others are awake */
    pthread_t *threads; /* all but the caller's */
    unsigned thread_count;
    unsigned workers_started;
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

static bool is_spare(const struct worker *worker)
{
    return worker->position >= worker->pool->job_count;
}

/* The functions from here to program_to_help are entered and left with the lock held. */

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
    if (is_spare(worker)) /* or every spare worker would keep a compiler running */
        sandbox_set_free(&worker->sandboxes);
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

static void *work(void *context);

static void add_thread(struct queue *queue)
{
    bool is_started = pthread_create(&queue->threads[queue->thread_count], NULL, work, queue) == 0;
    queue->thread_count += is_started;
    queue->awake += is_started;
}

/* A run that only waits needs no core, so another worker takes its place. */
static void hear_of_sleep(void *context, bool is_asleep)
{
    enum { PROCESSES_TO_SPARE = 100 };
    struct queue *queue = context;
    SCOPED_ERROR(too_few);
    pthread_mutex_lock(&queue->lock);
    queue->awake = is_asleep ? queue->awake - 1 : queue->awake + 1;
    bool has_work =
        queue->next_to_build < queue->batch->program_count || program_to_help(queue) != NO_PROGRAM;
    if (is_asleep && queue->benched)
        pthread_cond_signal(&queue->has_room);
    else if (is_asleep && has_work && queue->awake < queue->batch->width.workers &&
             queue->thread_count + 1 < queue->batch->width.with_sleepers &&
             machine_check_processes(PROCESSES_TO_SPARE, &too_few))
        add_thread(queue);
    pthread_mutex_unlock(&queue->lock);
}

static void wait_for_room(struct queue *queue)
{
    while (queue->awake > queue->batch->width.workers) {
        queue->awake--;
        queue->benched++;
        pthread_cond_wait(&queue->has_room, &queue->lock);
        queue->benched--;
        queue->awake++;
    }
}

/* A worker keeps to one program, whose artifact it has staged. Then it builds the next, and when
 * there is nothing to build it helps the others. */
static void *work(void *context)
{
    struct queue *queue = context;
    size_t current = NO_PROGRAM;
    pthread_mutex_lock(&queue->lock);
    struct worker *worker = &queue->pool->workers[queue->workers_started++];
    worker->sandboxes.listener = (struct sleep_listener){hear_of_sleep, queue};
    for (wait_for_room(queue); !interrupt_is_pending(); wait_for_room(queue)) {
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
    queue->awake--;
    pthread_cond_signal(&queue->has_room);
    pthread_mutex_unlock(&queue->lock);
    worker->sandboxes.listener = (struct sleep_listener){0};
    if (is_spare(worker))
        sandbox_set_free(&worker->sandboxes);
    return NULL;
}

void batch_run(struct pool *pool, const struct batch *batch)
{
    SCOPED(release_memory)
    struct progress *progress = must_allocate(batch->program_count, sizeof *progress);
    SCOPED(release_memory) pthread_t *threads = must_allocate(pool->worker_count, sizeof *threads);
    struct queue queue = {.pool = pool,
                          .batch = batch,
                          .progress = progress,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .built = PTHREAD_COND_INITIALIZER,
                          .has_room = PTHREAD_COND_INITIALIZER,
                          .awake = 1,
                          .threads = threads};
    /* This thread is a worker too, so the work gets done even if no other can be started. */
    size_t wanted =
        smaller(batch->width.workers, batch->program_count * larger(batch->run_count, 1));
    pthread_mutex_lock(&queue.lock);
    for (size_t i = 1; i < wanted; i++)
        add_thread(&queue);
    pthread_mutex_unlock(&queue.lock);
    work(&queue);
    pthread_mutex_lock(&queue.lock);
    for (size_t i = 0; i < queue.thread_count; i++) {
        pthread_mutex_unlock(&queue.lock);
        pthread_join(threads[i], NULL);
        pthread_mutex_lock(&queue.lock);
    }
    pthread_mutex_unlock(&queue.lock);
}

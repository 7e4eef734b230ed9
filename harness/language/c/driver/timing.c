/* Timing calls from inside the run's process. Arguments are made before the clock starts, and
 * results are read after it stops. */
#include <sys/mman.h>
#include <time.h>

#include "harness/base/random.h"
#include "harness/language/c/driver/marshal.h"
#include "harness/sandbox/spawner/driver.h"

#define POOL_BYTES (16 * GIB) /* address space only */

struct step {
    const struct rookjudge_function *function;
    void (*call)(struct rookjudge_slot *);
    struct rookjudge_slot *slots;
    bool takes_object;
    bool makes_object;
};

/* An input's steps, which keep their order. */
struct stretch {
    size_t first;
    size_t count;
};

struct timing {
    struct timing_plan plan;
    struct random random;
    const struct rookjudge_entry *entry;
    struct reader *reader;
    struct writer *writer;
    off_t inputs_offset;
    struct step *steps;
    struct step *shuffled;
    size_t step_count;
    struct stretch *inputs;
    size_t input_count;
    char *pool;
    char *pristine;
    size_t pool_size;
};

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

/* The same two hops as a candidate's call takes. */
static void idle_function(void)
{
}

static void idle_call(struct rookjudge_slot *slots)
{
    static void (*volatile function)(void) = idle_function;
    function();
    __asm__ volatile("" : : "r"(slots) : "memory");
}

__attribute__((noinline)) static int64_t time_steps(const struct step *steps, size_t count,
                                                    void **object, bool idles)
{
    int64_t started_ns = now_ns();
    for (const struct step *step = steps; step < steps + count; step++) {
        if (step->takes_object)
            step->slots[1].as.pointer = *object;
        (idles ? idle_call : step->call)(step->slots);
        if (step->makes_object)
            *object = step->slots[0].as.pointer;
    }
    return now_ns() - started_ns;
}

static void read_step(struct timing *timing)
{
    reader_next(timing->reader);
    const struct rookjudge_function *function =
        timing->entry->functions[reader_next(timing->reader).integer];
    struct rookjudge_slot *slots =
        marshal_allocate(function->argument_count + (size_t)1, sizeof *slots);
    marshal_arguments(timing->reader, function, NULL, slots);
    timing->steps = must_grow(timing->steps, timing->step_count, sizeof *timing->steps);
    timing->steps[timing->step_count++] =
        (struct step){function, function->call, slots,
                      function->argument_count && function->shapes[1].leaf == LEAF_OBJECT,
                      function->shapes[0].leaf == LEAF_OBJECT};
}

static void read_inputs(struct timing *timing)
{
    reader_start(timing->reader);
    timing->reader->offset = timing->inputs_offset;
    timing->input_count = reader_next(timing->reader).count;
    timing->inputs = must_resize(timing->inputs, timing->input_count, sizeof *timing->inputs);
    timing->step_count = 0;
    for (size_t i = 0; i < timing->input_count; i++) {
        timing->inputs[i] = (struct stretch){timing->step_count, reader_next(timing->reader).count};
        for (size_t call = 0; call < timing->inputs[i].count; call++)
            read_step(timing);
    }
}

static void refresh_arguments(struct timing *timing, bool is_first_pass)
{
    if (!timing->plan.pools_arguments) {
        read_inputs(timing);
    } else if (!is_first_pass) {
        memcpy(timing->pool, timing->pristine, timing->pool_size);
    } else {
        char *room = mmap(NULL, POOL_BYTES, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (room == MAP_FAILED)
            channel_fail(FRAME_UNCALLABLE, "left no room for a pool of arguments");
        marshal_pool = timing->pool = room + 16 * random_up_to(&timing->random, 255);
        read_inputs(timing);
        timing->pool_size = (size_t)(marshal_pool - timing->pool);
        timing->pristine =
            memcpy(channel_allocate(timing->pool_size, 1), timing->pool, timing->pool_size);
    }
}

/* A new order in each pass, which gives the branch predictor less to learn. */
static void shuffle(struct timing *timing)
{
    timing->shuffled = must_resize(timing->shuffled, timing->step_count, sizeof *timing->shuffled);
    for (size_t left = timing->input_count, placed = 0; left > 0; left--) {
        struct stretch *chosen = &timing->inputs[random_up_to(&timing->random, left - 1)],
                       taken = *chosen;
        *chosen = timing->inputs[left - 1];
        timing->inputs[left - 1] = taken;
        memcpy(&timing->shuffled[placed], &timing->steps[taken.first],
               taken.count * sizeof *timing->steps);
        placed += taken.count;
    }
}

static void run_pass(struct timing *timing)
{
    size_t together = timing->plan.times_each_call ? 1 : timing->step_count;
    const struct step *order = timing->steps;
    int64_t calls_ns = 0, idle_ns = 0;
    void *object = NULL, *no_object = NULL;
    for (const struct step *step = order; step < order + timing->step_count; step++)
        if (step->function->prepare)
            step->function->prepare(step->slots);
    if (together > 1) {
        shuffle(timing);
        order = timing->shuffled;
    }
    for (size_t first = 0; first < timing->step_count; first += together) {
        time_steps(&order[first], together, &no_object, true); /* warms the loop */
        idle_ns += time_steps(&order[first], together, &no_object, true);
        calls_ns += time_steps(&order[first], together, &object, false);
        for (const struct step *step = &timing->steps[first];
             step < &timing->steps[first + together]; step++)
            marshal_answer(timing->writer, step->function, step->slots);
    }
    writer_integer(timing->writer, calls_ns);
    writer_integer(timing->writer, idle_ns);
}

/* Every process is forked from one spawner, so without this all would share one layout, and with it
 * one set of lucky or unlucky collisions in the caches. */
static void vary_layout(struct random *random)
{
    size_t pages = 1 + random_up_to(random, 4095);
    if (mmap(NULL, pages * (size_t)getpagesize(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
        MAP_FAILED)
        channel_fail(FRAME_UNCALLABLE, "left no address space");
    static void *volatile heap_padding;
    heap_padding = channel_allocate(1 + random_up_to(random, 4095), 1);
    (void)heap_padding;
}

noreturn void driver_time_calls(const char *library, struct reader *reader, struct writer *writer)
{
    int64_t started_ns = now_ns();
    struct timing timing = {
        .reader = reader, .writer = writer, .inputs_offset = 1 + sizeof timing.plan};
    reader_take(reader, &timing.plan, sizeof timing.plan);
    timing.random.state = timing.plan.seed;
    vary_layout(&timing.random);
    void *stack_padding = __builtin_alloca(16 * (1 + random_up_to(&timing.random, 255)));
    __asm__ volatile("" : : "r"(stack_padding) : "memory");
    timing.entry = driver_load(library);
    for (uint32_t pass = 0; pass < timing.plan.passes; pass++) {
        refresh_arguments(&timing, pass == 0);
        run_pass(&timing);
    }
    writer_integer(writer, now_ns() - started_ns);
    writer_finish(writer);
    _exit(0);
}

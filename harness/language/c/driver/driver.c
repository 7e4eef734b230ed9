#include "harness/sandbox/spawner/driver.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/syscall.h>

#include "harness/language/c/driver/crash.h"
#include "harness/language/c/driver/heap.h"
#include "harness/language/c/driver/marshal.h"
#include "harness/sandbox/spawner/system_call.h"

/* glibc's own insists on /tmp, which is not ours without namespaces. */
EXPORTED FILE *tmpfile(void)
{
    char path[PATH_MAX];
    const char *folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/tmpfile-XXXXXX", folder ? folder : ".");
    int fd = mkstemp(path);
    return fd >= 0 && unlink(path) == 0 ? fdopen(fd, "w+") : NULL;
}

/* For a library that was linked without libc: see harness/language/c/link.c. */
EXPORTED void *rookjudge_memcpy(void *to, const void *from, size_t size) __asm__("__wrap_memcpy");

void *rookjudge_memcpy(void *to, const void *from, size_t size)
{
    return memcpy(to, from, size);
}

/* The stack is still that of the throw, so its frames lead to the author's line. */
static void (*report_exception)(void);

static void report_frames(void)
{
    void *frames[32];
    backtrace_symbols_fd(frames, backtrace(frames, COUNT_OF(frames)), STDERR_FILENO);
    report_exception();
}

/* A new process gets zeroes from malloc, and programs come to rely on that. So the blocks that have
 * been used and freed are taken out of the way. */
static void use_up_freed_blocks(size_t largest)
{
    for (size_t size = largest + 8; !marshal_exactly && size > 8; size -= 16) {
        for (char used = 1; used;) {
            const volatile char *block = malloc(size); /* NOLINT(*Malloc): it is meant to leak */
            __asm__("" : "+r"(block)); /* or the compiler objects to what we do next */
            used = 0;
            for (size_t i = 0; block && i < size && !used; i++)
                used = block[i]; /* NOLINT(*uninitialized*): that is the question */
        }
    }
}

static void prepare(pid_t spawner)
{
    void (*(*set_terminate)(void (*)(void)))(void) =
        dlsym(RTLD_DEFAULT, "_ZSt13set_terminatePFvvE");
    if (set_terminate)
        report_exception = set_terminate(report_frames);
    marshal_exactly = dlsym(RTLD_DEFAULT, "__asan_init") != NULL;
    while (dlerror()) /* or each run would have to free the message */
        continue;
    if (!marshal_exactly)
        crash_watch(spawner);
    /* Otherwise each thread would reserve as much as the main stack: the whole memory limit. */
    pthread_attr_t threads;
    if (pthread_attr_init(&threads) == 0 && pthread_attr_setstacksize(&threads, 8 * MIB) == 0)
        pthread_setattr_default_np(&threads);
    program_invocation_name = program_invocation_short_name = (char *)"solution";
}

void driver_prepare(void)
{
    prepare(getpid());
    use_up_freed_blocks(KIB);
}

/* `library` is NULL for the executable itself, which may have a malloc of its own. */
static void *load(const char *library, const char *symbol)
{
    enum { LARGEST_FREED_BY_LOADING = 256 };
    void *handle = dlopen(library, RTLD_LAZY);
    void *entry = handle ? dlsym(handle, symbol) : NULL;
    if (!entry) {
        const char *why = dlerror();
        const char *cause = why ? strstr(why, ": ") : NULL;
        channel_fail(FRAME_UNCALLABLE, "could not be loaded%s", cause ? cause : "");
    }
    use_up_freed_blocks(library ? LARGEST_FREED_BY_LOADING : 0);
    return entry;
}

const struct rookjudge_entry *driver_load(const char *library)
{
    return load(library, "rookjudge_entry");
}

static void make_call(struct reader *reader, struct writer *writer,
                      const struct rookjudge_function *function, void **object)
{
    struct rookjudge_slot slots[1 + MOST_ARGUMENTS];
    marshal_arguments(reader, function, *object, slots);
    crash_progress.had_returned = false;
    if (function->prepare)
        function->prepare(slots);
    function->call(slots);
    crash_progress.had_returned = true;
    if (function->shapes[0].leaf == LEAF_OBJECT)
        *object = slots[0].as.pointer;
    if (function->shapes[0].leaf == LEAF_OBJECT && !*object && heap_has_failed()) {
        heap_report();
        channel_fail(FRAME_MALFORMED, "made no object");
    }
    if (function->prepare) /* C++'s stub destroys neither the object nor the arguments */
        heap_keep_all_from(slots[0].inner_sizes);
    marshal_answer(writer, function, slots);
}

noreturn void driver_run_calls(const char *library)
{
    struct reader reader;
    struct writer writer;
    reader_start(&reader);
    writer_start(&writer);
    struct item request = reader_next(&reader);
    if ((int)request.tag == WIRE_TIMING_PLAN)
        driver_time_calls(library, &reader, &writer);
    const struct rookjudge_entry *entry = driver_load(library);
    void *object = NULL;
    uint32_t call_count = request.count;
    for (uint32_t call = 0; call < call_count; call++) {
        crash_progress.call = call;
        reader_next(&reader);
        make_call(&reader, &writer, entry->functions[reader_next(&reader).integer], &object);
    }
    crash_progress.call = call_count;
    crash_progress.had_returned = false;
    if (entry->destructor)
        entry->destructor->call((struct rookjudge_slot[]){{.count = 0}, {.as.pointer = object}});
    if (!entry->object_is_to_be_freed)
        heap_keep_all_from(object);
    channel_flush_prints();
    writer_finish(&writer);
    if (ledger)
        heap_report_after_calls();
    call_directly(SYS_exit_group, 0, 0, 0, 0);
    __builtin_unreachable();
}

noreturn void driver_run_main(const char *library, int argument_count, char **arguments)
{
    int (*start)(int, char **, char **) = load(library, "main");
    program_invocation_name = program_invocation_short_name = arguments[0];
    errno = 0;
    exit(start(argument_count, arguments, environ));
}

/* The main of an executable that holds functions. They find their standard input at its end. */
EXPORTED int driver_main(void) __asm__("__wrap_main");

int driver_main(void)
{
    lseek(JOB_INPUT_FD, 0, SEEK_END);
    prepare(0);
    driver_run_calls(NULL);
}

#include "harness/sandbox/spawner/driver.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/syscall.h>

#include "harness/language/c/driver/crash.h"
#include "harness/language/c/driver/marshal.h"
#include "harness/sandbox/spawner/system_call.h"

/* glibc's own insists on /tmp, which is not ours without namespaces. The spawner exports this. */
FILE *tmpfile(void)
{
    char path[PATH_MAX];
    const char *folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/tmpfile-XXXXXX", folder ? folder : ".");
    int fd = mkstemp(path);
    return fd >= 0 && unlink(path) == 0 ? fdopen(fd, "w+") : NULL;
}

/* For a library that was linked without libc: see harness/language/c/link.c. The spawner exports
 * this.
 */
void *rookjudge_memcpy(void *to, const void *from, size_t size) __asm__("__wrap_memcpy");

void *rookjudge_memcpy(void *to, const void *from, size_t size)
{
    return memcpy(to, from, size);
}

void driver_prepare(void)
{
    marshal_exactly = dlsym(RTLD_DEFAULT, "__asan_init") != NULL;
    while (dlerror()) /* or each case would have to free the message */
        continue;
    if (!marshal_exactly)
        crash_watch();
    /* Otherwise each thread would reserve as much as the main stack: the whole memory limit. */
    pthread_attr_t threads;
    if (pthread_attr_init(&threads) == 0 && pthread_attr_setstacksize(&threads, 8 * MIB) == 0)
        pthread_setattr_default_np(&threads);
    program_invocation_name = program_invocation_short_name = (char *)"solution";
}

const struct rookjudge_entry *driver_load(const char *library)
{
    void *handle = dlopen(library, RTLD_LAZY);
    const struct rookjudge_entry *entry = handle ? dlsym(handle, "rookjudge_entry") : NULL;
    if (!entry) {
        const char *why = dlerror();
        const char *cause = why ? strstr(why, ": ") : NULL;
        channel_fail(FRAME_UNCALLABLE, "could not be loaded%s", cause ? cause : "");
    }
    return entry;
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
        make_call(&reader, &writer, &entry->functions[reader_next(&reader).integer], &object);
    }
    crash_progress.call = call_count;
    crash_progress.had_returned = false;
    if (entry->destructor)
        entry->destructor->call((struct rookjudge_slot[]){{.count = 0}, {.as.pointer = object}});
    channel_flush_prints();
    writer_finish(&writer);
    call_directly(SYS_exit_group, 0, 0, 0, 0);
    __builtin_unreachable();
}

noreturn void driver_run_main(const char *library, int argument_count, char **arguments)
{
    const struct rookjudge_entry *entry = driver_load(library);
    program_invocation_name = program_invocation_short_name = arguments[0];
    errno = 0;
    int status = ((int (*)(int, char **, char **))entry->main)(argument_count, arguments, environ);
    exit(entry->main_returns_nothing ? 0 : status);
}

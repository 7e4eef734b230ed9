/* What a watched candidate calls in place of libc's functions: see harness/language/c/redirect.c.
 * The blocks are libc's own, so anybody may free one, and any other block may be freed here. */
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <wchar.h>

#include "harness/language/c/driver/channel.h"
#include "harness/language/c/driver/heap.h"

#define CALLER __builtin_return_address(0)

#define WATCHED(type, name, parameters)        \
    EXPORTED type rookjudge_##name parameters; \
    type rookjudge_##name parameters

/* One that only gives a new block or NULL. `size` may use `start`. */
#define ALLOCATOR(name, parameters, arguments, size)                       \
    WATCHED(void *, name, parameters)                                      \
    {                                                                      \
        unsigned site;                                                     \
        void *start = heap_permits(CALLER, &site) ? name arguments : NULL; \
        return start ? ledger_add(start, size, site) : NULL;               \
    }

ALLOCATOR(malloc, (size_t size), (size), size)
ALLOCATOR(calloc, (size_t count, size_t size), (count, size), (count * size))
ALLOCATOR(aligned_alloc, (size_t alignment, size_t size), (alignment, size), size)
ALLOCATOR(memalign, (size_t alignment, size_t size), (alignment, size), size)
ALLOCATOR(valloc, (size_t size), (size), size)
ALLOCATOR(strdup, (const char *text), (text), strlen(start) + 1)
ALLOCATOR(strndup, (const char *text, size_t most), (text, most), strlen(start) + 1)
ALLOCATOR(wcsdup, (const wchar_t *text), (text), (wcslen(start) + 1) * sizeof *text)

WATCHED(int, posix_memalign, (void **start, size_t alignment, size_t size))
{
    unsigned site;
    int error = heap_permits(CALLER, &site) ? posix_memalign(start, alignment, size) : ENOMEM;
    if (!error)
        ledger_add(*start, size, site);
    return error;
}

WATCHED(char *, realpath, (const char *path, char *room))
{
    unsigned site = 0;
    char *start = room || heap_permits(CALLER, &site) ? realpath(path, room) : NULL;
    return start ? ledger_add(start, strlen(start) + 1, site) : NULL;
}

WATCHED(char *, getcwd, (char *room, size_t size))
{
    unsigned site = 0;
    char *start = room || heap_permits(CALLER, &site) ? getcwd(room, size) : NULL;
    return start ? ledger_add(start, size ? size : strlen(start) + 1, site) : NULL;
}

/* The entry goes first, because another thread may be given the same address at once. */
WATCHED(void, free, (void *start))
{
    ledger_drop(start);
    free(start);
}

/* A block stays with whoever first allocated it. `site` is 0 for the teacher's code. */
static void *resize(void *start, size_t size, unsigned site)
{
    const struct block old = ledger_take(start);
    bool is_freed = start && !size;
    void *moved = realloc(start, size); // NOLINT(clang-analyzer-optin.portability.UnixAPI)
    if (!moved && !is_freed)
        ledger_put(old);
    return ledger_add(moved, size, site && (old.site || !old.start) ? site : old.site);
}

WATCHED(void *, realloc, (void *start, size_t size))
{
    unsigned site = 0;
    return (start && !size) || heap_permits(CALLER, &site) ? resize(start, size, site) : NULL;
}

WATCHED(void *, reallocarray, (void *start, size_t count, size_t item_size))
{
    unsigned site = 0;
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size)) {
        errno = ENOMEM;
        return NULL;
    }
    return (start && !size) || heap_permits(CALLER, &site) ? resize(start, size, site) : NULL;
}

/* These two are for the teacher's code. They have the names that ld's --wrap gives. */
EXPORTED void given_free(void *start) __asm__("__wrap_free");
EXPORTED void *given_realloc(void *start, size_t size) __asm__("__wrap_realloc");

void given_free(void *start)
{
    rookjudge_free(start);
}

void *given_realloc(void *start, size_t size)
{
    return resize(start, size, 0);
}

static ssize_t read_line(const void *caller, char **line, size_t *size, int end, FILE *stream)
{
    unsigned site = 0;
    if (!*line && !heap_permits(caller, &site))
        return -1;
    const struct block old = ledger_take(*line);
    ssize_t length = getdelim(line, size, end, stream);
    ledger_add(*line, *size, site ? site : old.site);
    return length;
}

WATCHED(ssize_t, getdelim, (char **line, size_t *size, int end, FILE *stream))
{
    return read_line(CALLER, line, size, end, stream);
}

WATCHED(ssize_t, getline, (char **line, size_t *size, FILE *stream))
{
    return read_line(CALLER, line, size, '\n', stream);
}

__attribute__((format(printf, 3, 0))) static int print(const void *caller, char **text,
                                                       const char *format, va_list arguments)
{
    unsigned site;
    int length = heap_permits(caller, &site) ? vasprintf(text, format, arguments) : -1;
    if (length >= 0)
        ledger_add(*text, (size_t)length + 1, site);
    return length;
}

__attribute__((format(printf, 2, 0)))
WATCHED(int, vasprintf, (char **text, const char *format, va_list arguments))
{
    return print(CALLER, text, format, arguments);
}

PRINTF_LIKE(2) WATCHED(int, asprintf, (char **text, const char *format, ...))
{
    va_list arguments;
    va_start(arguments, format);
    int length = print(CALLER, text, format, arguments);
    va_end(arguments);
    return length;
}

/* C++'s own is called only to throw. */
WATCHED(void *, new, (size_t size))
{
    void *start = malloc(larger(size, 1));
    if (!start)
        start = ((void *(*)(size_t))dlsym(RTLD_DEFAULT, "_Znwm"))(size);
    return ledger_add(start, size, heap_site(CALLER));
}

WATCHED(pid_t, fork, (void))
{
    pid_t child = fork();
    if (child == 0)
        heap_stop_watching();
    return child;
}

/* To give up is a fair answer to a failed allocation, whatever is still in use. */
WATCHED(void, exit, (int status))
{
    if (status && heap_has_failed())
        heap_stop_watching();
    exit(status);
}

WATCHED(void, _exit, (int status))
{
    if (!status || !heap_has_failed())
        heap_report();
    _exit(status);
}

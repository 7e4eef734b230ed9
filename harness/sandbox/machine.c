#include "harness/sandbox/machine.h"

#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>

#include "harness/base/files.h"
#include "harness/base/path.h"

#define CGROUP_ROOT "/sys/fs/cgroup"

/* 0 if the file, the label or the number is missing. */
static uint64_t number_after(const char *path, const char *label)
{
    SCOPED_BUFFER(text);
    const char *found = file_read(path, MIB, &text) ? strstr(buffer_text(&text), label) : NULL;
    return found ? strtoull(found + strlen(label), NULL, 10) : 0;
}

/* The least that `allowance` gives for our control group and those above it. */
static uint64_t least_allowance(uint64_t (*allowance)(struct arena *, const char *))
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(groups);
    file_read("/proc/self/cgroup", MIB, &groups);
    const char *own = strstr(buffer_text(&groups), "0::/");
    own = own ? own + strlen("0::") : "";
    const char *folder = arena_printf(&arena, CGROUP_ROOT "%.*s", (int)strcspn(own, "\n"), own);
    uint64_t least = UINT64_MAX;
    for (; path_is_within(folder, CGROUP_ROOT); folder = path_folder(&arena, folder))
        least = smaller(least, allowance(&arena, folder));
    return least;
}

static uint64_t allowed_cores(struct arena *arena, const char *group)
{
    const char *path = path_join(arena, group, "cpu.max");
    uint64_t quota = number_after(path, "");
    uint64_t period = quota ? number_after(path, " ") : 0;
    return period ? (quota + period - 1) / period : UINT64_MAX;
}

static uint64_t allowed_bytes(struct arena *arena, const char *group)
{
    uint64_t limit = number_after(path_join(arena, group, "memory.max"), "");
    if (limit == 0)
        return UINT64_MAX;
    return limit - smaller(limit, number_after(path_join(arena, group, "memory.stat"), "anon "));
}

static uint64_t allowed_processes(struct arena *arena, const char *group)
{
    uint64_t limit = number_after(path_join(arena, group, "pids.max"), "");
    return limit ? limit - smaller(limit, number_after(path_join(arena, group, "pids.current"), ""))
                 : UINT64_MAX;
}

static void *wait_at(void *gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

static bool can_start_threads(unsigned count)
{
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    SCOPED_ARENA(arena);
    pthread_t *threads = arena_allocate(&arena, count, sizeof *threads);
    unsigned started = 0;
    pthread_mutex_lock(&gate);
    while (started < count && pthread_create(&threads[started], NULL, wait_at, &gate) == 0)
        started++;
    pthread_mutex_unlock(&gate);
    for (unsigned i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return started == count;
}

bool machine_check_processes(unsigned count, struct error *error)
{
    struct rlimit own;
    if (!count || getrlimit(RLIMIT_NPROC, &own) != 0)
        return true;
    if (least_allowance(allowed_processes) < count)
        return error_machine(error, "the control group's limit on processes (pids.max) leaves too "
                                    "few; raise it, or use fewer --jobs");
    /* The machine's total of tasks bounds the user's, which usually spares the trial. */
    return own.rlim_cur > number_after("/proc/loadavg", "/") + count || can_start_threads(count) ||
           error_machine(error,
                         "the limit of %llu processes (\"ulimit -u\") leaves too few; raise it, or "
                         "use fewer --jobs",
                         (unsigned long long)own.rlim_cur);
}

unsigned machine_cores(void)
{
    cpu_set_t allowed;
    int count =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : get_nprocs();
    return (unsigned)larger(1, smaller((uint64_t)count, least_allowance(allowed_cores)));
}

bool machine_keep_to_one_core(bool one)
{
    static cpu_set_t all;
    if (CPU_COUNT(&all) == 0 && sched_getaffinity(0, sizeof all, &all) != 0)
        return false;
    cpu_set_t current;
    CPU_ZERO(&current);
    CPU_SET((size_t)sched_getcpu(), &current);
    return sched_setaffinity(0, sizeof all, one ? &current : &all) == 0;
}

uint64_t machine_memory_bytes(void)
{
    struct sysinfo info;
    return sysinfo(&info) == 0 ? ((uint64_t)info.totalram + info.totalswap) * info.mem_unit
                               : UINT64_MAX / 2;
}

uint64_t machine_swap_bytes(void)
{
    struct sysinfo info;
    return sysinfo(&info) == 0 ? (uint64_t)info.totalswap * info.mem_unit : 0;
}

uint64_t machine_free_bytes(void)
{
    uint64_t available = number_after("/proc/meminfo", "MemAvailable:") * KIB;
    return smaller(available ? available : machine_memory_bytes(), least_allowance(allowed_bytes));
}

uint64_t machine_hard_limit(unsigned resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_max : RLIM_INFINITY;
}

bool machine_has_room(const char *folder, uint64_t bytes)
{
    struct statvfs status;
    return statvfs(folder, &status) == 0 && status.f_bavail * status.f_frsize >= bytes &&
           (status.f_files == 0 || status.f_favail >= 16);
}

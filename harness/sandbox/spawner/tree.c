/* The processes of a job that may start some. Orphans become the spawner's children, so all of them
 * are found below it, whatever they do with sessions or parents. */
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

#include "harness/sandbox/spawner/spawner.h"

/* Forks that are allowed at one moment may all be under way before any child shows. */
enum { MOST_MEMBERS = 4 * SANDBOX_MOST_PROCESSES };

static struct {
    pid_t pids[MOST_MEMBERS];
    uint64_t cpu_us[MOST_MEMBERS];
    size_t count;
    /* The ended processes' times as last seen. The kernel's sum omits a child whose parent ignores
     * SIGCHLD. */
    uint64_t ended_cpu_us;
    uint64_t reaped_cpu_us; /* the kernel's own sum, which has what we were too late to see */
    uint64_t shared_bytes;
    bool is_traced;
} tree;

bool tree_has(pid_t pid)
{
    for (size_t i = 0; i < tree.count; i++)
        if (tree.pids[i] == pid)
            return true;
    return false;
}

static void add_member(pid_t pid)
{
    if (tree.count < MOST_MEMBERS && !tree_has(pid)) {
        tree.cpu_us[tree.count] = 0;
        tree.pids[tree.count++] = pid;
    }
}

/* A zombie counts, as it holds its number. */
static void read_clocks(void)
{
    for (size_t i = tree.count; i-- > 0;) {
        if (sample_cpu_us(tree.pids[i], &tree.cpu_us[i]))
            continue;
        tree.ended_cpu_us += tree.cpu_us[i];
        tree.pids[i] = tree.pids[--tree.count];
        tree.cpu_us[i] = tree.cpu_us[tree.count];
    }
}

struct processes tree_scan(void)
{
    sample_children(getpid(), add_member);
    for (size_t i = 0; i < tree.count; i++)
        sample_children(tree.pids[i], add_member);
    read_clocks();
    return (struct processes){tree.pids, tree.count, .are_all = true};
}

void tree_note_exit(pid_t thread)
{
    uint64_t cpu_us = 0;
    if (!sample_cpu_us(thread, &cpu_us)) { /* only a main thread has its process's number */
        tree_scan();
        return;
    }
    add_member(thread);
    read_clocks();
}

uint64_t tree_cpu_us(void)
{
    uint64_t seen_us = tree.ended_cpu_us;
    for (size_t i = 0; i < tree.count; i++)
        seen_us += tree.cpu_us[i];
    return larger(seen_us, tree.reaped_cpu_us);
}

bool tree_has_group(pid_t group)
{
    for (size_t i = 0; i < tree.count; i++)
        if (getpgid(tree.pids[i]) == group)
            return true;
    return false;
}

bool tree_may_share(uint64_t bytes, uint64_t most_bytes)
{
    bool may = bytes <= most_bytes - tree.shared_bytes;
    tree.shared_bytes += may ? bytes : 0;
    return may;
}

bool tree_reap(const struct spawner *tracer, pid_t first, struct job_usage *usage,
               bool *has_first_ended)
{
    enum { MOST_AT_ONCE = 64 }; /* or a busy tree would keep us from checking its limits */
    tree.is_traced |= tracer && tracer->setup.traces;
    for (int taken = 0; taken < MOST_AT_ONCE; taken++) {
        siginfo_t news = {0};
        struct rusage used;
        int status = 0;
        if (waitid(P_ALL, 0, &news, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0)
            return false;
        if (!news.si_pid)
            return true;
        if (news.si_code != CLD_TRAPPED && sample_cpu_us(news.si_pid, &(uint64_t){0}))
            tree_note_exit(news.si_pid);
        if (wait4(news.si_pid, &status, WNOHANG | __WALL, &used) <= 0)
            continue;
        if (WIFSTOPPED(status)) {
            if (tracer && usage->stop == STOP_NONE &&
                !trace_resume(tracer, first, news.si_pid, status, usage))
                usage->stop = STOP_FORBIDDEN;
            continue;
        }
        /* A tracer sees every exit, so it needs no sum, and would count grandchildren twice. */
        tree.reaped_cpu_us += tree.is_traced ? 0 : rusage_cpu_us(&used);
        usage->memory_kib = larger(usage->memory_kib, (uint64_t)used.ru_maxrss);
        if (news.si_pid == first && !*has_first_ended) {
            usage->status = status;
            *has_first_ended = true;
        }
    }
    call_with_pass(SYS_kill, getpid(), SIGCHLD, 0, 0, 0); /* so that we come back for the rest */
    return true;
}

static void kill_child(pid_t pid)
{
    call_with_pass(SYS_kill, pid, SIGKILL, 0, 0, 0);
}

/* Only our own children are killed, as nobody else can reap one and free its pid. Their children
 * then become ours. None can fork meanwhile, as the referee no longer answers. */
void tree_end(pid_t first, struct job_usage *usage, bool has_first_ended)
{
    while (tree_reap(NULL, first, usage, &has_first_ended)) {
        if (getpid() == 1)
            kill_child(-1);
        else
            sample_children(getpid(), kill_child);
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    }
}

void tree_forget(void)
{
    for (size_t i = 0; i < MOST_MEMBERS && tree.pids[i]; i++) {
        tree.pids[i] = 0;
        tree.cpu_us[i] = 0;
    }
    tree.count = tree.ended_cpu_us = tree.reaped_cpu_us = tree.shared_bytes = 0;
}

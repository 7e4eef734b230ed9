#include "harness/language/c/driver/heap.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdatomic.h>
#include <sys/syscall.h>

#include "harness/language/c/driver/pointers.h"
#include "harness/sandbox/spawner/system_call.h"

uint64_t heap_program_mark;

static _Atomic pid_t watched_process; /* 0 before the first allocation */
static atomic_bool is_stopped, has_failed;
static _Atomic unsigned failing_turn, turns;

static struct pointer_list inner_pointers; /* of results, to no block's start */
static struct pointer_list roots;

static uint64_t address_in_file(const void *returns_to)
{
    Dl_info unused;
    struct link_map *file = NULL;
    dladdr1(returns_to, &unused, (void **)&file, RTLD_DL_LINKMAP);
    return heap_program_mark | ((uintptr_t)returns_to - 1 - (file ? file->l_addr : 0));
}

static pid_t own_process(void)
{
    return (pid_t)call_directly(SYS_getpid, 0, 0, 0, 0);
}

static void start_watching(void)
{
    const char *turn = getenv(FAILING_TURN_VARIABLE);
    failing_turn = turn ? (unsigned)strtoul(turn, NULL, 10) : 0;
    watched_process = own_process();
}

unsigned heap_site(const void *address)
{
    if (!watched_process)
        start_watching();
    return is_stopped ? 0 : ledger_site(address, &(bool){false});
}

bool heap_permits(const void *address, unsigned *site)
{
    bool is_new = false;
    if (!watched_process)
        start_watching();
    *site = is_stopped ? 0 : ledger_site(address, &is_new);
    if (!*site || turns >= (is_new ? HEAP_MOST_TURNS : HEAP_FIRST_TURNS) || ++turns != failing_turn)
        return true;
    has_failed = true;
    channel_send((enum frame_kind)FRAME_HEAP_FAILURE, &(uint64_t){address_in_file(address)},
                 sizeof(uint64_t));
    errno = ENOMEM;
    return false;
}

bool heap_has_failed(void)
{
    return has_failed;
}

void heap_stop_watching(void)
{
    is_stopped = true;
}

static void keep(struct block block)
{
    block.is_kept = true;
    ledger_put(block);
}

void heap_add_result(void *pointer, bool is_with_all)
{
    const struct block block = ledger_get(pointer);
    if (is_with_all)
        pointer_list_add(&roots, pointer);
    else if (block.site)
        keep(block);
    else
        pointer_list_add(&inner_pointers, pointer);
}

/* Nothing is known of these blocks' types, so any word in one may be a pointer. */
static void keep_all_from_roots(void)
{
    SCOPED_POINTER_MAP(seen);
    while (roots.count) {
        const struct block block = ledger_get(roots.items[--roots.count]);
        if (!block.site || (*pointer_map_at(&seen, block.start))++)
            continue;
        keep(block);
        for (void **word = (void **)block.start; (char *)(word + 1) <= block.start + block.size;
             word++)
            if (ledger_get(*word).site)
                pointer_list_add(&roots, *word);
    }
}

static int by_address(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t) * (void *const *)left, b = (uintptr_t) * (void *const *)right;
    return (a > b) - (a < b);
}

/* A result may start in the middle of a block, or at its very end. */
static bool holds_inner_pointer(struct block block)
{
    static size_t sorted_count;
    size_t low = 0;
    if (sorted_count < inner_pointers.count)
        qsort(inner_pointers.items, inner_pointers.count, sizeof(void *), by_address);
    sorted_count = inner_pointers.count;
    for (size_t high = inner_pointers.count; low < high;) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)inner_pointers.items[middle] <= (uintptr_t)block.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < inner_pointers.count &&
           (uintptr_t)inner_pointers.items[low] <= (uintptr_t)block.start + block.size;
}

/* The context is an array by site, which is made at the first leak. */
static void count_if_leaked(void *context, struct block block)
{
    struct heap_leak **leaks = context;
    if (block.is_kept || holds_inner_pointer(block))
        return;
    if (!*leaks)
        *leaks = channel_allocate(HEAP_MOST_SITES, sizeof **leaks);
    (*leaks)[block.site].bytes += block.size;
    (*leaks)[block.site].blocks++;
}

/* NULL if there are none. */
static struct heap_leak *leaks_by_site(void)
{
    struct heap_leak *leaks = NULL;
    keep_all_from_roots();
    ledger_visit(count_if_leaked, &leaks);
    return leaks;
}

static bool owes_report(void)
{
    return ledger && !is_stopped && own_process() == watched_process;
}

static void send_report(struct heap_leak *leaks)
{
    is_stopped = true;
    channel_send((enum frame_kind)FRAME_HEAP_TURNS, &(uint64_t){turns}, sizeof(uint64_t));
    for (unsigned site = 1; leaks && site < HEAP_MOST_SITES; site++) {
        if (!leaks[site].blocks)
            continue;
        leaks[site].address = address_in_file(ledger_site_address(site));
        channel_send((enum frame_kind)FRAME_HEAP_LEAK, &leaks[site], sizeof *leaks);
    }
}

void heap_report(void)
{
    if (!owes_report())
        return;
    SCOPED(release_memory) struct heap_leak *leaks = leaks_by_site();
    send_report(leaks);
}

void heap_report_after_calls(void)
{
    if (!owes_report())
        return;
    if (leaks_by_site())
        exit(0);
    send_report(NULL);
}

static void report_on_exit(int status, void *argument)
{
    (void)status, (void)argument;
    heap_report();
}

/* A handler that is added this late runs after all the others, and after every destructor. */
__attribute__((destructor)) static void report_last_of_all(void)
{
    if (ledger)
        on_exit(report_on_exit, NULL);
}

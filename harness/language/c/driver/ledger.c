/* Each 32 bytes of the heap have an entry, since no two blocks start closer than that. Neighbours
 * in the heap are neighbours here, so this is kind to the cache, and threads need no lock. */
#include "harness/language/c/driver/ledger.h"

#include <malloc.h>
#include <stdatomic.h>
#include <sys/mman.h>

#include "harness/language/c/driver/channel.h"

enum {
    ALIGNMENT = 16,
    GRAIN = 32,
    ENTRIES = 1024,
    SPAN = ENTRIES * GRAIN,
    BUCKETS = 16 * 1024,
    PAGES_AT_ONCE = 256,
    LARGE = 1 << 17,
};

struct entry {
    unsigned site : 12;
    unsigned is_halfway : 1; /* the block starts in the middle of its 32 bytes */
    unsigned is_kept : 1;
    unsigned size : 18; /* or LARGE, plus what malloc has added to it */
};

_Static_assert(HEAP_MOST_SITES == 1 << 12, "an entry has room for a site");

struct page {
    char *base;
    struct page *next_in_bucket;
    struct page *older;
    struct entry entries[ENTRIES];
};

struct ledger {
    atomic_flag is_growing;
    struct page *_Atomic newest;
    struct page *spare;
    size_t spare_count;
    const void *_Atomic sites[HEAP_MOST_SITES];
    struct page *_Atomic buckets[BUCKETS];
};

struct ledger *_Atomic ledger;

/* Not from malloc, where an overrun that did no harm before could reach it. */
static void *map_zeroes(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        channel_fail(FRAME_OUT_OF_MEMORY, "left no memory for the list of its blocks");
    return memory;
}

unsigned ledger_site(const void *address, bool *is_new)
{
    if (!ledger)
        atomic_compare_exchange_strong(&ledger, &(struct ledger *){NULL},
                                       map_zeroes(sizeof *ledger));
    for (uintptr_t i = 0; i < HEAP_MOST_SITES; i++) {
        unsigned site = ((uintptr_t)address / 4 + i) % HEAP_MOST_SITES;
        const void *known = ledger->sites[site];
        *is_new =
            site && !known && atomic_compare_exchange_strong(&ledger->sites[site], &known, address);
        if (*is_new || known == address)
            return site;
    }
    return 0;
}

const void *ledger_site_address(unsigned site)
{
    return ledger->sites[site];
}

static inline struct page *_Atomic *bucket_of(const char *start)
{
    return &ledger->buckets[(uintptr_t)start / SPAN % BUCKETS];
}

static inline struct entry *find_entry(const char *start)
{
    for (struct page *page = *bucket_of(start); page; page = page->next_in_bucket)
        if ((uintptr_t)start - (uintptr_t)page->base < SPAN)
            return &page->entries[(uintptr_t)start % SPAN / GRAIN];
    return NULL;
}

__attribute__((cold)) static void add_page(char *start)
{
    while (atomic_flag_test_and_set(&ledger->is_growing))
        continue;
    if (!ledger->spare_count) {
        ledger->spare = map_zeroes(PAGES_AT_ONCE * sizeof(struct page));
        ledger->spare_count = PAGES_AT_ONCE;
    }
    if (!find_entry(start)) {
        struct page *page = &ledger->spare[--ledger->spare_count];
        page->base = start - (uintptr_t)start % SPAN;
        page->next_in_bucket = *bucket_of(start);
        page->older = ledger->newest;
        *bucket_of(start) = page;
        ledger->newest = page;
    }
    atomic_flag_clear(&ledger->is_growing);
}

static inline void put(char *start, size_t size, unsigned site, bool is_kept)
{
    if (!start || !site)
        return;
    struct entry *entry;
    while (!(entry = find_entry(start)))
        add_page(start);
    if (size >= LARGE)
        size = LARGE + smaller(malloc_usable_size(start) - size, LARGE - 1);
    *entry = (struct entry){.site = site % HEAP_MOST_SITES,
                            .is_halfway = (uintptr_t)start % GRAIN != 0,
                            .is_kept = is_kept,
                            .size = size % (2 * LARGE)};
}

void ledger_put(struct block block)
{
    put(block.start, block.size, block.site, block.is_kept);
}

void *ledger_add(void *start, size_t size, unsigned site)
{
    put(start, size, site, false);
    return start;
}

static inline struct entry *entry_of_block(const char *start)
{
    struct entry *entry = ledger ? find_entry(start) : NULL;
    return entry && entry->site && (uintptr_t)start % GRAIN == (entry->is_halfway ? ALIGNMENT : 0)
               ? entry
               : NULL;
}

static inline struct block block_at(char *start, const struct entry *entry)
{
    if (!entry)
        return (struct block){.start = start};
    size_t size = entry->size;
    return (struct block){start, size < LARGE ? size : malloc_usable_size(start) - (size - LARGE),
                          entry->site, entry->is_kept};
}

struct block ledger_get(void *start)
{
    return block_at(start, entry_of_block(start));
}

struct block ledger_take(void *start)
{
    struct entry *entry = entry_of_block(start);
    const struct block block = block_at(start, entry);
    if (entry)
        *entry = (struct entry){0};
    return block;
}

void ledger_drop(void *start)
{
    struct entry *entry = entry_of_block(start);
    if (entry)
        *entry = (struct entry){0};
}

static char *start_of(const struct page *page, size_t index, struct entry entry)
{
    return page->base + index * GRAIN + (entry.is_halfway ? ALIGNMENT : 0);
}

void ledger_visit(void (*visit)(void *context, struct block block), void *context)
{
    for (const struct page *page = ledger->newest; page; page = page->older) {
        static const struct entry none[ENTRIES];
        if (memcmp(page->entries, none, sizeof none) == 0)
            continue;
        for (size_t i = 0; i < ENTRIES; i++) {
            const struct entry entry = page->entries[i];
            if (entry.site)
                visit(context, block_at(start_of(page, i, entry), &entry));
        }
    }
}

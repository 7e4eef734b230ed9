#include "harness/base/paging.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>

#include "harness/base/files.h"

#define MOST_RESIDENT_BYTES (2 * MIB)
enum { MOST_MAPPINGS = 1024 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct bytes mappings[MOST_MAPPINGS];
static size_t mapping_count;
static _Atomic size_t bytes_used;

void *paging_allocate(size_t size)
{
    SCOPED(release_fd) int fd = file_create_nameless(folder_for_spills());
    /* The room is taken now, as a full disk would later be a SIGBUS. */
    if (fd < 0 || posix_fallocate(fd, 0, (off_t)size) != 0)
        return NULL;
    pthread_mutex_lock(&lock);
    void *memory = mapping_count < MOST_MAPPINGS
                       ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)
                       : MAP_FAILED;
    if (memory != MAP_FAILED)
        mappings[mapping_count++] = (struct bytes){memory, size};
    pthread_mutex_unlock(&lock);
    return memory == MAP_FAILED ? NULL : memory;
}

bool paging_release(void *memory)
{
    pthread_mutex_lock(&lock);
    size_t i = 0;
    while (i < mapping_count && mappings[i].data != memory)
        i++;
    bool is_ours = i < mapping_count;
    if (is_ours) {
        munmap(memory, mappings[i].size);
        mappings[i] = mappings[--mapping_count];
    }
    pthread_mutex_unlock(&lock);
    return is_ours;
}

void paging_note_use(size_t size)
{
    if (atomic_fetch_add(&bytes_used, size) + size < MOST_RESIDENT_BYTES)
        return;
    bytes_used = 0;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < mapping_count; i++)
        madvise((void *)mappings[i].data, mappings[i].size, MADV_DONTNEED);
    pthread_mutex_unlock(&lock);
}

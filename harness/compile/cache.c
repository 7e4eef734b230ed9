#include "harness/compile/cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"

/* A key's first digit picks its shard. A run looks through only the shards that it added to. */
static const char shards[] = "0123456789abcdef";

/* One more shard has half of the room, for entries that fit no other: precompiled C++ headers. */
enum { SHARD_COUNT = sizeof shards - 1, LARGE_SHARD = SHARD_COUNT, PART_COUNT = 3 };

static uint64_t room_in(const struct cache *cache, unsigned shard)
{
    return cache->most_bytes / 2 / (shard == LARGE_SHARD ? 1 : SHARD_COUNT);
}

static const char *shard_path(struct arena *arena, const struct cache *cache, unsigned shard)
{
    return arena_printf(arena, "%s/%c", cache->folder, shard == LARGE_SHARD ? 'x' : shards[shard]);
}

static unsigned usual_shard(const struct digest *key)
{
    return (unsigned)(strchr(shards, key->hex[0]) - shards);
}

#define USUAL_BYTES (512 * MIB)

/* An entry is this, then its parts. */
struct header {
    struct digest seal;
    uint64_t is_built;
    uint64_t sizes[PART_COUNT];
};

void cache_open(struct cache *cache, struct arena *arena)
{
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    const char *size = getenv("ROOKJUDGE_CACHE_SIZE");
    if (base && base[0])
        cache->folder = path_join(arena, base, "rookjudge");
    else if (home && home[0])
        cache->folder = path_join(arena, home, ".cache/rookjudge");
    cache->most_bytes = USUAL_BYTES;
    if (size && size[0] && !units_parse_size(size, &cache->most_bytes))
        cache->unreadable_size = size;
}

static const char *entry_path(struct arena *arena, const struct cache *cache, unsigned shard,
                              const struct digest *key)
{
    return path_join(arena, shard_path(arena, cache, shard), key->hex);
}

/* Covers the key, the contents and the present state of every dependency. */
static struct digest seal_of(const struct digest *key, const struct product *product)
{
    SCOPED_ARENA(arena);
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, key->hex);
    hasher_add_text(&hasher, product->is_built ? "built" : "refused");
    hasher_add(&hasher, buffer_bytes(&product->content));
    hasher_add(&hasher, buffer_bytes(&product->messages));
    struct bytes rest = buffer_bytes(&product->dependencies), line;
    while (text_next_line(&rest, &line))
        hasher_add_file_stamp(&hasher, arena_text(&arena, line));
    return hasher_finish(&hasher);
}

static bool read_parts(int fd, const struct header *header, struct product *product)
{
    struct buffer *parts[PART_COUNT] = {&product->content, &product->messages,
                                        &product->dependencies};
    struct stat status;
    if (fstat(fd, &status) != 0)
        return false;
    for (size_t i = 0; i < PART_COUNT; i++) {
        uint64_t size = header->sizes[i];
        if (size > (uint64_t)status.st_size ||
            read(fd, buffer_reserve(parts[i], size), size) != (ssize_t)size)
            return false;
        buffer_commit(parts[i], size);
    }
    product->is_built = header->is_built;
    return true;
}

bool cache_get(const struct cache *cache, const struct digest *key, struct product *product)
{
    if (!cache->folder)
        return false;
    SCOPED_ARENA(arena);
    SCOPED(release_fd)
    int fd =
        open(entry_path(&arena, cache, usual_shard(key), key), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        fd = open(entry_path(&arena, cache, LARGE_SHARD, key), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct header header;
    if (fd >= 0 && read(fd, &header, sizeof header) == sizeof header &&
        read_parts(fd, &header, product) &&
        memcmp(seal_of(key, product).hex, header.seal.hex, sizeof header.seal.hex) == 0) {
        futimens(fd, NULL);
        return true;
    }
    product_free(product);
    return false;
}

void cache_put(struct cache *cache, const struct digest *key, const struct product *product)
{
    if (!cache->folder)
        return;
    const struct buffer *parts[PART_COUNT] = {&product->content, &product->messages,
                                              &product->dependencies};
    struct header header;
    memset(&header, 0, sizeof header);
    header.seal = seal_of(key, product);
    header.is_built = product->is_built;
    for (size_t i = 0; i < PART_COUNT; i++)
        header.sizes[i] = parts[i]->size;
    SCOPED_BUFFER(entry);
    buffer_add(&entry, &header, sizeof header);
    for (size_t i = 0; i < PART_COUNT; i++)
        buffer_add_bytes(&entry, buffer_bytes(parts[i]));
    unsigned shard = entry.size > room_in(cache, 0) ? LARGE_SHARD : usual_shard(key);
    cache->written_shards |= 1U << shard;
    if (entry.size > room_in(cache, shard))
        return;
    SCOPED_ARENA(arena);
    const char *path = entry_path(&arena, cache, shard, key);
    if (!(folder_make(path_folder(&arena, path)) && file_create(path, buffer_bytes(&entry))) &&
        errno != EEXIST) {
        cache->write_errno = errno;
        unlink(path);
    }
}

struct entry {
    const char *path;
    int64_t used_ns;
    uint64_t size;
};

static int newest_first(const void *a, const void *b)
{
    int64_t first = ((const struct entry *)a)->used_ns, second = ((const struct entry *)b)->used_ns;
    return (first < second) - (first > second);
}

static void trim_shard(const char *folder, uint64_t most_bytes)
{
    SCOPED_ARENA(arena);
    struct words names = {0};
    if (!folder_list(&arena, folder, &names))
        return;
    struct entry *entries = arena_allocate(&arena, names.count, sizeof *entries);
    for (size_t i = 0; i < names.count; i++) {
        struct stat status = {0};
        const char *path = path_join(&arena, folder, names.items[i]);
        lstat(path, &status);
        entries[i] =
            (struct entry){path, status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec,
                           (uint64_t)status.st_size};
    }
    qsort(entries, names.count, sizeof *entries, newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < names.count; i++) {
        total += entries[i].size;
        if (total > most_bytes)
            unlink(entries[i].path);
    }
}

void cache_trim(struct cache *cache)
{
    SCOPED_ARENA(arena);
    /* Any shard may have been filled before the cap was lowered. */
    bool trims_all = cache->written_shards && cache->most_bytes < USUAL_BYTES;
    for (unsigned shard = 0; shard <= LARGE_SHARD; shard++)
        if (trims_all || cache->written_shards & 1U << shard)
            trim_shard(shard_path(&arena, cache, shard), room_in(cache, shard));
    cache->written_shards = 0;
}

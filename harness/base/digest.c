#include "harness/base/digest.h"

#include <nettle/base16.h>
#include <nettle/version.h>
#include <sys/stat.h>

struct hasher hasher_start(void)
{
    struct hasher hasher;
    sha256_init(&hasher.state);
    return hasher;
}

void hasher_add(struct hasher *hasher, struct bytes field)
{
    uint64_t size = field.size;
    sha256_update(&hasher->state, sizeof size, (const uint8_t *)&size);
    if (field.size)
        sha256_update(&hasher->state, field.size, (const uint8_t *)field.data);
}

void hasher_add_text(struct hasher *hasher, const char *field)
{
    hasher_add(hasher, bytes_of(field));
}

void hasher_add_file_stamp(struct hasher *hasher, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        status = (struct stat){0};
    const int64_t stamp[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                             status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    hasher_add_text(hasher, path);
    hasher_add(hasher, (struct bytes){(const char *)stamp, sizeof stamp});
}

/* Nettle 4 dropped the size argument. */
static void finish(struct sha256_ctx *state, uint8_t raw[SHA256_DIGEST_SIZE])
{
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(state, raw);
#else
    sha256_digest(state, SHA256_DIGEST_SIZE, raw);
#endif
}

struct digest hasher_finish(struct hasher *hasher)
{
    uint8_t raw[SHA256_DIGEST_SIZE];
    struct digest digest = {0};
    finish(&hasher->state, raw);
    base16_encode_update(digest.hex, sizeof raw, raw);
    return digest;
}

void digest_of_bytes(struct bytes content, uint8_t raw[SHA256_DIGEST_SIZE])
{
    struct hasher hasher = hasher_start();
    sha256_update(&hasher.state, content.size, (const uint8_t *)content.data);
    finish(&hasher.state, raw);
}

void hasher_add_files(struct hasher *hasher, struct named_files files)
{
    HASHER_ADD_NUMBERS(hasher, (double)files.count);
    for (size_t i = 0; i < files.count; i++) {
        hasher_add_text(hasher, files.items[i].name);
        hasher_add(hasher, files.items[i].content);
    }
}

void hasher_add_words(struct hasher *hasher, const struct words *words)
{
    HASHER_ADD_NUMBERS(hasher, (double)words->count);
    for (size_t i = 0; i < words->count; i++)
        hasher_add_text(hasher, words->items[i]);
}

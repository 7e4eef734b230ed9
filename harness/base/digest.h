/* SHA-256 over a sequence of fields, so that moving a byte from one to the next changes it. */
#pragma once

#include <nettle/sha2.h>

#include "harness/base/arena.h"

struct digest {
    char hex[2 * SHA256_DIGEST_SIZE + 1];
};

struct hasher {
    struct sha256_ctx state;
};

struct hasher hasher_start(void);
void hasher_add(struct hasher *hasher, struct bytes field);
void hasher_add_text(struct hasher *hasher, const char *field);

void hasher_add_words(struct hasher *hasher, const struct words *words);
void hasher_add_files(struct hasher *hasher, struct named_files files);

#define HASHER_ADD_NUMBERS(hasher, ...)                                      \
    hasher_add(hasher, (struct bytes){(const char *)(double[]){__VA_ARGS__}, \
                                      sizeof((double[]){__VA_ARGS__})})

/* Adds what changes when the file is rewritten or replaced, without reading it. */
void hasher_add_file_stamp(struct hasher *hasher, const char *path);
struct digest hasher_finish(struct hasher *hasher);

/* The plain SHA-256 of some bytes, as other programs compute it. */
void digest_of_bytes(struct bytes content, uint8_t raw[SHA256_DIGEST_SIZE]);

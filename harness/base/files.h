/* Files and folders. A function that fails leaves the cause in errno. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/buffer.h"

/* Adds the file's bytes to `out`. More than `most` bytes is EFBIG. */
bool file_read(const char *path, uint64_t most, struct buffer *out);
bool file_read_fd(int fd, uint64_t most, struct buffer *out);

/* The same for a file that a confined process left behind: no links, pipes or devices. */
bool file_read_untrusted(const char *path, uint64_t most, struct buffer *out);

int file_open_untrusted(const char *path, uint64_t *size);

bool file_write_fd(int fd, struct bytes content);

/* Creates a file for its owner alone, in place of any that is there. */
bool file_create(const char *path, struct bytes content);
int file_create_empty(const char *path);

/* Open for reading and writing, and gone once it is closed. -1 on failure. */
int file_create_nameless(const char *folder);

/* Readers see the old file or the whole new one. A file that is there keeps its mode, and a link
 * its target. */
bool file_replace(const char *path, struct bytes content);

/* The same in two steps, for what is written bit by bit to `fd`. Finish every draft that opened. */
struct file_draft {
    int fd;
    struct buffer path;
    struct buffer target;
};

bool file_draft_open(struct file_draft *draft, const char *path);
bool file_draft_finish(struct file_draft *draft, bool is_whole);

bool file_is_folder(const char *path);
bool file_exists(const char *path);
bool file_is_regular(const char *path);

/* Whether both paths lead to one file that exists. */
bool file_is_same(const char *path, const char *other_path);
bool file_is_open_at(int fd, const char *path);

/* TMPDIR, or else /tmp. */
const char *folder_for_spills(void);

/* Also makes any missing parents. Only their owner may enter them. */
bool folder_make(const char *path);
/* The same with the usual modes, for what other users are to read. */
bool folder_make_public(const char *path);

/* These follow no link, and cope with any depth and any permissions. */
bool folder_empty(const char *path);
bool folder_remove(const char *path);

/* The names in one folder, in the order of their bytes. */
bool folder_children(struct arena *arena, const char *folder, struct words *names);

/* The files at any depth below `folder`, by their paths below it, in natural order. Names that
 * start with a dot are passed over. On failure `found` ends with the folder that was unreadable. */
bool folder_list(struct arena *arena, const char *folder, struct words *found);

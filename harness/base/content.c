#include "harness/base/content.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "harness/base/encoding.h"
#include "harness/base/files.h"

enum { PIECE_SIZE = 128 * 1024, PEEK_SIZE = 8 * 1024 };

bool content_read(struct content content, uint64_t offset, size_t size, struct buffer *out)
{
    size = offset < content.size ? smaller(size, content.size - offset) : 0;
    if (size && offset + size <= content.head.size) {
        buffer_add(out, content.head.data + offset, size);
        return true;
    }
    while (size) {
        ssize_t got = pread(content.fd, buffer_reserve(out, size), size, (off_t)offset);
        if (got == 0)
            errno = ENODATA; /* it has shrunk since it was opened */
        if (got <= 0)
            return false;
        buffer_commit(out, (size_t)got);
        offset += (size_t)got;
        size -= (size_t)got;
    }
    return true;
}

bool cursor_refill(struct cursor *cursor)
{
    struct bytes piece = cursor->content.head;
    if (cursor->end_offset == cursor->content.size || cursor->failure)
        return false;
    if (cursor->end_offset || piece.size == 0) {
        buffer_truncate(&cursor->piece, 0);
        if (!content_read(cursor->content, cursor->end_offset, PIECE_SIZE, &cursor->piece)) {
            cursor->failure = errno;
            cursor->at = cursor->end = NULL;
            return false;
        }
        piece = buffer_bytes(&cursor->piece);
    }
    cursor->at = piece.data;
    cursor->end = piece.data + piece.size;
    cursor->end_offset += piece.size;
    return true;
}

void cursor_free(struct cursor *cursor)
{
    buffer_free(&cursor->piece);
}

bool content_write(struct content content, int fd)
{
    SCOPED(cursor_free) struct cursor cursor = {.content = content};
    while (cursor_refill(&cursor))
        if (!file_write_fd(fd, (struct bytes){cursor.at, (size_t)(cursor.end - cursor.at)}))
            return false;
    errno = cursor.failure;
    return !cursor.failure;
}

static bool start_file(struct spool *spool, const char *folder)
{
    spool->fd = file_create_nameless(folder);
    spool->has_file = spool->fd >= 0;
    return spool->has_file && file_write_fd(spool->fd, buffer_bytes(&spool->head));
}

bool spool_add(struct spool *spool, struct bytes bytes, const char *folder)
{
    spool->size += bytes.size;
    if (!folder || spool->size <= CONTENT_MOST_HELD) {
        buffer_add_bytes(&spool->head, bytes);
        return true;
    }
    return (spool->has_file || start_file(spool, folder)) && file_write_fd(spool->fd, bytes);
}

static bool open_as_it_is(struct spool *spool, const char *path, size_t most_held)
{
    struct stat status;
    spool->fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    spool->has_file = spool->fd >= 0;
    if (!spool->has_file || fstat(spool->fd, &status) != 0)
        return false;
    spool->size = (uint64_t)status.st_size;
    return content_read(spool_content(spool), 0, most_held, &spool->head);
}

/* Binary data has to arrive unchanged, so UTF-16 and UTF-32 count only with a byte order mark. */
static bool needs_repair(struct bytes head)
{
    if (bytes_start_with(head, "\xff\xfe") || bytes_start_with(head, "\xfe\xff"))
        return encoding_wide(head);
    for (size_t i = 0; i < head.size; i++)
        if ((unsigned char)head.data[i] < '\t')
            return false;
    return bytes_start_with(head, ENCODING_MARK) || bytes_contain(head, "\r");
}

static bool ends_in_half_a_pair(struct bytes piece, const char *wide)
{
    size_t high_byte = piece.size - (strstr(wide, "BE") ? 2 : 1);
    return strstr(wide, "16") && (piece.data[high_byte] & 0xfc) == 0xd8;
}

/* A lone CR is data: a program that prints one has to match a file that holds one. */
static bool add_repaired(struct spool *spool, struct content saved, const char *folder)
{
    const char *wide = encoding_wide(saved.head);
    SCOPED_BUFFER(text);
    for (uint64_t offset = 0; offset < saved.size;) {
        SCOPED_BUFFER(piece);
        bool is_first = offset == 0, is_last = offset + PIECE_SIZE >= saved.size;
        if (!content_read(saved, offset, PIECE_SIZE, &piece))
            return false;
        if (wide && !is_last && ends_in_half_a_pair(buffer_bytes(&piece), wide))
            buffer_truncate(&piece, piece.size - 2);
        offset += piece.size;
        if (wide)
            encoding_decode(&text, buffer_bytes(&piece), wide);
        else
            buffer_add_bytes(&text, buffer_bytes(&piece));
        encoding_mend_line_ends(&text, '\r');
        struct bytes ready = buffer_bytes(&text);
        while (is_first && bytes_start_with(ready, ENCODING_MARK))
            ready = bytes_after(ready, strlen(ENCODING_MARK));
        size_t waiting = 0; /* CRs whose line feed may start the next piece */
        while (!is_last && waiting < smaller(2, ready.size) &&
               ready.data[ready.size - 1 - waiting] == '\r')
            waiting++;
        if (!spool_add(spool, (struct bytes){ready.data, ready.size - waiting}, folder))
            return false;
        buffer_truncate(&text, 0);
        buffer_repeat(&text, "\r", waiting);
    }
    return true;
}

bool spool_open(struct spool *spool, const char *path, bool repairs_text, const char *folder)
{
    if (!open_as_it_is(spool, path, CONTENT_MOST_HELD))
        return false;
    if (!repairs_text || !needs_repair(buffer_bytes(&spool->head)))
        return true;
    SCOPED(spool_free) struct spool saved = *spool;
    *spool = (struct spool){0};
    return add_repaired(spool, spool_content(&saved), folder);
}

bool spool_peek(struct spool *spool, const char *path, bool repairs_text)
{
    if (!open_as_it_is(spool, path, PEEK_SIZE))
        return false;
    uint64_t unread = spool->size - spool->head.size;
    if (repairs_text && needs_repair(buffer_bytes(&spool->head))) {
        struct spool repaired = {0};
        add_repaired(&repaired, content_of(buffer_bytes(&spool->head)), NULL);
        buffer_free(&spool->head);
        spool->head = repaired.head;
    }
    spool->size = spool->head.size + unread;
    return true;
}

void spool_reset(struct spool *spool)
{
    if (spool->has_file)
        close(spool->fd);
    buffer_truncate(&spool->head, 0);
    *spool = (struct spool){.head = spool->head};
}

void spool_free(struct spool *spool)
{
    spool_reset(spool);
    buffer_free(&spool->head);
}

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

/* Data that is not text has to arrive as it is, so wide characters count only after their mark. */
static bool needs_repair(struct bytes head)
{
    if (bytes_start_with(head, "\xff\xfe") || bytes_start_with(head, "\xfe\xff"))
        return encoding_form_of(head).unit_size > 1;
    for (size_t i = 0; i < head.size; i++)
        if ((unsigned char)head.data[i] < '\t')
            return false;
    return bytes_start_with(head, "\xef\xbb\xbf") || bytes_contain(head, "\r");
}

/* A piece may not end inside a line end or a surrogate pair. */
static size_t whole_part_of(struct bytes piece, struct wide_form form)
{
    size_t size = piece.size;
    for (uint32_t code = 0; size > piece.size - 2 * form.unit_size; size -= form.unit_size) {
        struct bytes last = {piece.data + size - form.unit_size, form.unit_size};
        encoding_decode_wide(last, form, &code);
        bool is_high_surrogate =
            form.unit_size == 2 && (last.data[!form.big_endian] & 0xfc) == 0xd8;
        if (code != '\r' && !is_high_surrogate)
            break;
    }
    return size;
}

static bool add_repaired(struct spool *spool, struct content saved, const char *folder)
{
    struct wide_form form = encoding_form_of(saved.head);
    for (uint64_t offset = 0; offset < saved.size;) {
        SCOPED_BUFFER(piece);
        encoding_add(&piece, 0xfeff, form); /* so that each piece is seen to be in this form */
        size_t mark_size = piece.size;
        if (!content_read(saved, offset, PIECE_SIZE, &piece))
            return false;
        if (offset + PIECE_SIZE < saved.size)
            buffer_truncate(&piece, whole_part_of(buffer_bytes(&piece), form));
        offset += piece.size - mark_size;
        encoding_normalise(&piece);
        if (!spool_add(spool, buffer_bytes(&piece), folder))
            return false;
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
    if (repairs_text && needs_repair(buffer_bytes(&spool->head)))
        encoding_normalise(&spool->head);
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

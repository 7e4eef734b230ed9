#include "harness/language/c/driver/channel.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include "harness/sandbox/spawner/system_call.h"

int channel_fd = JOB_REPLY_FD;

/* Outside the spawner there is no pass. */
__attribute__((weak)) long call_with_pass(long number, long a, long b, long c, long d, long e)
{
    return syscall(number, a, b, c, d, e);
}

void reader_start(struct reader *reader)
{
    reader->at = reader->end = 0;
    reader->offset = 0;
}

void reader_take(struct reader *reader, void *destination, size_t size)
{
    for (size_t done = 0; done < size;) {
        if (reader->at == reader->end) {
            ssize_t got = call_directly(SYS_pread64, JOB_INPUT_FD, (long)reader->data,
                                        sizeof reader->data, reader->offset);
            if (got <= 0)
                channel_fail(FRAME_UNCALLABLE, "closed standard input, where its calls come from");
            reader->at = 0;
            reader->end = (size_t)got;
            reader->offset += got;
        }
        size_t part = smaller(size - done, reader->end - reader->at);
        memcpy((char *)destination + done, reader->data + reader->at, part);
        reader->at += part;
        done += part;
    }
}

struct item reader_next(struct reader *reader)
{
    unsigned char tag = 0;
    reader_take(reader, &tag, 1);
    struct item item = {.tag = tag, .integer = tag == WIRE_TRUE};
    if (tag == WIRE_SMALL) {
        int32_t small = 0;
        reader_take(reader, &small, sizeof small);
        item.integer = small;
    } else if (tag == WIRE_INTEGER || tag == WIRE_LARGE) {
        reader_take(reader, &item.integer, sizeof item.integer);
    } else if (tag == WIRE_REAL) {
        reader_take(reader, &item.real, sizeof item.real);
    } else if (tag == WIRE_STRING || tag == WIRE_LIST) {
        reader_take(reader, &item.count, sizeof item.count);
    }
    return item;
}

void channel_send(enum frame_kind kind, const void *data, size_t size)
{
    char header[FRAME_HEADER_SIZE] = {(char)kind};
    memcpy(header + 1, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    struct iovec parts[] = {{header, sizeof header}, {(void *)data, size}};
    while (parts[0].iov_len + parts[1].iov_len) {
        ssize_t written = call_directly(SYS_writev, channel_fd, (long)parts, COUNT_OF(parts), 0);
        if (written < 0 && errno != EINTR)
            return; /* the grader sees that the reply is incomplete */
        for (size_t i = 0; i < COUNT_OF(parts) && written > 0; i++) {
            size_t part = smaller((size_t)written, parts[i].iov_len);
            parts[i] = (struct iovec){(char *)parts[i].iov_base + part, parts[i].iov_len - part};
            written -= (ssize_t)part;
        }
    }
}

void writer_start(struct writer *writer)
{
    writer->size = 0;
}

void writer_add(struct writer *writer, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        if (writer->size == sizeof writer->data) {
            channel_send(FRAME_VALUES, writer->data, writer->size);
            writer->size = 0;
        }
        size_t part = smaller(size - done, sizeof writer->data - writer->size);
        memcpy(writer->data + writer->size, (const char *)data + done, part);
        writer->size += part;
        done += part;
    }
}

void writer_tag(struct writer *writer, enum wire_tag tag)
{
    writer_add(writer, &(char){(char)tag}, 1);
}

void writer_integer(struct writer *writer, int64_t integer)
{
    int32_t small = (int32_t)integer;
    writer_tag(writer, small == integer ? WIRE_SMALL : WIRE_INTEGER);
    if (small == integer)
        writer_add(writer, &small, sizeof small);
    else
        writer_add(writer, &integer, sizeof integer);
}

void writer_count(struct writer *writer, enum wire_tag tag, size_t count)
{
    writer_tag(writer, tag);
    writer_add(writer, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
}

void writer_finish(struct writer *writer)
{
    channel_send(FRAME_LAST_VALUES, writer->data, writer->size);
}

/* Without the lock, which a crashed or abandoned thread may hold. Most functions print nothing,
 * and looking first spares them the page faults of running libc's stdio. */
void channel_flush_prints(void)
{
    if (stdout->_IO_buf_base)
        fflush_unlocked(stdout);
}

noreturn void channel_fail(enum frame_kind kind, const char *format, ...)
{
    char words[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    channel_flush_prints();
    channel_send(kind, words, strlen(words));
    _exit(0);
}

void *channel_allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size); // NOLINT(clang-analyzer-optin.portability.UnixAPI)
    if (!memory)
        channel_fail(FRAME_UNCALLABLE, "left no memory for its arguments or its result");
    return memory;
}

#include "judge/autograder/zip.h"

#include <sys/stat.h>

enum {
    VERSION = 20,
    MADE_ON_UNIX = 3 << 8,
    NAMES_ARE_UTF8 = 1 << 11,
    FIRST_DAY_OF_1980 = 1 << 5 | 1,
    MOST_FILES = UINT16_MAX - 1,
};

/* With room left for the directory. */
#define MOST_BYTES (3 * GIB)

static uint32_t checksum_of(struct bytes content)
{
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < content.size; i++) {
        sum ^= (unsigned char)content.data[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (sum & 1 ? 0xedb88320 : 0);
    }
    return ~sum;
}

static void add_number(struct buffer *out, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        buffer_add_char(out, (char)(number >> 8 * i));
}

/* What a file's header and its entry in the directory both say. */
static void describe(struct buffer *out, const char *name, struct bytes content)
{
    add_number(out, VERSION, 2);
    add_number(out, NAMES_ARE_UTF8, 2);
    add_number(out, 0, 4); /* stored, at midnight */
    add_number(out, FIRST_DAY_OF_1980, 2);
    add_number(out, checksum_of(content), 4);
    add_number(out, content.size, 4);
    add_number(out, content.size, 4);
    add_number(out, strlen(name), 2);
    add_number(out, 0, 2); /* no extra field */
}

bool zip_add(struct zip *zip, const char *name, struct bytes content, bool is_executable)
{
    if (zip->count == MOST_FILES || zip->file.size + content.size > MOST_BYTES)
        return false;
    SCOPED_BUFFER(description);
    describe(&description, name, content);
    buffer_add_text(&zip->directory, "PK\1\2");
    add_number(&zip->directory, MADE_ON_UNIX | VERSION, 2);
    buffer_add_bytes(&zip->directory, buffer_bytes(&description));
    add_number(&zip->directory, 0, 8); /* no comment, and no attributes but the mode */
    add_number(&zip->directory, S_IFREG | (is_executable ? 0755 : 0644), 2);
    add_number(&zip->directory, zip->file.size, 4);
    buffer_add_text(&zip->directory, name);
    buffer_add_text(&zip->file, "PK\3\4");
    buffer_add_bytes(&zip->file, buffer_bytes(&description));
    buffer_add_text(&zip->file, name);
    buffer_add_bytes(&zip->file, content);
    zip->count++;
    return true;
}

struct bytes zip_finish(struct zip *zip)
{
    size_t directory_offset = zip->file.size;
    buffer_add_bytes(&zip->file, buffer_bytes(&zip->directory));
    buffer_add_text(&zip->file, "PK\5\6");
    add_number(&zip->file, 0, 4); /* all on one disk */
    add_number(&zip->file, zip->count, 2);
    add_number(&zip->file, zip->count, 2);
    add_number(&zip->file, zip->directory.size, 4);
    add_number(&zip->file, directory_offset, 4);
    add_number(&zip->file, 0, 2); /* no comment */
    return buffer_bytes(&zip->file);
}

void zip_free(struct zip *zip)
{
    buffer_free(&zip->file);
    buffer_free(&zip->directory);
}

#include "harness/archive/unpacker.h"

#include "harness/archive/spelling.h"

enum { BLOCK_BYTES = 64 * 1024, MAGIC_BYTES = 8 };

static const struct {
    const char *magic;
    int filter;
} compressions[] = {
    {"\x1f\x8b", ARCHIVE_FILTER_GZIP},
    {"BZh", ARCHIVE_FILTER_BZIP2},
    {"\3757zXZ", ARCHIVE_FILTER_XZ},
    {"\x28\xb5\x2f\xfd", ARCHIVE_FILTER_ZSTD},
};

static bool fail(struct unpacker *unpacker, const char *why)
{
    if (!why)
        why = unpacker->library->error_string(unpacker->archive);
    unpacker->damage = spelling_shown(&unpacker->arena, why ? why : "it is cut short");
    return false;
}

/* One layer of compression is named here, since libarchive would peel any number of them, without
 * bound on the work. A zip is read by its directory, so that one which was cut short is noticed. */
static struct unpacker begin(const struct libarchive *library, struct bytes start)
{
    struct unpacker unpacker = {.library = library, .archive = must_have(library->read_new())};
    library->read_support_format_tar(unpacker.archive);
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        if (!bytes_start_with(start, compressions[i].magic))
            continue;
        if (library->read_append_filter(unpacker.archive, compressions[i].filter) != ARCHIVE_OK)
            fail(&unpacker, "this libarchive lacks its kind of compression");
        return unpacker;
    }
    library->read_support_format_zip_seekable(unpacker.archive);
    library->read_support_format_7zip(unpacker.archive);
    return unpacker;
}

#define NOT_AN_ARCHIVE "it is not a whole zip, tar or 7z archive"

struct unpacker unpacker_of_file(const struct libarchive *library, int fd)
{
    char magic[MAGIC_BYTES];
    ssize_t size = pread(fd, magic, sizeof magic, 0);
    struct unpacker unpacker = begin(library, (struct bytes){magic, size > 0 ? (size_t)size : 0});
    unpacker.source = (struct content){.size = (uint64_t)lseek(fd, 0, SEEK_END), .fd = fd};
    if (!unpacker.damage &&
        (lseek(fd, 0, SEEK_SET) != 0 ||
         library->read_open_fd(unpacker.archive, fd, BLOCK_BYTES) != ARCHIVE_OK))
        fail(&unpacker, NOT_AN_ARCHIVE);
    return unpacker;
}

struct unpacker unpacker_of_bytes(const struct libarchive *library, struct bytes bytes)
{
    struct unpacker unpacker = begin(library, bytes);
    unpacker.source = content_of(bytes);
    if (!unpacker.damage &&
        library->read_open_memory(unpacker.archive, bytes.data, bytes.size) != ARCHIVE_OK)
        fail(&unpacker, NOT_AN_ARCHIVE);
    return unpacker;
}

void unpacker_free(struct unpacker *unpacker)
{
    unpacker->library->read_free(unpacker->archive);
    arena_free(&unpacker->arena);
}

static bool has_format(const struct unpacker *unpacker, int format)
{
    return (unpacker->library->format(unpacker->archive) & ARCHIVE_FORMAT_BASE_MASK) == format;
}

bool unpacker_skips_freely(const struct unpacker *unpacker)
{
    return has_format(unpacker, ARCHIVE_FORMAT_ZIP);
}

uint64_t unpacker_position(const struct unpacker *unpacker)
{
    return (uint64_t)unpacker->library->filter_bytes(unpacker->archive, 0);
}

/* libarchive takes a tar that stops between two entries for a whole one. */
static bool lacks_end_mark(const struct unpacker *unpacker)
{
    return has_format(unpacker, ARCHIVE_FORMAT_TAR) &&
           unpacker_position(unpacker) ==
               (uint64_t)unpacker->library->read_header_position(unpacker->archive);
}

static enum entry_kind kind_of(mode_t type, bool is_named_as_folder)
{
    if (type == AE_IFLNK)
        return ENTRY_LINK;
    if (type == AE_IFDIR || is_named_as_folder)
        return ENTRY_FOLDER;
    return type == AE_IFREG ? ENTRY_FILE : ENTRY_SPECIAL;
}

/* libarchive withholds a name that a zip wrongly marks as UTF-8. Only the name says whose the file
 * is, so it is taken from the header that was just read. NULL if it is not there. */
static const char *withheld_name(struct unpacker *unpacker, struct arena *arena)
{
    enum { LONGEST_HEADER = 8192, NAME_SIZE_OFFSET = 26, NAME_OFFSET = 30 };
    SCOPED_BUFFER(before);
    uint64_t end = unpacker_position(unpacker), size = smaller(end, LONGEST_HEADER);
    if (!has_format(unpacker, ARCHIVE_FORMAT_ZIP) ||
        !content_read(unpacker->source, end - size, size, &before))
        return NULL;
    for (size_t distance = NAME_OFFSET; distance <= before.size; distance++) {
        struct bytes header = bytes_after(buffer_bytes(&before), before.size - distance);
        const uint8_t *field = (const uint8_t *)header.data + NAME_SIZE_OFFSET;
        struct bytes name = {header.data + NAME_OFFSET, field[0] + 256U * field[1]};
        if (bytes_start_with(header, "PK\3\4") && NAME_OFFSET + name.size <= distance)
            return arena_text(arena, name);
    }
    return NULL;
}

static bool read_header(struct unpacker *unpacker, struct arena *arena, struct entry *entry)
{
    const struct libarchive *library = unpacker->library;
    struct archive_entry *header = NULL;
    int status = library->read_next_header(unpacker->archive, &header);
    if (status == ARCHIVE_EOF)
        return lacks_end_mark(unpacker) && fail(unpacker, "it is cut short");
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return fail(unpacker, NULL);
    const char *path = library->entry_pathname(header);
    if (!path)
        path = withheld_name(unpacker, arena);
    if (!path)
        return fail(unpacker, "the name of a file in it cannot be read");
    const char *twin = library->entry_hardlink(header);
    const char *target = twin ? twin : library->entry_symlink(header);
    struct spelling spelling = spelling_of(arena, path);
    *entry = (struct entry){
        .path = spelling.path,
        .kind =
            twin ? ENTRY_HARD_LINK : kind_of(library->entry_filetype(header), spelling.is_folder),
        .size_bytes = (uint64_t)library->entry_size(header),
        .target = target ? spelling_of(arena, target).path : "",
        .may_be_garbled = spelling.may_be_garbled,
    };
    unpacker->unread_bytes = entry->size_bytes;
    unpacker->is_drained = false;
    return !library->entry_is_encrypted(header) || fail(unpacker, "it needs a password");
}

bool unpacker_next(struct unpacker *unpacker, struct arena *arena, struct entry *entry)
{
    if (unpacker->damage)
        return false;
    locale_t before = uselocale(unpacker->library->utf8);
    bool has_entry = read_header(unpacker, arena, entry);
    uselocale(before);
    return has_entry;
}

void unpacker_preview(const struct libarchive *library, struct bytes archive, uint64_t most_bytes,
                      struct arena *arena, struct entries *entries)
{
    enum { MOST_ENTRIES = 20000 };
    SCOPED(unpacker_free) struct unpacker unpacker = unpacker_of_bytes(library, archive);
    for (struct entry entry;
         entries->count < MOST_ENTRIES && unpacker_next(&unpacker, arena, &entry);) {
        entries_add(arena, entries, entry);
        if (arena->total > most_bytes ||
            (!unpacker_skips_freely(&unpacker) &&
             unpacker_position(&unpacker) + entry.size_bytes > most_bytes))
            break;
    }
}

bool unpacker_read(struct unpacker *unpacker, uint64_t most, struct buffer *out)
{
    while (out->size <= most) {
        char *room = buffer_reserve(out, BLOCK_BYTES);
        la_ssize_t got = unpacker->is_drained
                             ? 0
                             : unpacker->library->read_data(unpacker->archive, room, BLOCK_BYTES);
        if (got < 0)
            return fail(unpacker, NULL);
        size_t size = (size_t)got;
        unpacker->is_drained = size == 0;
        /* libarchive fills in the holes of a sparse file, except for one at its end. */
        if (size == 0 && has_format(unpacker, ARCHIVE_FORMAT_TAR))
            memset(room, 0, size = smaller(unpacker->unread_bytes, BLOCK_BYTES));
        buffer_commit(out, size);
        unpacker->unread_bytes -= smaller(size, unpacker->unread_bytes);
        if (size == 0)
            break;
    }
    return true;
}

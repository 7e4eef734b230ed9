#include "harness/archive/extract.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "harness/archive/spelling.h"
#include "harness/archive/unpacker.h"
#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/map.h"
#include "harness/base/path.h"
#include "harness/base/text.h"

#define MOST_BYTES (8 * GIB)
enum { MOST_ENTRIES = 500 * 1000 };

struct extraction {
    const char *path;
    const char *folder;
    struct error *error;
    struct unpacker unpacker;
    struct arena arena;
    struct entries links;
    struct map link_indexes; /* by path */
    uint64_t bytes;
};

static void release_extraction(struct extraction *extraction)
{
    unpacker_free(&extraction->unpacker);
    map_free(&extraction->link_indexes);
    arena_free(&extraction->arena);
}

static bool refuse(struct extraction *extraction, const struct entry *entry, const char *why)
{
    return error_input(extraction->error, "%s: %s %s", extraction->path,
                       spelling_shown(&extraction->arena, entry->path), why);
}

static bool cannot_write(struct extraction *extraction, const struct entry *entry)
{
    bool is_the_machines = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    return (is_the_machines ? error_machine_errno : error_input_errno)(
        extraction->error, "%s: cannot unpack %s", extraction->path,
        spelling_shown(&extraction->arena, entry->path));
}

static bool write_entry(struct extraction *extraction, const struct entry *entry, const char *place)
{
    SCOPED(release_fd) int fd = file_create_empty(place);
    SCOPED_BUFFER(piece);
    uint64_t before = extraction->bytes;
    do {
        buffer_truncate(&piece, 0);
        if (!unpacker_read(&extraction->unpacker, 0, &piece))
            return true; /* the damage ends the loop over the entries */
        extraction->bytes += piece.size;
        if (extraction->bytes > MOST_BYTES || entry->size_bytes > MOST_BYTES - before)
            return refuse(extraction, entry, "takes it past the limit of 8 GiB unpacked");
        if (fd < 0 || !file_write_fd(fd, buffer_bytes(&piece)))
            return cannot_write(extraction, entry);
    } while (piece.size && !interrupt_is_pending());
    return true;
}

static bool leads_outside(const char *path)
{
    return entry_path_escapes(path, 0) || entry_path_has_dots(path);
}

/* The link is made at the end, but what was there before it goes now. */
static bool put_off_link(struct extraction *extraction, struct entry entry, const char *place)
{
    unlink(place);
    map_set(&extraction->link_indexes, bytes_of(entry.path), extraction->links.count);
    entries_add(&extraction->arena, &extraction->links, entry);
    return true;
}

/* tar stores a file that it is given twice as a hard link to itself. */
static bool make_hard_link(struct extraction *extraction, const struct entry *entry,
                           const char *place)
{
    SCOPED_ARENA(arena);
    const char *original = path_join(&arena, extraction->folder, entry->target);
    size_t index = 0;
    if (leads_outside(entry->target))
        return refuse(extraction, entry, "is a link that leads outside the archive");
    if (same_text(entry->path, entry->target))
        return true;
    unlink(place);
    if (link(original, place) == 0)
        return true;
    if (!map_get(&extraction->link_indexes, bytes_of(entry->target), &index))
        return cannot_write(extraction, entry);
    struct entry twin = extraction->links.items[index];
    twin.path = entry->path;
    return put_off_link(extraction, twin, place);
}

static bool take_entry(struct extraction *extraction, const struct entry *entry)
{
    SCOPED_ARENA(arena);
    const char *place = path_join(&arena, extraction->folder, entry->path);
    if (leads_outside(entry->path))
        return refuse(extraction, entry, "would lie outside the archive");
    if (entry_is_in_litter(entry) || entry->kind == ENTRY_SPECIAL || !entry->path[0])
        return true;
    if (!folder_make(entry->kind == ENTRY_FOLDER ? place : path_folder(&arena, place)))
        return cannot_write(extraction, entry);
    if (entry->kind == ENTRY_LINK)
        return put_off_link(extraction, *entry, place);
    if (entry->kind == ENTRY_HARD_LINK)
        return make_hard_link(extraction, entry, place);
    return entry->kind != ENTRY_FILE || write_entry(extraction, entry, place);
}

/* Links are made last, in folders that exist already, so that nothing is written through a link.
 * They are made in reverse order, so a file or link in the way is a later entry, and is kept. */
static bool make_link(struct extraction *extraction, const struct entry *entry)
{
    SCOPED_ARENA(arena);
    const char *place = path_join(&arena, extraction->folder, entry->path);
    struct stat later;
    return (lstat(place, &later) == 0 && !S_ISDIR(later.st_mode)) ||
           symlink(entry->target, place) == 0 || cannot_write(extraction, entry);
}

static bool check_link(struct extraction *extraction, const struct entry *entry)
{
    SCOPED_ARENA(arena);
    const char *target = path_resolve(&arena, path_join(&arena, extraction->folder, entry->path));
    return !target || path_is_within(target, extraction->folder) ||
           refuse(extraction, entry, "is a link that leads outside the archive");
}

bool extract_archive(const char *path, const char *folder, struct error *error)
{
    SCOPED(release_fd) int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return error_input_errno(error, "cannot read %s", path);
    const struct libarchive *library = libarchive_load(error);
    if (!library)
        return false;
    SCOPED(release_extraction)
    struct extraction extraction = {path, folder, error, .unpacker = unpacker_of_file(library, fd)};
    struct entry entry;
    for (size_t count = 1; unpacker_next(&extraction.unpacker, &extraction.arena, &entry);
         count++) {
        if (interrupt_is_pending())
            return error_machine(error, "interrupted");
        if (count > MOST_ENTRIES)
            return refuse(&extraction, &entry, "takes it past the limit of 500,000 files");
        if (!take_entry(&extraction, &entry))
            return false;
    }
    if (extraction.unpacker.damage)
        return error_input(error, "cannot read %s: %s", path, extraction.unpacker.damage);
    for (int is_made = 0; is_made < 2; is_made++)
        for (size_t i = extraction.links.count; i-- > 0;)
            if (!(is_made ? check_link : make_link)(&extraction, &extraction.links.items[i]))
                return false;
    return true;
}

bool archive_has_near_top(const char *path, const char *names)
{
    SCOPED_ARENA(arena);
    SCOPED_ERROR(ignored);
    SCOPED(release_fd) int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const struct libarchive *library = fd < 0 ? NULL : libarchive_load(&ignored);
    if (!library)
        return false;
    SCOPED(unpacker_free) struct unpacker unpacker = unpacker_of_file(library, fd);
    struct entry entry;
    for (size_t count = 0; count < MOST_ENTRIES && unpacker_next(&unpacker, &arena, &entry);
         count++)
        if (text_count(bytes_of(entry.path), '/') <= 1 &&
            text_has_word(bytes_of(names), path_name(entry.path)))
            return true;
    return false;
}

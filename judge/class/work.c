#include "judge/class/work.h"

#include <errno.h>
#include <limits.h>

#include "harness/archive/spelling.h"
#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"
#include "harness/language/table.h"

#define MOST_SOURCE_BYTES (4 * MIB)
#define MOST_DATA_BYTES (2 * MIB) /* every case gets a copy */
#define MOST_UNPACKED_BYTES (64 * MIB)

enum {
    MOST_FILES = 500,
    MOST_DATA_FILES = 100,
    MOST_ENVIRONMENTS = 20,
    MOST_PACKED_ENTRIES = 20000,
    MOST_DEPTH = 3,
    MOST_NOTES = 10,
    MOST_UNUSED = 5,
};

static const char *sentence(struct arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

static const char *sentence(struct arena *arena, const char *format, va_list arguments)
{
    SCOPED_BUFFER(text);
    buffer_vprintf(&text, format, arguments);
    return arena_text(arena, buffer_bytes(&text));
}

void work_refuse(struct work *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!work->refusal)
        work->refusal = sentence(work->arena, format, arguments);
    va_end(arguments);
}

void work_note(struct work *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (work->notes.count < MOST_NOTES)
        words_add(work->arena, &work->notes, sentence(work->arena, format, arguments));
    else if (work->notes.count == MOST_NOTES)
        words_add(work->arena, &work->notes, "Further notes are left out.");
    va_end(arguments);
}

const char *work_show(struct work *work, const char *path)
{
    return *path ? spelling_shown(work->arena, path) : "the submission";
}

static uint64_t room_for(const struct work *work, const char *path)
{
    return entry_is_archive(path) ? MOST_UNPACKED_BYTES - work->unpacked_bytes
                                  : MOST_SOURCE_BYTES - work->source_bytes;
}

static bool fits(struct work *work, const char *path, uint64_t size_bytes)
{
    if (size_bytes <= room_for(work, path))
        return true;
    bool is_archive = entry_is_archive(path);
    work_refuse(work, "too large: with %s, the %s come to more than the limit of %s",
                work_show(work, path), is_archive ? "unpacked archives" : "sources and headers",
                units_size(is_archive ? MOST_UNPACKED_BYTES : MOST_SOURCE_BYTES).text);
    return false;
}

static bool stays_inside(struct work *work, const char *path)
{
    if (!entry_path_escapes(path, 0) && !entry_path_has_dots(path))
        return true;
    work_refuse(work, "the path %s leads outside the submission", work_show(work, path));
    return false;
}

static void consider_link(struct work *work, const struct entry *entry)
{
    size_t depth = 0;
    for (const char *at = entry->path; entry->kind == ENTRY_LINK && *at; at++)
        depth += *at == '/';
    if (entry_path_escapes(entry->target, depth))
        work_refuse(work, "%s is a link that leads outside the submission",
                    work_show(work, entry->path));
    else
        work_note(work, "%s is a link, and was not followed.", work_show(work, entry->path));
}

bool work_is_source(const char *path)
{
    SCOPED_ARENA(arena);
    return language_of(entry_lower(&arena, path_name(path), 0));
}

static bool is_wanted(const char *path)
{
    return work_is_source(path) || path_is_header(path) || entry_is_archive(path);
}

void work_foresee(struct work *work, const char *path)
{
    if (same_text(path_name(path), "pyvenv.cfg") && work->environments.count < MOST_ENVIRONMENTS)
        words_add(work->arena, &work->environments, arena_text(work->arena, bytes_of(path)));
}

static bool is_litter(const struct work *work, const struct entry *entry)
{
    for (size_t i = 0; i < work->environments.count; i++)
        if (entry_is_in_environment(entry->path, work->environments.items[i]))
            return true;
    return entry_is_in_litter(entry);
}

static void note_excess(struct work *work, const char *path)
{
    if (!work->has_excess_data)
        work_note(work, "%s was left out: files that are not sources have room for %s in %d files.",
                  work_show(work, path), units_size(MOST_DATA_BYTES).text, MOST_DATA_FILES);
    work->has_excess_data = true;
}

/* Where a data file goes, or NULL. It may displace a deeper one, so that a folder of generated
 * pages cannot crowd out the file beside the program. */
static struct work_file *place_for_data(struct work *work, const char *path, uint64_t size_bytes)
{
    if (!work->data)
        work->data = arena_allocate(work->arena, MOST_DATA_FILES, sizeof *work->data);
    struct work_file *place = NULL;
    size_t deepest = text_count(bytes_of(path), '/');
    if (work->data_count < MOST_DATA_FILES)
        place = &work->data[work->data_count];
    for (size_t i = 0; work->data_count == MOST_DATA_FILES && i < work->data_count; i++) {
        size_t depth = text_count(bytes_of(work->data[i].path), '/');
        place = depth > deepest ? &work->data[i] : place;
        deepest = larger(deepest, depth);
    }
    if (place && size_bytes <= MOST_DATA_BYTES - work->data_bytes)
        return place;
    note_excess(work, path);
    return NULL;
}

static void take_data(struct work *work, struct work_file file)
{
    static const char *const executable_starts[] = {"\177ELF", "\xcf\xfa\xed\xfe",
                                                    "\xca\xfe\xba\xbe"};
    for (size_t i = 0; i < COUNT_OF(executable_starts); i++)
        if (bytes_start_with(file.content, executable_starts[i]))
            return;
    struct work_file *place = place_for_data(work, file.path, file.content.size);
    if (!place)
        return;
    if (place->path)
        note_excess(work, place->path);
    work->data_count += !place->path;
    work->data_bytes += file.content.size;
    file.path = arena_text(work->arena, bytes_of(file.path));
    file.content = arena_bytes(work->arena, file.content);
    *place = file;
}

uint64_t work_consider(struct work *work, const struct entry *entry)
{
    const char *path = entry->path;
    if (work->refusal || !stays_inside(work, path) || is_litter(work, entry))
        return 0;
    if (entry->problem) {
        work_refuse(work, "%s cannot be read: %s", work_show(work, path), entry->problem);
    } else if (entry->kind == ENTRY_LINK || entry->kind == ENTRY_HARD_LINK) {
        consider_link(work, entry);
    } else if (entry->kind == ENTRY_FILE && is_wanted(path)) {
        if (strlen(path) > NAME_MAX)
            work_refuse(work, "the path %s is longer than the limit of %d bytes",
                        work_show(work, path), NAME_MAX);
        else if (fits(work, path, entry->size_bytes))
            return larger(room_for(work, path), 1);
    } else if (entry->kind != ENTRY_FOLDER) {
        if (work->unused.count < MOST_UNUSED)
            words_add(work->arena, &work->unused, work_show(work, path));
        if (entry->kind == ENTRY_FILE && entry_may_be_data(path) && strlen(path) < NAME_MAX &&
            place_for_data(work, path, entry->size_bytes))
            return larger(entry->size_bytes, 1);
    }
    return 0;
}

bool work_read(struct work *work, struct unpacker *unpacker, const struct entry *entry,
               uint64_t most, struct buffer *content)
{
    bool is_read = unpacker ? unpacker_read(unpacker, most, content)
                            : file_read_untrusted(entry->place, most, content);
    if (is_wanted(entry->path)) {
        if (!is_read && !unpacker)
            work_refuse(work, "%s cannot be read: %s", work_show(work, entry->path),
                        strerror(errno));
        return is_read;
    }
    /* Damage to a data file in a zip harms no other file. */
    if (unpacker && unpacker_skips_freely(unpacker))
        unpacker->damage = NULL;
    return is_read && content->size <= most;
}

static bool charge(struct work *work, const char *archive, uint64_t size_bytes)
{
    if (!fits(work, archive, size_bytes))
        return false;
    work->unpacked_bytes += size_bytes;
    return true;
}

static void take_member(struct work *work, struct unpacker *unpacker,
                        const struct work_file *archive, const struct entry *entry)
{
    SCOPED_BUFFER(content);
    uint64_t most = work_consider(work, entry);
    if (most && work_read(work, unpacker, entry, most, &content))
        work_take(work, (struct work_file){entry->path, buffer_bytes(&content), archive->attachment,
                                           archive->depth + 1});
    if ((!most || !is_wanted(entry->path)) && !unpacker_skips_freely(unpacker))
        charge(work, archive->path, entry->size_bytes);
}

static void foresee_members(struct work *work, const struct work_file *archive)
{
    SCOPED_ARENA(scratch);
    SCOPED(entries_free) struct entries entries = {0};
    unpacker_preview(work->library, archive->content, MOST_UNPACKED_BYTES, &scratch, &entries);
    const char *folder = path_folder(&scratch, archive->path);
    for (size_t i = 0; i < entries.count; i++)
        work_foresee(work, path_join(&scratch, folder, entries.items[i].path));
}

/* Its files are taken as if it had been unpacked where it lies. */
static void take_archive(struct work *work, const struct work_file *archive)
{
    if (archive->depth == MOST_DEPTH) {
        work_refuse(work, "with %s, archives are nested deeper than the limit of %d",
                    work_show(work, archive->path), MOST_DEPTH);
        return;
    }
    work->unpacked_bytes += archive->content.size;
    foresee_members(work, archive);
    SCOPED(unpacker_free)
    struct unpacker unpacker = unpacker_of_bytes(work->library, archive->content);
    while (!work->refusal) {
        SCOPED_ARENA(scratch);
        struct entry entry;
        if (!unpacker_next(&unpacker, &scratch, &entry))
            break;
        if (++work->packed_entries > MOST_PACKED_ENTRIES)
            work_refuse(work, "too many files: the archives hold more than the limit of %d",
                        MOST_PACKED_ENTRIES);
        /* Headers alone can make a bomb. */
        if (unpacker_position(&unpacker) > MOST_UNPACKED_BYTES)
            fits(work, archive->path, UINT64_MAX);
        if (!stays_inside(work, entry.path))
            break;
        entry.path = path_join(&scratch, path_folder(&scratch, archive->path), entry.path);
        take_member(work, &unpacker, archive, &entry);
    }
    if (unpacker.damage)
        work_refuse(work, "the archive %s is damaged or unreadable: %s",
                    work_show(work, archive->path), unpacker.damage);
}

/* Text in UTF-16 is full of NULs too. */
static bool is_binary(struct bytes content)
{
    if (!memchr(content.data, '\0', content.size))
        return false;
    SCOPED_BUFFER(text);
    buffer_add_bytes(&text, content);
    encoding_normalise(&text);
    return memchr(buffer_text(&text), '\0', text.size);
}

void work_take(struct work *work, struct work_file file)
{
    if (!is_wanted(file.path)) {
        take_data(work, file);
        return;
    }
    if (!fits(work, file.path, file.content.size))
        return;
    if (entry_is_archive(file.path)) {
        take_archive(work, &file);
        return;
    }
    work->source_bytes += file.content.size;
    if (is_binary(file.content)) {
        work_note(work, "%s is not text, and was left out.", work_show(work, file.path));
    } else if (work->file_count == MOST_FILES) {
        work_refuse(work, "too many files: more than the limit of %d sources and headers",
                    MOST_FILES);
    } else {
        file.path = arena_text(work->arena, bytes_of(file.path));
        file.content = arena_bytes(work->arena, file.content);
        work->files = must_grow(work->files, work->file_count, sizeof file);
        work->files[work->file_count++] = file;
    }
}

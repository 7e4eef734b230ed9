#include "judge/class/upload.h"

#include <errno.h>
#include <limits.h>

#include "harness/archive/spelling.h"
#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"
#include "harness/language/table.h"
#include "judge/class/project.h"

#define MOST_SOURCE_BYTES (4 * MIB)
#define MOST_DATA_BYTES (2 * MIB)          /* every case gets a copy */
#define MOST_PROJECT_DATA_BYTES (32 * MIB) /* which leaves the built folder room for the build */
#define MOST_UNPACKED_BYTES (64 * MIB)

enum {
    MOST_FILES = 500,
    MOST_DATA_FILES = 100,
    MOST_PROJECT_DATA_FILES = 1000,
    MOST_FOLDERS = 200,
    MOST_ENVIRONMENTS = 20,
    MOST_PACKED_ENTRIES = 20000,
    MOST_DEPTH = 3,
    MOST_NOTES = 10,
    MOST_UNUSED = 5,
};

void upload_refuse(struct upload *upload, const char *format, ...)
{
    SCOPED_BUFFER(text);
    BUFFER_ADD_FORMATTED(&text, format);
    if (!upload->refusal)
        upload->refusal = arena_text(upload->arena, buffer_bytes(&text));
}

void upload_note(struct upload *upload, const char *format, ...)
{
    SCOPED_BUFFER(text);
    BUFFER_ADD_FORMATTED(&text, format);
    if (upload->notes.count <= MOST_NOTES)
        words_add(upload->arena, &upload->notes,
                  upload->notes.count < MOST_NOTES ? arena_text(upload->arena, buffer_bytes(&text))
                                                   : "Further notes are left out.");
}

const char *upload_show(struct upload *upload, const char *path)
{
    return *path ? spelling_shown(upload->arena, path) : "the submission";
}

static uint64_t room_for(const struct upload *upload, const char *path)
{
    return entry_is_archive(path) ? MOST_UNPACKED_BYTES - upload->unpacked_bytes
                                  : MOST_SOURCE_BYTES - upload->source_bytes;
}

static bool fits(struct upload *upload, const char *path, uint64_t size_bytes)
{
    if (size_bytes <= room_for(upload, path))
        return true;
    bool is_archive = entry_is_archive(path);
    upload_refuse(upload, "too large: with %s, the %s come to more than the limit of %s",
                  upload_show(upload, path),
                  is_archive ? "unpacked archives" : "sources and headers",
                  units_size(is_archive ? MOST_UNPACKED_BYTES : MOST_SOURCE_BYTES).text);
    return false;
}

static bool stays_inside(struct upload *upload, const char *path)
{
    if (!entry_path_escapes(path, 0) && !entry_path_has_dots(path))
        return true;
    upload_refuse(upload, "the path %s leads outside the submission", upload_show(upload, path));
    return false;
}

static void consider_link(struct upload *upload, const struct entry *entry)
{
    size_t depth = 0;
    for (const char *at = entry->path; entry->kind == ENTRY_LINK && *at; at++)
        depth += *at == '/';
    if (entry_path_escapes(entry->target, depth))
        upload_refuse(upload, "%s is a link that leads outside the submission",
                      upload_show(upload, entry->path));
    else
        upload_note(upload, "%s is a link, and was not followed.",
                    upload_show(upload, entry->path));
}

bool upload_is_source(const struct suite *suite, const char *path)
{
    SCOPED_ARENA(arena);
    return suite_language_of(suite, entry_lower(&arena, path_name(path), 0));
}

static bool is_code(const struct upload *upload, const char *path)
{
    return upload_is_source(upload->suite, path) || path_is_header(path) ||
           (upload->project && project_is_build_file(path));
}

/* An archive in a folder of a project, beside or below its code, is that project's data. */
static bool is_to_unpack(const struct upload *upload, const char *path)
{
    if (!entry_is_archive(path))
        return false;
    for (size_t i = 0; strchr(path, '/') && i < upload->roots.count; i++)
        if (bytes_start_with(bytes_of(path), upload->roots.items[i]))
            return false;
    return true;
}

static bool is_wanted(const struct upload *upload, const char *path)
{
    return is_code(upload, path) || is_to_unpack(upload, path);
}

void upload_foresee(struct upload *upload, const char *path)
{
    if (same_text(path_name(path), "pyvenv.cfg") && upload->environments.count < MOST_ENVIRONMENTS)
        words_add(upload->arena, &upload->environments, arena_text(upload->arena, bytes_of(path)));
    if (upload->project && upload->roots.count < MOST_FILES && is_code(upload, path))
        words_add(
            upload->arena, &upload->roots,
            arena_text(upload->arena, (struct bytes){path, (size_t)(path_name(path) - path)}));
}

static bool is_litter(const struct upload *upload, const struct entry *entry)
{
    for (size_t i = 0; i < upload->environments.count; i++)
        if (entry_is_in_environment(entry->path, upload->environments.items[i]))
            return true;
    return entry_is_in_litter(entry);
}

static uint64_t most_data_bytes(const struct upload *upload)
{
    return upload->project ? MOST_PROJECT_DATA_BYTES : MOST_DATA_BYTES;
}

static size_t most_data_files(const struct upload *upload)
{
    return upload->project ? MOST_PROJECT_DATA_FILES : MOST_DATA_FILES;
}

/* A project's build makes its own objects and programs. */
static bool may_be_data(const struct upload *upload, const char *path)
{
    return upload->project ? *path && !text_matches_any(path_name(path),
                                                        "*.o *.a *.so *.exe *.gch *.class *.pyc")
                           : entry_may_be_data(path);
}

/* A makefile may count on a folder such as obj/, in which no file is kept. */
static void keep_folder(struct upload *upload, const struct entry *entry)
{
    const char *path = entry->path;
    size_t size = entry->kind == ENTRY_FOLDER ? strlen(path) : (size_t)(path_name(path) - path);
    size -= size && path[size - 1] == '/';
    SCOPED_ARENA(scratch);
    const char *folder = arena_printf(&scratch, "%.*s/", (int)size, path);
    if (size && size < NAME_MAX - 1 && upload->folders.count < MOST_FOLDERS &&
        !words_contain(&upload->folders, folder))
        words_add(upload->arena, &upload->folders, arena_text(upload->arena, bytes_of(folder)));
}

static void note_excess(struct upload *upload, const char *path)
{
    if (!upload->has_excess_data)
        upload_note(upload,
                    "%s was left out: files that are not sources have room for %s in %zu files.",
                    upload_show(upload, path), units_size(most_data_bytes(upload)).text,
                    most_data_files(upload));
    upload->has_excess_data = true;
}

/* Where a data file goes, or NULL. It may displace a deeper one, so that a folder of generated
 * pages cannot crowd out the file beside the program. */
static struct upload_file *place_for_data(struct upload *upload, const char *path,
                                          uint64_t size_bytes)
{
    if (!upload->data)
        upload->data = arena_allocate(upload->arena, most_data_files(upload), sizeof *upload->data);
    struct upload_file *place = NULL;
    size_t deepest = text_count(bytes_of(path), '/');
    if (upload->data_count < most_data_files(upload))
        place = &upload->data[upload->data_count];
    for (size_t i = 0; upload->data_count == most_data_files(upload) && i < upload->data_count;
         i++) {
        size_t depth = text_count(bytes_of(upload->data[i].path), '/');
        place = depth > deepest ? &upload->data[i] : place;
        deepest = larger(deepest, depth);
    }
    if (place && size_bytes <= most_data_bytes(upload) - upload->data_bytes)
        return place;
    note_excess(upload, path);
    return NULL;
}

static void take_data(struct upload *upload, struct upload_file file)
{
    static const char *const executable_starts[] = {"\177ELF", "\xcf\xfa\xed\xfe",
                                                    "\xca\xfe\xba\xbe"};
    for (size_t i = 0; i < COUNT_OF(executable_starts); i++)
        if (bytes_start_with(file.content, executable_starts[i]))
            return;
    struct upload_file *place = place_for_data(upload, file.path, file.content.size);
    if (!place)
        return;
    if (place->path)
        note_excess(upload, place->path);
    upload->data_count += !place->path;
    upload->data_bytes += file.content.size;
    file.path = arena_text(upload->arena, bytes_of(file.path));
    file.content = arena_bytes(upload->arena, file.content);
    *place = file;
}

uint64_t upload_consider(struct upload *upload, const struct entry *entry)
{
    const char *path = entry->path;
    if (upload->refusal || !stays_inside(upload, path) || is_litter(upload, entry))
        return 0;
    if (entry->may_be_garbled && !upload->has_garbled_name) {
        upload->has_garbled_name = true;
        upload_note(upload,
                    "A name is not %s, so it was read as code page 437. If it is garbled, give its "
                    "encoding with --encoding, such as CP932, GBK or BIG5.",
                    encoding_chosen() ? encoding_chosen() : "UTF-8");
    }
    if (upload->project)
        keep_folder(upload, entry);
    if (entry->problem) {
        upload_refuse(upload, "%s cannot be read: %s", upload_show(upload, path), entry->problem);
    } else if (entry->kind == ENTRY_LINK || entry->kind == ENTRY_HARD_LINK) {
        consider_link(upload, entry);
    } else if (entry->kind == ENTRY_FILE && is_wanted(upload, path)) {
        if (strlen(path) > NAME_MAX)
            upload_refuse(upload, "the path %s is longer than the limit of %d bytes",
                          upload_show(upload, path), NAME_MAX);
        else if (fits(upload, path, entry->size_bytes))
            return larger(room_for(upload, path), 1);
    } else if (entry->kind != ENTRY_FOLDER) {
        if (upload->unused.count < MOST_UNUSED)
            words_add(upload->arena, &upload->unused, upload_show(upload, path));
        if (entry->kind == ENTRY_FILE && may_be_data(upload, path) && strlen(path) < NAME_MAX &&
            place_for_data(upload, path, entry->size_bytes))
            return larger(entry->size_bytes, 1);
    }
    return 0;
}

bool upload_read(struct upload *upload, struct unpacker *unpacker, const struct entry *entry,
                 uint64_t most, struct buffer *content)
{
    bool is_read = unpacker ? unpacker_read(unpacker, most, content)
                            : file_read_untrusted(entry->place, most, content);
    if (is_wanted(upload, entry->path)) {
        if (!is_read && !unpacker)
            upload_refuse(upload, "%s cannot be read: %s", upload_show(upload, entry->path),
                          strerror(errno));
        return is_read;
    }
    /* Damage to a data file in a zip harms no other file. */
    if (unpacker && unpacker_skips_freely(unpacker))
        unpacker->damage = NULL;
    return is_read && content->size <= most;
}

static bool charge(struct upload *upload, const char *archive, uint64_t size_bytes)
{
    if (!fits(upload, archive, size_bytes))
        return false;
    upload->unpacked_bytes += size_bytes;
    return true;
}

/* What was kept last under this path, or NULL. */
static const struct upload_file *kept_as(const struct upload *upload, const char *path)
{
    for (size_t i = upload->file_count; i-- > 0;)
        if (same_text(upload->files[i].path, path))
            return &upload->files[i];
    for (size_t i = upload->data_count; i-- > 0;)
        if (same_text(upload->data[i].path, path))
            return &upload->data[i];
    return NULL;
}

/* A tar holds a file's content only under the first of its names. False if that was not kept. */
static bool take_hard_link(struct upload *upload, const struct upload_file *archive,
                           struct entry entry)
{
    SCOPED_ARENA(scratch);
    const struct upload_file *original =
        kept_as(upload, path_join(&scratch, path_folder(&scratch, archive->path), entry.target));
    if (!original)
        return false;
    entry.kind = ENTRY_FILE;
    entry.size_bytes = original->content.size;
    if (!same_text(original->path, entry.path) && upload_consider(upload, &entry))
        upload_take(upload, (struct upload_file){entry.path, original->content, archive->attachment,
                                                 archive->depth + 1});
    return true;
}

static void take_member(struct upload *upload, struct unpacker *unpacker,
                        const struct upload_file *archive, const struct entry *entry)
{
    SCOPED_BUFFER(content);
    if (entry->kind == ENTRY_HARD_LINK && take_hard_link(upload, archive, *entry))
        return;
    uint64_t most = upload_consider(upload, entry);
    if (most && upload_read(upload, unpacker, entry, most, &content))
        upload_take(upload, (struct upload_file){entry->path, buffer_bytes(&content),
                                                 archive->attachment, archive->depth + 1});
    if ((!most || !is_wanted(upload, entry->path)) && !unpacker_skips_freely(unpacker))
        charge(upload, archive->path, entry->size_bytes);
}

static void foresee_members(struct upload *upload, const struct upload_file *archive)
{
    SCOPED_ARENA(scratch);
    struct entries entries = {0};
    unpacker_preview(upload->library, archive->content, MOST_UNPACKED_BYTES, &scratch, &entries);
    const char *folder = path_folder(&scratch, archive->path);
    for (size_t i = 0; i < entries.count; i++)
        upload_foresee(upload, path_join(&scratch, folder, entries.items[i].path));
}

/* Its files are taken as if it had been unpacked where it lies. */
static void take_archive(struct upload *upload, const struct upload_file *archive)
{
    if (archive->depth == MOST_DEPTH) {
        upload_refuse(upload, "with %s, archives are nested deeper than the limit of %d",
                      upload_show(upload, archive->path), MOST_DEPTH);
        return;
    }
    upload->unpacked_bytes += archive->content.size;
    foresee_members(upload, archive);
    SCOPED(unpacker_free)
    struct unpacker unpacker = unpacker_of_bytes(upload->library, archive->content);
    while (!upload->refusal) {
        SCOPED_ARENA(scratch);
        struct entry entry;
        if (!unpacker_next(&unpacker, &scratch, &entry))
            break;
        if (++upload->packed_entries > MOST_PACKED_ENTRIES)
            upload_refuse(upload, "too many files: the archives hold more than the limit of %d",
                          MOST_PACKED_ENTRIES);
        /* The entries' headers alone can unpack to more than the limit. */
        if (unpacker_position(&unpacker) > MOST_UNPACKED_BYTES)
            fits(upload, archive->path, UINT64_MAX);
        if (!stays_inside(upload, entry.path))
            break;
        entry.path = path_join(&scratch, path_folder(&scratch, archive->path), entry.path);
        take_member(upload, &unpacker, archive, &entry);
    }
    if (unpacker.damage)
        upload_refuse(upload, "the archive %s is damaged or unreadable: %s",
                      upload_show(upload, archive->path), unpacker.damage);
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

void upload_take(struct upload *upload, struct upload_file file)
{
    if (!is_wanted(upload, file.path)) {
        take_data(upload, file);
        return;
    }
    if (!fits(upload, file.path, file.content.size))
        return;
    if (entry_is_archive(file.path)) {
        take_archive(upload, &file);
        return;
    }
    upload->source_bytes += file.content.size;
    if (is_binary(file.content)) {
        upload_note(upload, "%s is not text, and was left out.", upload_show(upload, file.path));
    } else if (upload->file_count == MOST_FILES) {
        upload_refuse(upload, "too many files: more than the limit of %d sources and headers",
                      MOST_FILES);
    } else {
        file.path = arena_text(upload->arena, bytes_of(file.path));
        file.content = arena_bytes(upload->arena, file.content);
        upload->files = arena_grow(upload->arena, upload->files, upload->file_count, sizeof file);
        upload->files[upload->file_count++] = file;
    }
}

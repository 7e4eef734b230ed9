#include "judge/class/download.h"

#include <fcntl.h>
#include <libgen.h>
#include <sys/stat.h>

#include "harness/archive/unpacker.h"
#include "harness/base/files.h"
#include "harness/base/map.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/class/restore.h"
#include "judge/class/roster.h"
#include "judge/class/walk.h"

#define MOST_INNER_BYTES (512 * MIB)

/* A tar holds a file's content only under the first of its names; the others are hard links. */
struct twin {
    size_t original;  /* the entry that has the content: itself, unless it is a hard link */
    size_t next;      /* another entry with that content, or 0 */
    bool is_replaced; /* by a later hard link of the same path */
};

/* A download is read twice: first the names, which say whose each file is, and then the
 * contents. */
struct download {
    const char *path;
    int fd;               /* of an archive on disk */
    struct buffer packed; /* or else the archive itself */
    const struct libarchive *library;
    const struct suite *suite;
    const struct suite *project; /* or NULL */
    struct arena *arena;
    struct arena scratch;
    struct entries entries;
    struct twin *twins; /* one for each entry of an archive */
    struct roster roster;
    struct upload *uploads; /* one for each student */
    /* The download's only entry, if that is an archive and is not named as a student's. */
    const struct entry *lone_archive;
    struct buffer inner; /* its content, if that turns out to be the download */
};

static void download_free(struct download *download)
{
    buffer_free(&download->packed);
    buffer_free(&download->inner);
    arena_free(&download->scratch);
}

static const struct entry *find_lone_archive(const struct download *download)
{
    const struct entry *found = NULL;
    if (download->packed.size || download->roster.count != 1 || download->roster.students->id)
        return NULL;
    for (size_t i = 0; i < download->entries.count; i++) {
        const struct entry *entry = &download->entries.items[i];
        if (download->roster.claims[i].student == ROSTER_NOBODY)
            continue;
        if (found || entry->kind != ENTRY_FILE || !entry_is_archive(entry->path) ||
            entry->size_bytes > MOST_INNER_BYTES)
            return NULL;
        found = entry;
    }
    return found;
}

/* Only Moodle's or Canvas's names tell a class from one student's project. */
static bool holds_a_class(const struct libarchive *library, struct bytes archive)
{
    SCOPED_ARENA(scratch);
    struct entries entries = {0};
    unpacker_preview(library, archive, MOST_INNER_BYTES, &scratch, &entries);
    struct roster roster = roster_make(&scratch, &entries, false);
    size_t with_id = 0;
    for (size_t i = 0; i < roster.count; i++)
        with_id += roster.students[i].id != NULL;
    return with_id > 1;
}

static void find_students(struct download *download)
{
    download->roster = roster_make(&download->scratch, &download->entries, download->project);
    download->uploads =
        arena_allocate(&download->scratch, download->roster.count, sizeof *download->uploads);
    for (size_t i = 0; i < download->roster.count; i++)
        download->uploads[i] = (struct upload){.library = download->library,
                                               .suite = download->suite,
                                               .project = download->project,
                                               .arena = download->arena};
    for (size_t i = 0; i < download->entries.count; i++) {
        const struct claim *claim = &download->roster.claims[i];
        if (claim->student != ROSTER_NOBODY)
            upload_foresee(&download->uploads[claim->student], claim->path);
    }
    download->lone_archive = find_lone_archive(download);
}

/* Without an unpacker, the entry is on disk. `content` may already hold its bytes, if they were
 * read for a hard link to the same file. */
static void hand_over(struct download *download, size_t index, struct unpacker *unpacker,
                      struct buffer *content)
{
    const struct claim *claim = &download->roster.claims[index];
    if (claim->student == ROSTER_NOBODY || claim->is_typed_page)
        return;
    struct upload *upload = &download->uploads[claim->student];
    struct entry entry = download->entries.items[index];
    entry.path = claim->path;
    if (entry.kind == ENTRY_LINK && claim->is_at_top)
        entry.target = "..";
    if (claim->is_superseded) {
        upload_note(upload, "%s was left out for a newer archive.",
                    upload_show(upload, entry.path));
        return;
    }
    bool is_lone = download->lone_archive == &download->entries.items[index];
    uint64_t most = is_lone ? MOST_INNER_BYTES : upload_consider(upload, &entry);
    if (!most)
        return;
    if (upload_read(upload, unpacker, &entry, most, content)) {
        if (is_lone && holds_a_class(download->library, buffer_bytes(content))) {
            download->inner = *content;
            *content = (struct buffer){0};
        } else if (!is_lone || upload_consider(upload, &entry)) {
            upload_take(upload, (struct upload_file){entry.path, buffer_bytes(content),
                                                     claim->attachment, 0});
        }
    }
}

static bool read_folder(struct download *download, struct error *error)
{
    if (!walk_folder(&download->scratch, download->path, &download->entries))
        return error_input_errno(error, "cannot read the folder %s", download->path);
    find_students(download);
    for (size_t i = 0; i < download->entries.count; i++) {
        SCOPED_BUFFER(content);
        hand_over(download, i, NULL, &content);
    }
    return true;
}

static bool is_whole(const struct download *download, const struct unpacker *unpacker,
                     struct error *error)
{
    return !unpacker->damage ||
           error_input(error, "%s is damaged or unreadable, so nobody was graded: %s",
                       download->path, unpacker->damage);
}

static struct unpacker unpack(const struct download *download)
{
    return download->packed.size
               ? unpacker_of_bytes(download->library, buffer_bytes(&download->packed))
               : unpacker_of_file(download->library, download->fd);
}

static bool list_archive(struct download *download, struct error *error)
{
    SCOPED(unpacker_free) struct unpacker unpacker = unpack(download);
    for (struct entry entry; unpacker_next(&unpacker, &download->scratch, &entry);)
        entries_add(&download->scratch, &download->entries, entry);
    return is_whole(download, &unpacker, error);
}

/* Makes each hard link an entry like the one that it names. */
static void find_twins(struct download *download)
{
    SCOPED_MAP(latest);
    struct entry *entries = download->entries.items;
    struct twin *twins = download->twins =
        arena_allocate(&download->scratch, download->entries.count, sizeof *twins);
    for (size_t i = 0, named = 0; i < download->entries.count; i++) {
        twins[i].original = i;
        if (entries[i].kind == ENTRY_HARD_LINK &&
            map_get(&latest, bytes_of(entries[i].target), &named)) {
            size_t original = twins[named].original;
            twins[i] = (struct twin){.original = original, .next = twins[original].next};
            twins[original].next = i;
            entries[i].kind = entries[original].kind;
            entries[i].size_bytes = entries[original].size_bytes;
            entries[i].target = entries[original].target;
            if (map_get(&latest, bytes_of(entries[i].path), &named))
                twins[named].is_replaced = true;
        }
        map_set(&latest, bytes_of(entries[i].path), i);
    }
}

static void hand_over_with_twins(struct download *download, size_t index, struct unpacker *unpacker)
{
    SCOPED_BUFFER(content);
    if (download->twins[index].original != index)
        return;
    do {
        if (!download->twins[index].is_replaced)
            hand_over(download, index, unpacker, &content);
    } while ((index = download->twins[index].next) && !unpacker->damage);
}

static bool read_archive(struct download *download, struct error *error)
{
    if (!list_archive(download, error))
        return false;
    find_twins(download);
    find_students(download);
    SCOPED(unpacker_free) struct unpacker unpacker = unpack(download);
    for (size_t i = 0; i < download->entries.count && !unpacker.damage; i++) {
        struct entry entry;
        if (unpacker_next(&unpacker, &download->scratch, &entry) &&
            same_text(entry.path, download->entries.items[i].path))
            hand_over_with_twins(download, i, &unpacker);
        else if (!unpacker.damage)
            unpacker.damage = "it changed while it was being read";
    }
    return is_whole(download, &unpacker, error);
}

static bool read_file(struct download *download, struct error *error)
{
    SCOPED(release_fd) int fd = open(download->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return error_input_errno(error, "cannot read the download %s", download->path);
    download->fd = fd;
    return read_archive(download, error);
}

static bool read_inner(struct download *download, struct error *error)
{
    struct download inner = {.path = download->path,
                             .packed = download->inner,
                             .library = download->library,
                             .suite = download->suite,
                             .project = download->project,
                             .arena = download->arena};
    download->inner = (struct buffer){0};
    download_free(download);
    *download = inner;
    return read_archive(download, error);
}

static void add_warnings(const struct download *download, struct words *warnings)
{
    struct arena *arena = download->arena;
    for (size_t i = 0; i < download->roster.paperwork.count; i++)
        words_add(arena, warnings,
                  arena_printf(arena, "%s is not taken for a student's work",
                               download->roster.paperwork.items[i]));
    if (download->lone_archive)
        words_add(
            arena, warnings,
            arena_printf(arena,
                         "%s is graded as one student; if it holds the class, give it to --class",
                         download->lone_archive->path));
}

static void require_source(struct upload *upload, const struct student *student)
{
    if (upload->project && upload->file_count + upload->data_count)
        return;
    for (size_t i = 0; i < upload->file_count; i++)
        if (upload_is_source(upload->suite, upload->files[i].path))
            return;
    if (!upload->unused.count && upload->file_count)
        words_add(upload->arena, &upload->unused, "headers");
    if (student->has_typed_in)
        upload_refuse(upload,
                      "no source file was handed in; text or a link typed into the course site "
                      "is not graded");
    else if (upload->unused.count)
        upload_refuse(upload, "no source file was handed in; found %s",
                      words_join(upload->arena, &upload->unused, ", "));
    else
        upload_refuse(upload, "no source file was handed in");
}

static struct candidate finish(struct upload *upload, const struct student *student)
{
    struct arena *arena = upload->arena;
    if (!upload->refusal)
        restore_names(upload);
    bool was_whole = !upload->refusal;
    require_source(upload, student);
    bool has_only_headers = was_whole && upload->refusal && upload->file_count;
    if (!upload->refusal)
        restore_data(upload);
    if (!upload->refusal)
        restore_folders(upload);
    size_t count = upload->refusal && !has_only_headers ? 0 : upload->file_count;
    struct named_file *files = arena_allocate(arena, count, sizeof *files);
    for (size_t i = 0; i < count; i++)
        files[i] = (struct named_file){upload->files[i].path, upload->files[i].content};
    return (struct candidate){
        .submission = {.name = arena_text(arena, bytes_of(student->name)),
                       .path = arena_text(arena, bytes_of(student->path)),
                       .files = {files, count},
                       .refusal = upload->refusal,
                       .has_only_headers = has_only_headers},
        .note = upload->notes.count ? words_join(arena, &upload->notes, "\n") : NULL,
        .id = student->id ? arena_text(arena, bytes_of(student->id)) : NULL,
        .return_name =
            student->return_name ? arena_text(arena, bytes_of(student->return_name)) : NULL,
        .is_student = true,
        .is_late = student->is_late,
    };
}

static int by_name(const void *a, const void *b)
{
    return text_compare_naturally(((const struct candidate *)a)->submission.name,
                                  ((const struct candidate *)b)->submission.name);
}

static const struct suite *project_of(const struct suite *suite)
{
    return suite && suite_takes_projects(suite) ? suite : NULL;
}

bool download_read(struct arena *arena, const struct suite *suite, const char *path,
                   struct candidates *students, struct words *warnings, struct error *error)
{
    SCOPED(download_free)
    struct download download = {.path = path,
                                .library = libarchive_load(error),
                                .suite = suite,
                                .project = project_of(suite),
                                .arena = arena};
    if (!download.library ||
        !(file_is_folder(path) ? read_folder(&download, error) : read_file(&download, error)) ||
        (download.inner.size && !read_inner(&download, error)))
        return false;
    add_warnings(&download, warnings);
    size_t count = download.roster.count;
    if (!count)
        return error_input(error, "%s holds no student's work", path);
    *students = (struct candidates){.items = arena_allocate(arena, count, sizeof *students->items),
                                    .count = count};
    for (size_t i = 0; i < count; i++)
        students->items[i] = finish(&download.uploads[i], &download.roster.students[i]);
    qsort(students->items, count, sizeof *students->items, by_name);
    return true;
}

bool download_read_submission(struct arena *arena, const struct suite *suite, const char *path,
                              struct candidate *candidate, struct error *error)
{
    SCOPED_ARENA(scratch);
    const struct suite *project = project_of(suite);
    struct entries entries = {0};
    const char *place = path_resolve(&scratch, path);
    struct stat status;
    if (!place || stat(place, &status) != 0)
        return error_input_errno(error, "cannot find the submission %s", path);
    if (project && !S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode))
        return error_input(error, "the candidate %s is neither a regular file nor a folder", path);
    if (!project && !S_ISDIR(status.st_mode) &&
        !(S_ISREG(status.st_mode) && entry_is_archive(path)))
        return error_input(error, "--submission takes a folder or an archive, and %s is neither",
                           path);
    struct upload upload = {.library = libarchive_load(error),
                            .suite = suite,
                            .project = project_of(suite),
                            .arena = arena};
    if (!upload.library)
        return false;
    const char *name = basename(arena_text(&scratch, bytes_of(path)));
    if (S_ISREG(status.st_mode))
        entries_add(
            &scratch, &entries,
            (struct entry){.path = name, .size_bytes = (uint64_t)status.st_size, .place = place});
    else if (!walk_folder(&scratch, path, &entries))
        return error_input_errno(error, "cannot read the folder %s", path);
    for (size_t i = 0; i < entries.count; i++)
        upload_foresee(&upload, entries.items[i].path);
    for (const struct entry *entry = entries.items; entry < entries.items + entries.count;
         entry++) {
        SCOPED_BUFFER(content);
        uint64_t most = upload_consider(&upload, entry);
        if (most && upload_read(&upload, NULL, entry, most, &content))
            upload_take(&upload, (struct upload_file){.path = entry->path,
                                                      .content = buffer_bytes(&content)});
    }
    if (same_text(name, ".") || same_text(name, ".."))
        name = path_name(place);
    *candidate = finish(&upload, &(struct student){.name = name, .path = path});
    candidate->is_student = false;
    return true;
}

bool download_is_archive(const char *path)
{
    return entry_is_archive(path) && !file_is_folder(path);
}

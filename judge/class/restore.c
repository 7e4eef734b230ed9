#include "judge/class/restore.h"

#include "harness/archive/spelling.h"
#include "harness/base/encoding.h"
#include "harness/base/map.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/class/label.h"
#include "judge/class/project.h"
#include "judge/class/skim.h"

/* The names in the student's #include lines. */
struct includes {
    struct arena arena;
    struct words names;
    struct map exact;
    struct map folded; /* in lower case, to an index of `names` */
};

static void includes_free(struct includes *includes)
{
    map_free(&includes->exact);
    map_free(&includes->folded);
    arena_free(&includes->arena);
}

/* A source in a legacy encoding names its headers in that encoding, but the files' names have
 * become UTF-8. So the names in its #include lines are converted in the same way. */
static void respell_includes(struct upload *upload, struct upload_file *file)
{
    SCOPED_ARENA(scratch);
    SCOPED_BUFFER(text);
    const char *copied = file->content.data;
    for (struct bytes rest = file->content, path; skim_next_include(&rest, &path);) {
        if (text_is_utf8(path))
            continue;
        buffer_add(&text, copied, (size_t)(path.data - copied));
        buffer_add_text(&text, spelling_of(&scratch, arena_text(&scratch, path)).path);
        copied = path.data + path.size;
    }
    if (copied == file->content.data)
        return;
    buffer_add_bytes(&text, bytes_after(file->content, (size_t)(copied - file->content.data)));
    file->content = arena_bytes(upload->arena, buffer_bytes(&text));
}

static void find_includes(const struct upload *upload, struct includes *includes)
{
    for (size_t i = 0; i < upload->file_count; i++) {
        for (struct bytes rest = upload->files[i].content, path; skim_next_include(&rest, &path);) {
            const char *text = path_name(arena_text(&includes->arena, path));
            map_set(&includes->exact, bytes_of(text), 0);
            map_set(&includes->folded, bytes_of(entry_lower(&includes->arena, text, 0)),
                    includes->names.count);
            words_add(&includes->arena, &includes->names, text);
        }
    }
}

static bool is_included(const struct includes *includes, const char *path)
{
    return map_get(&includes->exact, bytes_of(path_name(path)), NULL);
}

static void rename_file(struct upload *upload, struct upload_file *file, const char *path)
{
    if (!same_text(file->path, path))
        upload_note(upload, "%s was read as %s.", upload_show(upload, file->path),
                    upload_show(upload, path));
    file->path = path;
}

/* Where file names ignore case, LIST.H answers to #include "list.h". */
static void restore_case(struct upload *upload, struct includes *includes, struct upload_file *file)
{
    const char *path = file->path, *name = path_name(path);
    size_t index = 0;
    if (is_included(includes, path) || (upload->project && project_is_build_file(path)))
        return;
    if (path_is_header(path) &&
        map_get(&includes->folded, bytes_of(entry_lower(&includes->arena, name, 0)), &index))
        path = arena_printf(upload->arena, "%.*s%s", (int)(name - path), path,
                            includes->names.items[index]);
    else
        path = entry_lower(upload->arena, path, (size_t)(entry_ending(path) - path));
    if (!same_text(path, file->path) && !project_names(upload, file->path))
        rename_file(upload, file, path);
}

/* The file's name before Canvas added a suffix; NULL if Canvas cannot have named it. */
static const char *first_name(struct upload *upload, const struct includes *includes,
                              const struct upload_file *file)
{
    if (!file->attachment || file->depth || is_included(includes, file->path) ||
        project_names(upload, file->path))
        return NULL;
    return label_without_suffix(upload->arena, file->path);
}

/* Sources that each define functions of their own, as part-1.c and part-2.c do, are not versions of
 * one file. */
static bool are_parts(const struct upload *upload, const char *const *names, const char *name)
{
    SCOPED_MAP(definers);
    SCOPED_ARENA(arena);
    size_t count = 0;
    for (size_t i = 0; i < upload->file_count; i++) {
        if (!names[i] || !same_text(names[i], name))
            continue;
        size_t before = definers.count, definer = 0;
        const struct words functions = skim_definitions(&arena, upload->files[i].content);
        for (size_t j = 0; j < functions.count; j++) {
            const struct bytes function = bytes_of(functions.items[j]);
            if (map_get(&definers, function, &definer) && definer != i)
                return false;
            map_set(&definers, function, i);
        }
        count += definers.count > before;
    }
    return count > 1;
}

/* lab-1-1.c is a new version of lab-1.c, so it goes wherever that does. */
static void follow_renamings(const struct upload *upload, const char **names)
{
    SCOPED_MAP(positions);
    for (size_t i = 0; i < upload->file_count; i++)
        if (names[i])
            map_set(&positions, bytes_of(upload->files[i].path), i);
    for (size_t i = 0, older = 0; i < upload->file_count; i++)
        if (names[i] && !same_text(names[i], upload->files[i].path) &&
            map_get(&positions, bytes_of(names[i]), &older) && !same_text(names[older], names[i]))
            names[i] = names[older];
}

static void remove_suffixes(struct upload *upload, const struct includes *includes)
{
    SCOPED_MAP(keeps_suffix);
    SCOPED(release_memory) const char **names = must_allocate(upload->file_count, sizeof *names);
    for (size_t i = 0; i < upload->file_count; i++)
        names[i] = first_name(upload, includes, &upload->files[i]);
    follow_renamings(upload, names);
    for (size_t i = 0; i < upload->file_count; i++) {
        size_t keeps = 0;
        if (!names[i] || names[i] == upload->files[i].path)
            continue;
        if (!map_get(&keeps_suffix, bytes_of(names[i]), &keeps)) {
            keeps = upload_is_source(upload->suite, names[i]) && are_parts(upload, names, names[i]);
            map_set(&keeps_suffix, bytes_of(names[i]), keeps);
        }
        if (!keeps)
            rename_file(upload, &upload->files[i], names[i]);
    }
}

static bool outranks(const struct upload_file *later, const struct upload_file *earlier)
{
    if (later->attachment != earlier->attachment)
        return later->attachment > earlier->attachment;
    return later->depth <= earlier->depth;
}

static const char *reason_for(const struct upload_file *kept, const struct upload_file *lost)
{
    return kept->attachment != lost->attachment ? "the newest"
           : kept->depth != lost->depth         ? "the one outside the archive"
                                                : "the last";
}

static void drop_repeats(struct upload *upload)
{
    SCOPED_MAP(places);
    size_t count = 0;
    for (size_t i = 0; i < upload->file_count; i++) {
        struct upload_file file = upload->files[i];
        size_t place = count;
        if (map_get(&places, bytes_of(file.path), &place)) {
            struct upload_file lost = upload->files[place];
            if (!outranks(&file, &lost)) {
                lost = file;
                file = upload->files[place];
            }
            if (!bytes_equal(file.content, lost.content))
                upload_note(upload, "%s was handed in more than once; %s was used.",
                            upload_show(upload, file.path), reason_for(&file, &lost));
        } else {
            map_set(&places, bytes_of(file.path), count++);
        }
        upload->files[place] = file;
    }
    upload->file_count = count;
    for (const struct upload_file *file = upload->files; file < upload->files + count; file++)
        for (const char *slash = file->path; (slash = strchr(slash + 1, '/'));)
            if (map_get(&places, (struct bytes){file->path, (size_t)(slash - file->path)}, NULL))
                upload_refuse(upload, "a folder in the path %s is also a file",
                              upload_show(upload, file->path));
}

/* The folders around all the sources, each with its slash. */
static const char *wrapping(const struct upload *upload)
{
    const char *first = upload->files[0].path;
    size_t size = 0;
    for (const char *slash; (slash = strchr(first + size, '/'));) {
        size_t longer = (size_t)(slash - first) + 1, count = 0;
        while (count < upload->file_count && strncmp(upload->files[count].path, first, longer) == 0)
            count++;
        if (count < upload->file_count)
            break;
        size = longer;
    }
    return arena_text(upload->arena, (struct bytes){first, size});
}

/* A file that is handed in alone is often named after its author. */
static void name_lone_source(struct upload *upload, struct upload_file *file)
{
    const char *name =
        upload_is_source(upload->suite, file->path) && !strchr(file->path, '/') &&
                !project_names(upload, file->path)
            ? project_lone_source(upload->arena, upload->project, path_extension(file->path))
            : NULL;
    if (name)
        rename_file(upload, file, name);
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const struct upload_file *)a)->path, ((const struct upload_file *)b)->path);
}

/* Strips from `path` as many of the leading folders of `top` as it starts with. */
static const char *below_top(const char *path, const char *top)
{
    for (size_t size = 0; *top && strncmp(path, top, size = strcspn(top, "/") + 1) == 0;
         top += size)
        path += size;
    return path;
}

void restore_names(struct upload *upload)
{
    if (!upload->file_count && !upload->project)
        return;
    SCOPED(includes_free) struct includes includes = {0};
    for (size_t i = 0; i < upload->file_count; i++)
        respell_includes(upload, &upload->files[i]);
    find_includes(upload, &includes);
    remove_suffixes(upload, &includes);
    for (size_t i = 0; i < upload->file_count; i++)
        restore_case(upload, &includes, &upload->files[i]);
    drop_repeats(upload);
    upload->top = upload->project ? project_wrapping(upload) : wrapping(upload);
    for (size_t i = 0; i < upload->file_count; i++)
        upload->files[i].path = below_top(upload->files[i].path, upload->top);
    if (upload->project && upload->file_count == 1)
        name_lone_source(upload, upload->files);
    if (upload->file_count)
        qsort(upload->files, upload->file_count, sizeof *upload->files, by_path);
}

static bool is_mentioned(const struct upload *upload, size_t source_count, const char *path)
{
    for (size_t i = 0; i < source_count; i++)
        if (bytes_contain(upload->files[i].content, path_name(path)))
            return true;
    return false;
}

/* A program in a legacy encoding opens a file by its name in that encoding. */
static void restore_encoding(struct upload *upload, size_t source_count, struct upload_file *file)
{
    SCOPED_BUFFER(path);
    if (!encoding_chosen() || is_mentioned(upload, source_count, file->path))
        return;
    encoding_encode(&path, bytes_of(file->path), encoding_chosen());
    if (is_mentioned(upload, source_count, buffer_text(&path)))
        file->path = arena_text(upload->arena, buffer_bytes(&path));
}

static int by_rank(const void *left, const void *right)
{
    const struct upload_file *a = left, *b = right;
    if (a->attachment != b->attachment)
        return a->attachment > b->attachment ? -1 : 1;
    return a->depth != b->depth                 ? (int)a->depth - (int)b->depth
           : strlen(a->path) != strlen(b->path) ? (int)strlen(b->path) - (int)strlen(a->path)
                                                : by_path(a, b);
}

void restore_data(struct upload *upload)
{
    size_t source_count = upload->file_count;
    if (!upload->data_count)
        return;
    qsort(upload->data, upload->data_count, sizeof *upload->data, by_rank);
    for (struct upload_file *file = upload->data; file < upload->data + upload->data_count;
         file++) {
        const char *first = file->attachment && !file->depth
                                ? label_without_suffix(upload->arena, file->path)
                                : file->path;
        if (first != file->path && !is_mentioned(upload, source_count, file->path) &&
            (is_mentioned(upload, source_count, first) || project_names(upload, first)))
            rename_file(upload, file, first);
        file->path = below_top(file->path, upload->top);
        restore_encoding(upload, source_count, file);
        bool clashes = false;
        for (size_t i = 0; i < upload->file_count; i++)
            clashes |= path_is_within(file->path, upload->files[i].path) ||
                       path_is_within(upload->files[i].path, file->path);
        if (clashes)
            continue;
        upload->files = arena_grow(upload->arena, upload->files, upload->file_count, sizeof *file);
        upload->files[upload->file_count++] = *file;
    }
    qsort(upload->files, upload->file_count, sizeof *upload->files, by_path);
}

void restore_folders(struct upload *upload)
{
    /* In reverse, since later folders are deeper, and making one makes its parents. */
    for (size_t i = upload->folders.count; i-- > 0;) {
        const char *folder = upload->folders.items[i];
        if (strncmp(folder, upload->top, strlen(upload->top)) != 0 ||
            same_text(folder, upload->top))
            continue;
        folder += strlen(upload->top);
        bool is_taken = false;
        for (size_t j = 0; j < upload->file_count; j++)
            is_taken |= bytes_start_with(bytes_of(upload->files[j].path), folder) ||
                        path_is_within(folder, upload->files[j].path);
        if (is_taken)
            continue;
        upload->files =
            arena_grow(upload->arena, upload->files, upload->file_count, sizeof *upload->files);
        upload->files[upload->file_count++] =
            (struct upload_file){.path = folder, .content = bytes_of("")};
    }
}

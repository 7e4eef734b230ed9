#include "judge/class/restore.h"

#include "harness/base/map.h"
#include "harness/base/path.h"
#include "judge/class/label.h"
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

static void find_includes(const struct work *work, struct includes *includes)
{
    for (size_t i = 0; i < work->file_count; i++) {
        for (struct bytes rest = work->files[i].content, name; skim_next_include(&rest, &name);) {
            const char *text = arena_text(&includes->arena, name);
            map_set(&includes->exact, name, 0);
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

static void rename_file(struct work *work, struct work_file *file, const char *path)
{
    if (!same_text(file->path, path))
        work_note(work, "%s was read as %s.", work_show(work, file->path), work_show(work, path));
    file->path = path;
}

/* Where file names ignore case, LIST.H answers to #include "list.h". */
static void restore_case(struct work *work, struct includes *includes, struct work_file *file)
{
    const char *path = file->path, *name = path_name(path);
    size_t index = 0;
    if (is_included(includes, path))
        return;
    if (path_is_header(path) &&
        map_get(&includes->folded, bytes_of(entry_lower(&includes->arena, name, 0)), &index))
        path = arena_printf(work->arena, "%.*s%s", (int)(name - path), path,
                            includes->names.items[index]);
    else
        path = entry_lower(work->arena, path, (size_t)(entry_ending(path) - path));
    rename_file(work, file, path);
}

/* NULL unless Canvas may have named the file. */
static const char *first_name(struct work *work, const struct includes *includes,
                              const struct work_file *file)
{
    if (!file->attachment || file->depth || is_included(includes, file->path))
        return NULL;
    return label_without_suffix(work->arena, file->path);
}

/* Sources that each define functions of their own, as part-1.c and part-2.c do, are not versions of
 * one file. */
static bool are_parts(const struct work *work, const char *const *names, const char *name)
{
    SCOPED_MAP(definers);
    size_t count = 0;
    for (size_t i = 0; i < work->file_count; i++) {
        if (!names[i] || !same_text(names[i], name))
            continue;
        size_t before = definers.count, definer = 0;
        struct bytes rest = work->files[i].content, function = {0};
        while (skim_next_function(&rest, &function)) {
            if (map_get(&definers, function, &definer) && definer != i)
                return false;
            map_set(&definers, function, i);
        }
        count += definers.count > before;
    }
    return count > 1;
}

static void remove_suffixes(struct work *work, const struct includes *includes)
{
    SCOPED_MAP(keeps_suffix);
    SCOPED(release_memory) const char **names = must_allocate(work->file_count, sizeof *names);
    for (size_t i = 0; i < work->file_count; i++)
        names[i] = first_name(work, includes, &work->files[i]);
    for (size_t i = 0; i < work->file_count; i++) {
        size_t keeps = 0;
        if (!names[i] || names[i] == work->files[i].path)
            continue;
        if (!map_get(&keeps_suffix, bytes_of(names[i]), &keeps)) {
            keeps = work_is_source(names[i]) && are_parts(work, names, names[i]);
            map_set(&keeps_suffix, bytes_of(names[i]), keeps);
        }
        if (!keeps)
            rename_file(work, &work->files[i], names[i]);
    }
}

static bool outranks(const struct work_file *later, const struct work_file *earlier)
{
    if (later->attachment != earlier->attachment)
        return later->attachment > earlier->attachment;
    return later->depth <= earlier->depth;
}

static const char *reason_for(const struct work_file *kept, const struct work_file *lost)
{
    return kept->attachment != lost->attachment ? "the newest"
           : kept->depth != lost->depth         ? "the one outside the archive"
                                                : "the last";
}

static void drop_repeats(struct work *work)
{
    SCOPED_MAP(places);
    size_t count = 0;
    for (size_t i = 0; i < work->file_count; i++) {
        struct work_file file = work->files[i];
        size_t place = count;
        if (map_get(&places, bytes_of(file.path), &place)) {
            struct work_file lost = work->files[place];
            if (!outranks(&file, &lost)) {
                lost = file;
                file = work->files[place];
            }
            if (!bytes_equal(file.content, lost.content))
                work_note(work, "%s was handed in more than once; %s was used.",
                          work_show(work, file.path), reason_for(&file, &lost));
        } else {
            map_set(&places, bytes_of(file.path), count++);
        }
        work->files[place] = file;
    }
    work->file_count = count;
    for (const struct work_file *file = work->files; file < work->files + count; file++)
        for (const char *slash = file->path; (slash = strchr(slash + 1, '/'));)
            if (map_get(&places, (struct bytes){file->path, (size_t)(slash - file->path)}, NULL))
                work_refuse(work, "a folder in the path %s is also a file",
                            work_show(work, file->path));
}

static void unwrap(struct work *work)
{
    for (const char *slash; (slash = strchr(work->files[0].path, '/'));) {
        size_t size = (size_t)(slash - work->files[0].path) + 1;
        for (size_t i = 1; i < work->file_count; i++)
            if (strncmp(work->files[i].path, work->files[0].path, size) != 0)
                return;
        for (size_t i = 0; i < work->file_count; i++)
            work->files[i].path += size;
    }
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const struct work_file *)a)->path, ((const struct work_file *)b)->path);
}

void restore_names(struct work *work)
{
    if (!work->file_count)
        return;
    SCOPED(includes_free) struct includes includes = {0};
    find_includes(work, &includes);
    remove_suffixes(work, &includes);
    for (size_t i = 0; i < work->file_count; i++)
        restore_case(work, &includes, &work->files[i]);
    drop_repeats(work);
    const char *wrapped = work->files[0].path;
    unwrap(work);
    work->top =
        arena_text(work->arena, (struct bytes){wrapped, (size_t)(work->files[0].path - wrapped)});
    qsort(work->files, work->file_count, sizeof *work->files, by_path);
}

static bool is_mentioned(const struct work *work, size_t source_count, const char *path)
{
    for (size_t i = 0; i < source_count; i++)
        if (bytes_contain(work->files[i].content, path_name(path)))
            return true;
    return false;
}

/* Without as many of the unwrapped folders as it lies in. */
static const char *below_top(const char *path, const char *top)
{
    for (size_t size = 0; *top && strncmp(path, top, size = strcspn(top, "/") + 1) == 0;
         top += size)
        path += size;
    return path;
}

static int by_rank(const void *left, const void *right)
{
    const struct work_file *a = left, *b = right;
    if (a->attachment != b->attachment)
        return a->attachment > b->attachment ? -1 : 1;
    return a->depth != b->depth                 ? (int)a->depth - (int)b->depth
           : strlen(a->path) != strlen(b->path) ? (int)strlen(b->path) - (int)strlen(a->path)
                                                : by_path(a, b);
}

void restore_data(struct work *work)
{
    size_t source_count = work->file_count;
    if (!work->data_count)
        return;
    qsort(work->data, work->data_count, sizeof *work->data, by_rank);
    for (struct work_file *file = work->data; file < work->data + work->data_count; file++) {
        const char *first = file->attachment && !file->depth
                                ? label_without_suffix(work->arena, file->path)
                                : file->path;
        if (first != file->path && is_mentioned(work, source_count, first))
            rename_file(work, file, first);
        file->path = below_top(file->path, work->top);
        bool clashes = false;
        for (size_t i = 0; i < work->file_count; i++)
            clashes |= path_is_within(file->path, work->files[i].path) ||
                       path_is_within(work->files[i].path, file->path);
        if (clashes)
            continue;
        work->files = must_grow(work->files, work->file_count, sizeof *file);
        work->files[work->file_count++] = *file;
    }
    qsort(work->files, work->file_count, sizeof *work->files, by_path);
}

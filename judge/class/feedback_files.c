#include "judge/class/feedback_files.h"

#include <strings.h>

#include "harness/archive/zip.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/class/feedback.h"
#include "judge/class/file_names.h"
#include "judge/class/label.h"
#include "judge/class/name_index.h"

struct writing {
    struct arena arena;
    const char *path;
    struct zip zip; /* open only if `path` is a zip */
    struct map stems;
    struct map names;        /* in the zip */
    struct words *row_names; /* for each student of the roll: from a Moodle worksheet's rows */
    bool *has_kept_grade;    /* for each student: in some row, which feedback would contradict */
    /* Students whose file's name neither Moodle nor Canvas would recognise. */
    struct words strangers;
    size_t failures;
    struct error *error;
};

static void writing_free(struct writing *writing)
{
    zip_free(&writing->zip);
    map_free(&writing->stems);
    map_free(&writing->names);
    arena_free(&writing->arena);
}

bool feedback_is_zip(const char *path)
{
    return strcasecmp(path_extension(path), ".zip") == 0 && !file_is_folder(path);
}

bool feedback_prepare(const char *path, struct error *error)
{
    SCOPED_ARENA(arena);
    if (feedback_is_zip(path))
        return access(path_folder(&arena, path), W_OK) == 0 ||
               error_input_errno(error, "cannot write %s", path);
    return (folder_make(path) && access(path_join(&arena, path, "."), W_OK) == 0) ||
           error_input_errno(error, "cannot write feedback in %s", path);
}

static void add_to_zip(struct writing *writing, const char *name, const char *page)
{
    char *safe = arena_text(&writing->arena, bytes_of(name));
    for (char *at = safe; *at; at++) /* Moodle skips a name that starts with . or ~ */
        if (strchr(at == safe ? "/\\:.~" : "/\\:", *at))
            *at = '-';
    if (map_get(&writing->names, bytes_of(safe), NULL) || writing->failures)
        return;
    map_set(&writing->names, bytes_of(safe), 0);
    writing->failures += !zip_add(&writing->zip, safe, bytes_of(page), false, writing->error);
}

/* Stored results may lack the name to return feedback under, but Moodle's can be rebuilt. */
static const char *return_name_of(struct arena *arena, const struct candidate_result *student)
{
    const char *name = student_bare_name(arena, student);
    if (student->work)
        return student->work->return_name;
    return student->student_id && (strstr(student->path, "_assignsubmission_") || strchr(name, ' '))
               ? label_for_moodle(arena, name, student->student_id)
               : NULL;
}

static void write_one(struct writing *writing, const struct suite_result *suite,
                      const struct candidate_result *student, const char *stem, struct words names)
{
    SCOPED_ARENA(arena);
    const char *page = feedback_page(&arena, suite, student),
               *plain = arena_printf(&arena, "%s.txt", stem);
    if (!writing->zip.archive) {
        const char *path = path_join(&arena, writing->path, plain);
        if (!file_replace(path, bytes_of(page)) && writing->failures++ == 0)
            error_machine_errno(writing->error, "cannot write %s", path);
        return;
    }
    const char *own = return_name_of(&arena, student);
    for (size_t i = 0; i < names.count; i++)
        add_to_zip(writing, names.items[i], page);
    if (!names.count)
        add_to_zip(writing, own ? own : plain, page);
    if (!names.count && !own)
        words_add(&writing->arena, &writing->strangers, student->name);
}

/* The worksheet has each member of a team, and the ids that a plain folder lacks. */
static void name_by_rows(struct writing *writing, const struct roll *roll,
                         const struct gradebook *book)
{
    struct arena *arena = &writing->arena;
    writing->row_names =
        arena_allocate(arena, roll->all.candidate_count, sizeof *writing->row_names);
    writing->has_kept_grade =
        arena_allocate(arena, roll->all.candidate_count, sizeof *writing->has_kept_grade);
    for (size_t i = 0; i < book->entry_count; i++) {
        const struct gradebook_entry *entry = &book->entries[i];
        if (entry->student == NO_STUDENT)
            continue;
        bool is_kept = entry->keeps_other_grade && writing->zip.archive;
        writing->has_kept_grade[entry->student] |= is_kept;
        if (book->is_canvas || is_kept)
            continue;
        const struct candidate_result *student = &roll->all.candidates[entry->student];
        const char *own = student->student_id && same_text(student->student_id, entry->id)
                              ? return_name_of(arena, student)
                              : NULL;
        words_add(arena, &writing->row_names[entry->student],
                  own ? own
                      : label_for_moodle(
                            arena, *entry->name ? visible_line(arena, entry->name) : "Participant",
                            entry->id));
    }
}

static bool finish_zip(struct writing *writing, gradebook_warn *warn)
{
    enum { MOST_NAMED = 10 };
    const struct words *strangers = &writing->strangers;
    if (strangers->count)
        warn("%s: neither Moodle nor Canvas will know whose %zu of the files are, as the download "
             "has no number for them: %s%s",
             writing->path, strangers->count,
             words_join(&writing->arena,
                        &(struct words){strangers->items, smaller(strangers->count, MOST_NAMED)},
                        ", "),
             strangers->count > MOST_NAMED ? ", ..." : "");
    return !writing->failures && zip_close(&writing->zip, writing->error) &&
           (file_replace(writing->path, buffer_bytes(&writing->zip.file)) ||
            error_machine_errno(writing->error, "cannot write %s", writing->path));
}

bool feedback_write(const char *path, const struct results *results, const struct roll *roll,
                    const struct gradebook *book, gradebook_warn *warn, struct error *error)
{
    SCOPED(writing_free) struct writing writing = {.path = path, .error = error};
    if (feedback_is_zip(path) && !zip_open(&writing.zip, error))
        return false;
    name_by_rows(&writing, roll, book);
    for (size_t i = 0; i < results->suite_count; i++) {
        const struct suite_result *suite = results->suites[i],
                                  *all = roll->positions ? &roll->all : suite;
        /* Students who are left out still reserve a name, so that the others' do not change. */
        for (size_t j = 0; j < all->candidate_count; j++) {
            const char *stem =
                student_file_name(&writing.arena, all->candidates[j].name, &writing.stems);
            size_t position = roll->positions ? roll->positions[j] : j;
            const struct words rows = roll->positions ? writing.row_names[j] : (struct words){0};
            if (position != NO_STUDENT &&
                (rows.count || !roll->positions || !writing.has_kept_grade[j]))
                write_one(&writing, suite, &suite->candidates[position], stem, rows);
        }
    }
    if (writing.zip.archive)
        return finish_zip(&writing, warn);
    return writing.failures <= 1
               ? writing.failures == 0
               : error_machine(error, "%zu more feedback files could not be written",
                               writing.failures - 1);
}

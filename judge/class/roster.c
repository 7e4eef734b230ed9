#include "judge/class/roster.h"

#include <strings.h>

#include "harness/base/map.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/class/canvas_names.h"
#include "judge/class/project.h"

#define PROJECT_FOLDERS "src include lib test tests build bin"

enum { MOST_WRAPPERS = 8 };

/* An entry as seen from inside the wrapping folders. */
struct sighting {
    const char *top;
    const char *below;
    bool is_folder; /* whether `top` is a folder */
};

struct layout {
    bool is_canvas;
    bool is_short_moodle;
    struct canvas_names canvas_names;
};

static void layout_free(struct layout *layout)
{
    map_free(&layout->canvas_names.uses);
}

/* False for an entry that is no student's, or whose path does not say whose it is. */
static bool sight(struct arena *arena, const struct entry *entry, const char *wrapper,
                  struct sighting *seen)
{
    if (!bytes_start_with(bytes_of(entry->path), wrapper))
        return false;
    const char *path = entry->path + strlen(wrapper), *end = strchrnul(path, '/');
    *seen = (struct sighting){arena_text(arena, (struct bytes){path, (size_t)(end - path)}),
                              end + (*end == '/'), *end || entry->kind == ENTRY_FOLDER};
    /* Where Moodle demands two names, a student with one may enter a dot, as in ". Ada". */
    bool is_hidden = seen->top[0] == '.' && seen->top[1] != ' ';
    if (!*seen->top || is_hidden || (!*wrapper && entry_path_escapes(path, SIZE_MAX / 2)))
        return false;
    /* A student who handed in nothing but main.c~ is still a student. */
    struct label label;
    bool is_nobodys = entry_name_is_litter(seen->top, seen->is_folder) ||
                      (!seen->is_folder && entry_is_paperwork(seen->top));
    return !is_nobodys || label_of_moodle(arena, seen->top, &label) ||
           label_of_canvas(arena, seen->top, &label);
}

/* The one folder that holds everything, with its slash; or NULL. */
static const char *lone_folder(struct arena *arena, const struct entries *entries,
                               const char *wrapper)
{
    SCOPED_ARENA(scratch);
    const char *top = NULL;
    struct sighting seen;
    for (size_t i = 0; i < entries->count; i++) {
        if (!sight(&scratch, &entries->items[i], wrapper, &seen))
            continue;
        if (!seen.is_folder || (top && !same_text(top, seen.top)))
            return NULL;
        top = seen.top;
    }
    struct label label;
    if (!top || label_of_moodle(&scratch, top, &label))
        return NULL;
    return arena_printf(arena, "%s%s/", wrapper, top);
}

/* A teacher's makefile may lie beside the students' folders, but then those have their own. */
static bool has_own_build(const struct entries *entries, const char *folder)
{
    SCOPED_ARENA(scratch);
    struct sighting seen;
    struct label label;
    bool has_own = false;
    for (size_t i = 0; i < entries->count; i++) {
        if (!sight(&scratch, &entries->items[i], folder, &seen))
            continue;
        if (label_of_moodle(&scratch, seen.top, &label) ||
            label_of_canvas(&scratch, seen.top, &label) || entry_is_archive(seen.top) ||
            (project_is_top_file(seen.below) &&
             !text_has_word(bytes_of(PROJECT_FOLDERS), seen.top)))
            return false;
        has_own |= !seen.is_folder && project_is_top_file(seen.top);
    }
    return has_own;
}

/* Whether a lone folder is the work of a class of one. In doubt it is not, since that would merge
 * students. */
static bool is_one_students(const struct entries *entries, const char *folder, bool of_projects)
{
    SCOPED_ARENA(scratch);
    SCOPED_MAP(stems);
    bool is_project = false;
    struct sighting seen;
    struct label label;
    if (of_projects && has_own_build(entries, folder))
        return true;
    for (size_t i = 0; i < entries->count; i++) {
        if (!sight(&scratch, &entries->items[i], folder, &seen))
            continue;
        if ((seen.is_folder ? !text_has_word(bytes_of(PROJECT_FOLDERS), seen.top)
                            : entry_is_archive(seen.top)) ||
            label_of_moodle(&scratch, seen.top, &label) ||
            label_of_canvas(&scratch, seen.top, &label))
            return false;
        is_project |= seen.is_folder || strcasecmp(seen.top, "main.c") == 0;
        map_set(&stems, bytes_of(label_of_plain(&scratch, seen.top, false).student), 0);
    }
    return is_project || stems.count <= 1;
}

static const char *find_wrapper(struct arena *arena, const struct entries *entries,
                                bool of_projects)
{
    const char *wrapper = "";
    for (int depth = 0; depth < MOST_WRAPPERS; depth++) {
        const char *folder = lone_folder(arena, entries, wrapper);
        if (!folder || is_one_students(entries, folder, of_projects))
            break;
        wrapper = folder;
    }
    return wrapper;
}

/* Anyone might call a file ada_1_2_x.c, so such names count only where they are the rule. */
static struct layout find_layout(struct arena *arena, const struct entries *entries,
                                 const char *wrapper)
{
    SCOPED_ARENA(scratch);
    SCOPED_MAP(tops);
    struct canvas_names names = {0};
    size_t canvas = 0, folders = 0, short_moodle = 0;
    struct sighting seen;
    struct label label;
    for (size_t i = 0; i < entries->count; i++) {
        if (!sight(&scratch, &entries->items[i], wrapper, &seen) ||
            map_get(&tops, bytes_of(seen.top), NULL))
            continue;
        map_set(&tops, bytes_of(seen.top), 0);
        canvas += !seen.is_folder && label_of_canvas(&scratch, seen.top, &label);
        canvas_names_add(&names, arena, seen.top);
        folders += seen.is_folder;
        short_moodle += seen.is_folder && label_of_short_moodle(&scratch, seen.top, &label);
    }
    return (struct layout){2 * canvas >= tops.count, 2 * short_moodle > folders, names};
}

static struct label label_of(struct arena *arena, const struct layout *layout,
                             const struct sighting *seen)
{
    struct label label;
    if (label_of_moodle(arena, seen->top, &label) ||
        (layout->is_canvas && canvas_names_read(&layout->canvas_names, arena, seen->top, &label)) ||
        (layout->is_short_moodle && seen->is_folder &&
         (label_of_short_moodle(arena, seen->top, &label) || label.id)))
        return label;
    return label_of_plain(arena, seen->top, seen->is_folder);
}

static size_t enrol(struct arena *arena, struct roster *roster, struct map *known,
                    const struct label *label, const char *path)
{
    /* The folder ada and the file ada.c may be two people's. */
    struct bytes key = bytes_of(arena_printf(arena, "%s/%s", label->student,
                                             label->id      ? label->id
                                             : *label->file ? "/"
                                                            : ""));
    size_t index = roster->count;
    if (!map_get(known, key, &index)) {
        map_set(known, key, roster->count++);
        roster->students[index] =
            (struct student){label->student, path, label->id, .return_name = label->return_name};
    }
    if (!label->is_typed_in && label->attachment > roster->students[index].newest_attachment) {
        roster->students[index].newest_attachment = label->attachment;
        roster->students[index].return_name = label_for_canvas(arena, label);
    }
    roster->students[index].is_late |= label->is_late;
    roster->students[index].has_typed_in |= label->is_typed_in;
    return index;
}

static void mark_superseded(struct arena *arena, struct claim *claims, size_t count)
{
    SCOPED_MAP(newest);
    for (size_t i = 0, rival = 0; i < count; i++) {
        if (!claims[i].attachment || !entry_is_archive(claims[i].path))
            continue;
        struct bytes key = bytes_of(arena_printf(arena, "%zu/%s", claims[i].student,
                                                 label_without_suffix(arena, claims[i].path)));
        if (map_get(&newest, key, &rival))
            claims[claims[rival].attachment > claims[i].attachment ? i : rival].is_superseded =
                true;
        if (!claims[i].is_superseded)
            map_set(&newest, key, i);
    }
}

static void part_namesakes(struct arena *arena, struct roster *roster)
{
    SCOPED_MAP(uses);
    SCOPED_MAP(taken);
    struct student *end = roster->students + roster->count;
    for (struct student *student = roster->students; student < end; student++) {
        struct bytes name = bytes_of(student->name);
        map_set(&uses, name, map_get(&uses, name, NULL) ? 2 : 1);
    }
    for (struct student *student = roster->students; student < end; student++) {
        size_t count = 0;
        map_get(&uses, bytes_of(student->name), &count);
        if (count > 1 && student->id)
            student->name = arena_printf(arena, "%s (%s)", student->name, student->id);
        else if (count > 1)
            student->name = path_name(student->path);
        while (map_get(&taken, bytes_of(student->name), NULL))
            student->name = arena_printf(arena, "%s (%zu)", student->name, taken.count);
        map_set(&taken, bytes_of(student->name), 0);
    }
}

struct roster roster_make(struct arena *arena, const struct entries *entries, bool of_projects)
{
    struct roster roster = {.students =
                                arena_allocate(arena, entries->count, sizeof *roster.students),
                            .claims = arena_allocate(arena, entries->count, sizeof *roster.claims)};
    const char *wrapper = find_wrapper(arena, entries, of_projects);
    SCOPED(layout_free) struct layout layout = find_layout(arena, entries, wrapper);
    SCOPED_MAP(known);
    for (size_t i = 0; i < entries->count; i++) {
        const struct entry *entry = &entries->items[i];
        struct claim *claim = &roster.claims[i];
        struct sighting seen;
        claim->student = ROSTER_NOBODY;
        if (sight(arena, entry, wrapper, &seen)) {
            struct label label = label_of(arena, &layout, &seen);
            bool is_flat = *label.file && !same_text(label.prefix, seen.top);
            const char *shown =
                arena_printf(arena, is_flat ? "%s_*" : "%s", is_flat ? label.prefix : seen.top);
            claim->student = enrol(arena, &roster, &known, &label, shown);
            claim->path = *seen.below ? path_join(arena, label.file, seen.below) : label.file;
            claim->is_at_top = !*seen.below;
            claim->is_typed_page = label.is_typed_in && text_ends_with(claim->path, ".html");
            claim->attachment = label.attachment;
        } else if (entry->kind != ENTRY_FOLDER &&
                   (entry_path_escapes(entry->path, 0) || entry_path_has_dots(entry->path))) {
            /* The owner of such a path cannot be told, so it gets a row of its own. */
            struct label label = {.student = entry->path, .file = ""};
            claim->student = enrol(arena, &roster, &known, &label, entry->path);
            claim->path = entry->path;
        } else if (entry->kind != ENTRY_FOLDER && !entry_is_in_litter(entry) &&
                   entry_is_paperwork(path_name(entry->path))) {
            words_add(arena, &roster.paperwork, entry->path);
        }
    }
    mark_superseded(arena, roster.claims, entries->count);
    part_namesakes(arena, &roster);
    return roster;
}

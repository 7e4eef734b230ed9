#include "judge/class/walk.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>

#include "harness/archive/spelling.h"
#include "harness/base/path.h"
#include "harness/base/text.h"

struct walk {
    struct arena *arena;
    const char *root;
    struct entries *entries;
};

static struct entry look_at(const struct walk *walk, const char *path)
{
    struct spelling spelling = spelling_of(walk->arena, path);
    struct entry entry = {.path = spelling.path,
                          .may_be_garbled = spelling.may_be_garbled,
                          .kind = ENTRY_SPECIAL,
                          .place = path_join(walk->arena, walk->root, path)};
    struct stat status;
    if (lstat(entry.place, &status) != 0) {
        entry.problem = strerror(errno);
    } else if (S_ISLNK(status.st_mode)) {
        char target[PATH_MAX] = "";
        if (readlink(entry.place, target, sizeof target - 1) < 0)
            entry.problem = strerror(errno);
        entry.kind = ENTRY_LINK;
        entry.target = spelling_of(walk->arena, target).path;
    } else if (S_ISDIR(status.st_mode)) {
        entry.kind = ENTRY_FOLDER;
    } else if (S_ISREG(status.st_mode)) {
        entry.kind = ENTRY_FILE;
        entry.size_bytes = (uint64_t)status.st_size;
    }
    return entry;
}

static int is_child(const struct dirent *child)
{
    return !same_text(child->d_name, ".") && !same_text(child->d_name, "..");
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return text_compare_naturally((*a)->d_name, (*b)->d_name);
}

/* The depth is bounded by the longest path that the system takes. */
static bool add_children(const struct walk *walk, const char *place, const char *path)
{
    struct dirent **children = NULL;
    int count = scandir(place, &children, is_child, by_name);
    for (int i = 0; i < count; i++) {
        const char *child = path_join(walk->arena, path, children[i]->d_name);
        free(children[i]);
        struct entry entry = look_at(walk, child);
        size_t index = walk->entries->count;
        entries_add(walk->arena, walk->entries, entry);
        if (entry.kind == ENTRY_FOLDER && !entry_name_is_litter(path_name(child), true) &&
            !add_children(walk, entry.place, child))
            walk->entries->items[index].problem = strerror(errno);
    }
    free(children);
    return count >= 0;
}

bool walk_folder(struct arena *arena, const char *folder, struct entries *entries)
{
    return add_children(&(struct walk){arena, folder, entries}, folder, "");
}

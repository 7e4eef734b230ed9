#include "judge/cli/saves.h"

#include <sys/inotify.h>

#include "harness/archive/entry.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"

enum {
    EVENTS = IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE,
    MOST_DEPTH = 16,
    MOST_PATHS = 2000
};

struct saves saves_open(void)
{
    return (struct saves){.fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
}

void saves_close(struct saves *saves)
{
    release_fd(&saves->fd);
    arena_free(&saves->arena);
}

void saves_follow(struct saves *saves, const char *path)
{
    if (path && saves->paths.count < MOST_PATHS && !words_contain(&saves->paths, path))
        words_add(&saves->arena, &saves->paths, arena_text(&saves->arena, bytes_of(path)));
}

void saves_ignore(struct saves *saves, const char *path)
{
    if (path)
        words_add(&saves->arena, &saves->ignored, path);
}

/* Vim tries a folder with a file called 4913. Our own drafts start with the name of their file. */
static bool is_passed_over(const struct saves *saves, const char *path, bool is_folder)
{
    const char *name = path_name(path);
    bool is = name[0] == '.' || entry_name_is_litter(name, is_folder) || same_text(name, "4913");
    for (size_t i = 0; !is && i < saves->ignored.count; i++)
        is = file_is_same(path, saves->ignored.items[i]) ||
             (!is_folder && bytes_start_with(bytes_of(name), path_name(saves->ignored.items[i])) &&
              *path_extension(saves->ignored.items[i]));
    return is;
}

static void stamp_folder(struct saves *saves, struct hasher *hasher, const char *folder, int depth)
{
    SCOPED_ARENA(arena);
    struct words names = {0};
    inotify_add_watch(saves->fd, folder, EVENTS);
    folder_children(&arena, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(&arena, folder, names.items[i]);
        bool is_folder = file_is_folder(path);
        if (is_passed_over(saves, path, is_folder))
            continue;
        if (!is_folder) {
            hasher_add_text(hasher, path);
            hasher_add_file_stamp(hasher, path);
        } else if (depth < MOST_DEPTH) {
            stamp_folder(saves, hasher, path, depth + 1);
        }
    }
}

struct saved_state saves_look(struct saves *saves, size_t count)
{
    SCOPED_ARENA(arena);
    struct hasher hasher = hasher_start();
    struct saved_state state = {0};
    for (char events[4096]; read(saves->fd, events, sizeof events) > 0;)
        continue;
    for (size_t i = 0; i < count; i++) {
        const char *path = saves->paths.items[i], *real = path_resolve(&arena, path);
        state.lacks_file |= !real;
        inotify_add_watch(saves->fd, path_folder(&arena, real ? real : path), EVENTS);
        if (file_is_folder(path))
            stamp_folder(saves, &hasher, path, 0);
        else
            hasher_add_file_stamp(&hasher, path);
    }
    state.stamp = hasher_finish(&hasher);
    return state;
}

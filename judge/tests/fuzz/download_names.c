/* Students choose their files' names. Each line of the input is one, and the names make a class. */
#include <assert.h>

#include "harness/archive/spelling.h"
#include "harness/base/map.h"
#include "harness/base/text.h"
#include "judge/class/restore.h"
#include "judge/class/roster.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void gather(struct arena *arena, const struct entries *entries, const struct roster *roster,
                   size_t student)
{
    struct upload upload = {.arena = arena};
    for (size_t i = 0; i < entries->count; i++) {
        const struct claim *claim = &roster->claims[i];
        struct entry entry = entries->items[i];
        entry.path = claim->path;
        if (claim->student == student && !entry_is_archive(entry.path) &&
            upload_consider(&upload, &entry))
            upload_take(&upload,
                        (struct upload_file){entry.path, bytes_of("#include \"a.h\"\nint f() {}"),
                                             claim->attachment, 0});
    }
    if (!upload.refusal)
        restore_names(&upload);
    if (upload.refusal || !upload.file_count)
        return;
    restore_data(&upload);
    for (const struct upload_file *file = upload.files; file < upload.files + upload.file_count;
         file++)
        assert(file->path[0] && file->path[0] != '/' && !entry_path_has_dots(file->path));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED_ARENA(arena);
    SCOPED_MAP(names);
    struct entries entries = {0};
    for (struct bytes rest = {(const char *)data, size}, line; text_next_line(&rest, &line);) {
        struct spelling spelling = spelling_of(&arena, arena_text(&arena, line));
        assert(text_is_utf8(bytes_of(spelling.path)));
        entries_add(&arena, &entries,
                    (struct entry){.path = spelling.path,
                                   .kind = spelling.is_folder ? ENTRY_FOLDER : ENTRY_FILE});
    }
    struct roster roster = roster_make(&arena, &entries, false);
    for (size_t i = 0; i < roster.count; i++) {
        map_set(&names, bytes_of(roster.students[i].name), i);
        gather(&arena, &entries, &roster, i);
    }
    assert(names.count == roster.count);
    return 0;
}

#include "judge/class/own_code.h"

#include "harness/base/encoding.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/files.h"

#define MOST_SHOWN_BYTES (128 * KIB)
#define CUT_NOTE "\n[The rest is too long for a report; --unpack writes all of it.]\n"

static bool is_own(const struct task *task, const char *name)
{
    const struct suite *suite = task->suite;
    const struct build_spec *spec = &task->specs[ROLE_SOLUTION];
    return (files_is_source(spec, name) || suite_language_of(suite, name) ||
            path_is_header(name)) &&
           !named_files_find(suite->headers, name) && !named_files_find(suite->sources, name) &&
           !files_is_replaced(spec, name);
}

struct named_files own_code_of(struct arena *arena, const struct task *task,
                               const struct submission *submission)
{
    struct named_files own = {0};
    const struct named_files files = submission->files;
    for (const struct named_file *file = files.items; file < files.items + files.count; file++) {
        if (!is_own(task, file->name))
            continue;
        SCOPED_BUFFER(saved);
        SCOPED_BUFFER(text);
        buffer_add_bytes(&saved, file->content);
        encoding_normalise(&saved);
        encoding_decode(&text, buffer_bytes(&saved), encoding_of(buffer_bytes(&saved)));
        named_files_add(arena, &own,
                        (struct named_file){file->name, arena_bytes(arena, buffer_bytes(&text))});
    }
    return own;
}

/* Each file gets an equal share of what the smaller ones leave. */
static size_t share_of_room(struct named_files files)
{
    size_t share = MOST_SHOWN_BYTES / larger(files.count, 1), large = 0, room = MOST_SHOWN_BYTES;
    for (size_t i = 0; i < files.count; i++) {
        large += files.items[i].content.size > share;
        room -= files.items[i].content.size > share ? 0 : files.items[i].content.size;
    }
    size_t total = 0;
    for (size_t i = 0; i < files.count; i++)
        total += files.items[i].content.size;
    return total <= MOST_SHOWN_BYTES ? total : room / larger(large, 1);
}

const struct student_work *own_code_record(struct arena *arena, const struct task *task,
                                           const struct given_code *given,
                                           const struct candidate *student)
{
    SCOPED_ARENA(scratch);
    const struct named_files own = own_code_of(&scratch, task, &student->submission);
    struct student_work work = {.likeness = likeness_of(arena, given, own)};
    if (student->return_name)
        work.return_name = visible_line(arena, student->return_name);
    size_t share = share_of_room(own);
    for (const struct named_file *file = own.items; file < own.items + own.count; file++) {
        SCOPED_BUFFER(shown);
        const struct bytes kept = text_prefix(file->content, share);
        text_add_visible(&shown, kept, TEXT_LINES);
        buffer_add_text(&shown, kept.size < file->content.size ? CUT_NOTE : "");
        named_files_add(arena, &work.sources,
                        (struct named_file){visible_line(arena, file->name),
                                            arena_bytes(arena, buffer_bytes(&shown))});
    }
    return arena_copy(arena, &work, 1, sizeof work);
}

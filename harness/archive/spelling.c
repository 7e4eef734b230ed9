#include "harness/archive/spelling.h"

#include <iconv.h>

#include "harness/base/text.h"

enum { SHOWN_CHARACTERS = 100 };

static bool is_utf8(struct bytes text)
{
    uint32_t code = 0;
    for (size_t size; text.size && (size = text_decode(text, &code));)
        text = bytes_after(text, size);
    return text.size == 0;
}

/* Where the system lacks the code page, Latin-1 at least keeps different names apart. */
static void add_code_page(struct buffer *out, struct bytes name)
{
    iconv_t converter = iconv_open("UTF-8", "CP437");
    if ((intptr_t)converter == -1) {
        for (size_t i = 0; i < name.size; i++)
            text_add_utf8(out, (unsigned char)name.data[i]);
        return;
    }
    size_t room = 3 * name.size, left = room;
    char *from = (char *)name.data, *to = buffer_reserve(out, room);
    iconv(converter, &from, &name.size, &to, &left);
    buffer_commit(out, room - left);
    iconv_close(converter);
}

/* libarchive composes the names that it converts, which saves carrying Unicode's tables. */
static const char *composed(const struct libarchive *library, struct arena *arena, const char *path)
{
    locale_t before = uselocale(library->utf8);
    struct archive_entry *entry = must_have(library->entry_new());
    const char *result =
        library->entry_update_pathname_utf8(entry, path) ? library->entry_pathname(entry) : NULL;
    result = arena_text(arena, bytes_of(result ? result : path));
    library->entry_free(entry);
    uselocale(before);
    return result;
}

const char *spelling_of_path(const struct libarchive *library, struct arena *arena, const char *raw)
{
    SCOPED_BUFFER(path);
    if (*raw == '/' || *raw == '\\')
        buffer_add_char(&path, '/');
    for (size_t names = 0; *raw; raw += *raw != '\0') {
        struct bytes name = {raw, strcspn(raw, "/\\")};
        raw += name.size;
        if (!name.size || bytes_are(name, "."))
            continue;
        if (names++)
            buffer_add_char(&path, '/');
        if (is_utf8(name))
            buffer_add_bytes(&path, name);
        else
            add_code_page(&path, name);
    }
    bool is_ascii = text_length(buffer_bytes(&path)) == path.size;
    return is_ascii ? arena_text(arena, buffer_bytes(&path))
                    : composed(library, arena, buffer_text(&path));
}

const char *spelling_shown(struct arena *arena, const char *path)
{
    SCOPED_BUFFER(shown);
    text_add_clipped(&shown, bytes_of(path), TEXT_ONE_LINE, SHOWN_CHARACTERS);
    return arena_text(arena, buffer_bytes(&shown));
}

#include "judge/tests/packing.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "harness/base/text.h"

static la_ssize_t collect(struct archive *archive, void *out, const void *data, size_t size)
{
    (void)archive;
    buffer_add(out, data, size);
    return (la_ssize_t)size;
}

struct bytes pack(const char *ending, const struct packed *files)
{
    SCOPED_BUFFER(out);
    setlocale(LC_CTYPE, text_ends_with(ending, ".utf8.zip") ? "C.UTF-8" : "C");
    struct archive *archive = archive_write_new();
    cr_assert_eq(archive_write_set_format_filter_by_ext(archive, format("x%s", ending)), 0);
    if (text_ends_with(ending, ".stored.zip"))
        archive_write_zip_set_compression_store(archive);
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open(archive, &out, NULL, collect, NULL);
    for (; files->path; files++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, files->path);
        archive_entry_set_mode(entry, (files->link ? AE_IFLNK : AE_IFREG) | 0644);
        archive_entry_set_symlink(entry, files->link);
        archive_entry_set_size(entry, (la_int64_t)files->content.size);
        cr_assert_geq(archive_write_header(archive, entry), ARCHIVE_WARN);
        if (files->content.size)
            archive_write_data(archive, files->content.data, files->content.size);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    setlocale(LC_CTYPE, "C");
    return arena_bytes(&test_arena, buffer_bytes(&out));
}

#include "harness/archive/zip.h"
#include "harness/base/text.h"

static la_ssize_t collect(struct archive *archive, void *file, const void *data, size_t size)
{
    (void)archive;
    buffer_add(file, data, size);
    return (la_ssize_t)size;
}

static bool check(const struct zip *zip, la_ssize_t status, struct error *error)
{
    return status >= ARCHIVE_WARN || error_machine(error, "cannot make the zip: %s",
                                                   zip->library->error_string(zip->archive));
}

bool zip_open(struct zip *zip, struct error *error)
{
    const struct libarchive *library = zip->library = libarchive_load(error);
    if (!library)
        return false;
    zip->archive = must_have(library->write_new());
    library->write_set_format_zip(zip->archive);
    library->write_set_bytes_in_last_block(zip->archive, 1);
    return check(zip, library->write_open(zip->archive, &zip->file, NULL, collect, NULL), error);
}

bool zip_add(struct zip *zip, const char *name, struct bytes content, bool is_executable,
             struct error *error)
{
    const struct libarchive *library = zip->library;
    locale_t before = uselocale(library->utf8);
    struct archive_entry *entry = must_have(library->entry_new());
    library->entry_set_pathname(entry, name);
    library->entry_set_mode(entry, text_ends_with(name, "/")
                                       ? AE_IFDIR | 0755
                                       : AE_IFREG | (is_executable ? 0755 : 0644));
    library->entry_set_size(entry, (la_int64_t)content.size);
    int status = library->write_header(zip->archive, entry);
    library->entry_free(entry);
    uselocale(before);
    return check(zip, status, error) &&
           check(zip, library->write_data(zip->archive, content.data, content.size), error);
}

bool zip_close(struct zip *zip, struct error *error)
{
    return check(zip, zip->library->write_close(zip->archive), error);
}

void zip_free(struct zip *zip)
{
    if (zip->archive)
        zip->library->write_free(zip->archive);
    buffer_free(&zip->file);
}

#include "judge/suite/benchmark/records.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "harness/archive/libarchive.h"
#include "harness/base/content.h"
#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/text.h"

#define MOST_RECORD_BYTES (32 * MIB)
#define MOST_FILE_BYTES (64 * GIB)
enum { MOST_MISTAKES = 10, BLOCK_BYTES = 64 * 1024 };

bool record_mistake(const struct record *record, const char *format, ...)
{
    SCOPED_BUFFER(cause);
    BUFFER_ADD_FORMATTED(&cause, format);
    return record->error->count < MOST_MISTAKES &&
           error_input(record->error, "%s:%zu: %s", record->path, record->line, cause.data);
}

struct bytes record_text(json_t *object, const char *key)
{
    json_t *field = json_object_get(object, key);
    return (struct bytes){json_string_value(field), json_string_length(field)};
}

const char *record_field_names(struct arena *arena, json_t *object)
{
    enum { MOST_NAMED = 20 };
    struct words names = {0};
    for (void *at = json_object_iter(object); at && names.count < MOST_NAMED;
         at = json_object_iter_next(object, at))
        words_add(arena, &names, arena_printf(arena, "%.40s", json_object_iter_key(at)));
    return names.count ? words_join(arena, &names, ", ") : "none";
}

static bool is_surrogate(struct bytes text, const char *third_digits)
{
    return text.size >= 6 && bytes_start_with(text, "\\u") && tolower(text.data[2] & 0xff) == 'd' &&
           text.data[3] && strchr(third_digits, tolower(text.data[3] & 0xff));
}

/* How much of the text is one token that Python writes and JSON lacks; or 0. */
static size_t foreign_number_size(struct bytes text)
{
    enum { MOST_DIGITS = 19 };
    static const char *const words[] = {"NaN", "Infinity", "-Infinity"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (bytes_start_with(text, words[i]))
            return strlen(words[i]);
    size_t size = text.data[0] == '-';
    while (size < text.size && isdigit(text.data[size] & 0xff))
        size++;
    return size >= MOST_DIGITS ? size : 0;
}

/* Python's json writes numbers and half characters that Jansson refuses. */
static void add_strict(struct buffer *out, struct bytes text)
{
    for (bool is_quoted = false; text.size;) {
        bool starts_token = !is_quoted && out->size && strchr(":,[ \n", out->data[out->size - 1]);
        size_t size = starts_token ? foreign_number_size(text) : 0;
        if (size) {
            buffer_add_text(out, "null");
        } else if (is_surrogate(text, "89ab") && is_surrogate(bytes_after(text, 6), "cdef")) {
            buffer_add(out, text.data, size = 12);
        } else if (is_surrogate(text, "89abcdef")) {
            buffer_add_text(out, "\\ufffd");
            size = 6;
        } else {
            is_quoted ^= text.data[0] == '"';
            buffer_add(out, text.data, size = smaller(text.data[0] == '\\' ? 2 : 1, text.size));
        }
        text = bytes_after(text, size);
    }
}

json_t *record_parse(struct bytes text, json_error_t *failure)
{
    json_t *object = json_loadb(text.data, text.size, JSON_ALLOW_NUL, failure);
    if (object)
        return object;
    SCOPED_BUFFER(strict);
    add_strict(&strict, text);
    return json_loadb(buffer_text(&strict), strict.size, JSON_ALLOW_NUL, failure);
}

static bool gunzip(int fd, const char *path, struct spool *plain, struct error *error)
{
    const struct libarchive *library = libarchive_load(error);
    if (!library)
        return false;
    struct archive *archive = must_have(library->read_new());
    struct archive_entry *entry = NULL;
    char block[BLOCK_BYTES];
    library->read_support_format_raw(archive);
    library->read_append_filter(archive, ARCHIVE_FILTER_GZIP);
    bool is_open = library->read_open_fd(archive, fd, BLOCK_BYTES) == ARCHIVE_OK &&
                   library->read_next_header(archive, &entry) == ARCHIVE_OK,
         is_kept = true;
    ssize_t size = -1;
    while (is_open && is_kept && plain->size <= MOST_FILE_BYTES && !interrupt_is_pending() &&
           (size = library->read_data(archive, block, sizeof block)) > 0)
        is_kept = spool_add(plain, (struct bytes){block, (size_t)size}, folder_for_spills());
    if (!is_kept)
        error_machine_errno(error, "cannot unpack %s into %s", path, folder_for_spills());
    library->read_free(archive);
    return is_kept && (size == 0 || error_input(error, "%s is %s", path,
                                                size < 0 ? "damaged, or cut short"
                                                         : "larger than the limit of 64 GiB"));
}

static bool open_plain(const char *path, struct spool *plain, struct error *error)
{
    struct stat status;
    char magic[3] = "";
    SCOPED(release_fd) int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0 || fstat(fd, &status) != 0)
        return error_input_errno(error, "cannot read %s", path);
    if (!S_ISREG(status.st_mode))
        return error_input(error, "%s is not a plain file", path);
    if (pread(fd, magic, 2, 0) == 2 && same_text(magic, "\x1f\x8b"))
        return gunzip(fd, path, plain, error);
    return spool_open(plain, path, true, folder_for_spills()) ||
           error_input_errno(error, "cannot read %s", path);
}

struct scanner {
    struct cursor cursor;
    size_t line;
    bool is_in_array;
};

static void free_scanner(struct scanner *scanner)
{
    cursor_free(&scanner->cursor);
}

/* False at the end. */
static bool skip_to_record(struct scanner *scanner, bool is_first)
{
    for (int byte; (byte = cursor_peek(&scanner->cursor)) != CURSOR_END; scanner->cursor.at++) {
        if (is_first && byte == '[' && !scanner->is_in_array)
            scanner->is_in_array = true;
        else if (scanner->is_in_array && byte == ']')
            scanner->is_in_array = false;
        else if (!text_is_space(byte) && byte != ',')
            return true;
        scanner->line += byte == '\n';
    }
    return false;
}

/* A broken record ends with its line, so that it does not swallow the records after it. */
static void take_record(struct scanner *scanner, struct buffer *text)
{
    struct cursor *cursor = &scanner->cursor;
    bool is_quoted = false, is_escaped = false;
    size_t depth = 0;
    for (int byte; text->size <= MOST_RECORD_BYTES && (byte = cursor_peek(cursor)) != CURSOR_END;) {
        cursor->at++;
        scanner->line += byte == '\n';
        if (byte == '\n' &&
            (is_quoted || !depth || (!scanner->is_in_array && cursor_peek(cursor) == '{')))
            return;
        buffer_add_char(text, (char)byte);
        is_quoted ^= byte == '"' && !is_escaped;
        is_escaped = byte == '\\' && !is_escaped;
        depth += !is_quoted && byte == '{';
        if (!is_quoted && byte == '}' && depth && !--depth && text->data[0] == '{')
            return;
    }
}

bool records_read(const char *path, record_taker *take, void *context, struct error *error)
{
    SCOPED(spool_free) struct spool plain = {0};
    if (!open_plain(path, &plain, error))
        return false;
    SCOPED(free_scanner) struct scanner scanner = {{.content = spool_content(&plain)}, .line = 1};
    SCOPED_BUFFER(text);
    struct record record = {path, .error = error};
    while (error->count < MOST_MISTAKES && !interrupt_is_pending() &&
           skip_to_record(&scanner, !record.line)) {
        json_error_t failure = {0};
        record.line = scanner.line;
        buffer_truncate(&text, 0);
        take_record(&scanner, &text);
        if (text.size > MOST_RECORD_BYTES)
            return record_mistake(&record, "this record is larger than the limit of 32 MiB");
        record.text = buffer_bytes(&text);
        record.object = record_parse(record.text, &failure);
        record.line += record.object || failure.line < 1 ? 0 : (size_t)failure.line - 1;
        if (json_is_object(record.object))
            take(context, &record);
        else
            record_mistake(&record, "this is not a JSON object%s%s", record.object ? "" : ": ",
                           failure.text);
        json_decref(record.object);
    }
    errno = scanner.cursor.failure;
    if (errno)
        return error_machine_errno(error, "cannot read %s", path);
    record.line = scanner.line;
    if (scanner.is_in_array && !error->count)
        record_mistake(&record, "the file ends inside its array; was it cut short?");
    return !error->count && !interrupt_is_pending();
}

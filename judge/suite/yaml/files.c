/* Files that come with a suite: the teacher's code, and a case's input files. */
#include <errno.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/suite/yaml/suite.h"

#define MOST_FILE_BYTES (32 * MIB)
enum { MOST_FILES = 100, LONGEST_NAME = 200 };

bool yaml_read_path(struct suite_reader *reader, const struct node *node, const char *what,
                    const char **path)
{
    struct bytes text;
    SCOPED_BUFFER(name);
    if (!yaml_read_text(reader->file, node, what, &text))
        return false;
    buffer_add_replacing(&name, text_trim(text), "\\", "/");
    *path = path_beside(&reader->suite->arena, reader->suite->path, buffer_text(&name));
    return name.size || yaml_wrong_kind(reader->file, node, what, "a path");
}

/* Cases that name the same file share one copy of it. */
static bool read_named(struct suite_reader *reader, const struct node *node,
                       struct named_file *file)
{
    struct suite *suite = reader->suite;
    const char *path = NULL;
    SCOPED_BUFFER(content);
    if (!yaml_read_path(reader, node, "a file's path", &path))
        return false;
    size_t index = 0;
    if (!map_get(&reader->files_by_path, bytes_of(path), &index)) {
        if (!file_read(path, MOST_FILE_BYTES, &content))
            return yaml_mistake(reader->file, node->place, "cannot read %s: %s", path,
                                errno == EFBIG ? "it is larger than the limit of 32 MiB"
                                               : strerror(errno));
        index = reader->files_by_path.count;
        words_add(&suite->arena, &suite->named_paths, path);
        map_set(&reader->files_by_path, bytes_of(path), index);
        reader->contents = must_grow(reader->contents, index, sizeof *reader->contents);
        reader->contents[index] = arena_bytes(&suite->arena, buffer_bytes(&content));
    }
    *file = (struct named_file){path_name(path), reader->contents[index]};
    return true;
}

static bool read_written(struct suite_reader *reader, const struct node *key,
                         struct named_file *file)
{
    struct bytes name, content;
    if (!yaml_read_text(reader->file, key, "a file's name", &name) ||
        !yaml_read_text(reader->file, key + 1, "a file's content", &content))
        return false;
    if (!name.size || name.size > LONGEST_NAME || strlen(key->text) != name.size ||
        strchr(key->text, '/') || bytes_are(name, ".") || bytes_are(name, ".."))
        return yaml_wrong_kind(reader->file, key, "a file's name", "a plain name with no folder");
    *file = (struct named_file){arena_text(&reader->suite->arena, name),
                                arena_bytes(&reader->suite->arena, content)};
    return true;
}

bool yaml_read_files(struct suite_reader *reader, const struct node *node,
                     struct named_files *files)
{
    if (!node)
        return true;
    bool is_written = node->shape == NODE_MAPPING;
    size_t count = node->shape == NODE_SCALAR ? 1 : node->count / (is_written ? 2 : 1);
    if (count > MOST_FILES)
        return yaml_mistake(reader->file, node->place, "this is more than the limit of 100 files");
    struct named_file *items = arena_allocate(&reader->suite->arena, count, sizeof *items);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const struct node *item =
            node->shape == NODE_SCALAR ? node : &node->items[is_written ? 2 * i : i];
        if (!(is_written ? read_written : read_named)(reader, item, &items[i]))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (same_text(items[earlier].name, items[i].name))
                return yaml_mistake(reader->file, item->place,
                                    "two of these files are called \"%s\"", items[i].name);
        total += items[i].content.size;
        if (total > MOST_FILE_BYTES)
            return yaml_mistake(reader->file, item->place,
                                "together these files are larger than the limit of 32 MiB");
    }
    *files = (struct named_files){items, count};
    return true;
}

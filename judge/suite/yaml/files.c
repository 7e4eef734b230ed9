/* Files that come with a suite: the teacher's code, and a case's input files. */
#include <errno.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/files.h"
#include "judge/suite/yaml/suite.h"

#define MOST_FILE_BYTES (32 * MIB)
enum { MOST_LISTED = 100, MOST_FILES = 500, LONGEST_NAME = 200 };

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

bool yaml_read_file_name(struct yaml_file *file, const struct node *node, bool may_be_folder,
                         struct arena *arena, const char **name)
{
    struct bytes text;
    if (!yaml_read_text(file, node, "a file's name", &text))
        return false;
    *name = arena_text(arena, text);
    bool is_sound = text.size && text.size <= LONGEST_NAME && strlen(*name) == text.size &&
                    (may_be_folder || !text_ends_with(*name, "/"));
    for (struct bytes rest = text; is_sound && rest.size;) {
        struct bytes part = {rest.data, strcspn(rest.data, "/")};
        is_sound = part.size && !bytes_are(part, ".") && !bytes_are(part, "..");
        rest = bytes_after(rest, smaller(part.size + 1, rest.size));
    }
    return is_sound || yaml_wrong_kind(file, node, "a file's name",
                                       "a plain name, or one below folders such as data/a.txt");
}

struct listing {
    struct suite_reader *reader;
    struct named_files files;
    uint64_t bytes;
};

static bool add_file(struct listing *listing, struct place place, struct named_file file)
{
    struct yaml_file *yaml = listing->reader->file;
    for (size_t i = 0; i < listing->files.count; i++)
        if (same_text(listing->files.items[i].name, file.name))
            return yaml_mistake(yaml, place, "two of these files are called \"%s\"", file.name);
    if (!text_ends_with(file.name, "/") && files_cover(listing->files, file.name))
        return yaml_mistake(yaml, place, "\"%s\" needs one name to be both a file and a folder",
                            file.name);
    if (listing->files.count == MOST_FILES)
        return yaml_mistake(yaml, place,
                            "with those in folders, this is more than the limit of %d files",
                            MOST_FILES);
    listing->bytes += file.content.size;
    named_files_add(&listing->reader->suite->arena, &listing->files, file);
    return listing->bytes <= MOST_FILE_BYTES ||
           yaml_mistake(yaml, place, "together these files are larger than the limit of 32 MiB");
}

/* Cases that name the same file share one copy of it. */
static bool add_from_disk(struct listing *listing, struct place place, const char *path,
                          const char *name)
{
    struct suite_reader *reader = listing->reader;
    struct suite *suite = reader->suite;
    SCOPED_BUFFER(content);
    size_t index = 0;
    if (!map_get(&reader->files_by_path, bytes_of(path), &index)) {
        if (!file_read(path, MOST_FILE_BYTES, &content))
            return yaml_mistake(reader->file, place, "cannot read %s: %s", path,
                                errno == EFBIG ? "it is larger than the limit of 32 MiB"
                                               : strerror(errno));
        index = reader->files_by_path.count;
        words_add(&suite->arena, &suite->named_paths, path);
        map_set(&reader->files_by_path, bytes_of(path), index);
        reader->contents = must_grow(reader->contents, index, sizeof *reader->contents);
        reader->contents[index] = arena_bytes(&suite->arena, buffer_bytes(&content));
    }
    return add_file(listing, place, (struct named_file){name, reader->contents[index]});
}

/* As with cp, a folder keeps its name, and "folder/." stands for what is in it. */
static bool add_folder(struct listing *listing, const struct node *node, const char *path)
{
    struct arena *arena = &listing->reader->suite->arena;
    struct yaml_file *file = listing->reader->file;
    struct bytes typed = text_trim(node_text(node));
    struct words names = {0};
    while (typed.size && typed.data[typed.size - 1] == '/')
        typed.size--;
    const char *own_name = path_name(arena_text(arena, typed));
    own_name = same_text(own_name, "..") ? "" : own_name;
    if (!folder_list(arena, path, &names))
        return yaml_mistake(file, node->place, "cannot read the folder %s: %s", path,
                            strerror(errno));
    for (size_t i = 0; i < names.count; i++) {
        const char *name = path_join(arena, own_name, names.items[i]);
        if (strlen(name) > LONGEST_NAME)
            return yaml_mistake(file, node->place,
                                "the name %s is longer than the limit of %d bytes", name,
                                LONGEST_NAME);
        if (!add_from_disk(listing, node->place, path_join(arena, path, names.items[i]), name))
            return false;
    }
    return names.count || yaml_mistake(file, node->place, "the folder %s has no files", path);
}

static bool read_named(struct listing *listing, const struct node *node)
{
    const char *path = NULL;
    return yaml_read_path(listing->reader, node, "a file's path", &path) &&
           (file_is_folder(path) ? add_folder(listing, node, path)
                                 : add_from_disk(listing, node->place, path, path_name(path)));
}

static bool read_written(struct listing *listing, const struct node *key)
{
    struct yaml_file *file = listing->reader->file;
    struct arena *arena = &listing->reader->suite->arena;
    const char *name = NULL;
    struct bytes content;
    if (!yaml_read_file_name(file, key, true, arena, &name) ||
        !yaml_read_text(file, key + 1, "a file's content", &content))
        return false;
    if (content.size && text_ends_with(name, "/"))
        return yaml_mistake(file, key[1].place, "\"%s\" is a folder, so it has no content", name);
    return add_file(listing, key->place, (struct named_file){name, arena_bytes(arena, content)});
}

bool yaml_read_files(struct suite_reader *reader, const struct node *node,
                     struct named_files *files)
{
    if (!node)
        return true;
    bool is_written = node->shape == NODE_MAPPING;
    size_t count = node->shape == NODE_SCALAR ? 1 : node->count / (is_written ? 2 : 1);
    if (count > MOST_LISTED)
        return yaml_mistake(reader->file, node->place, "this is more than the limit of 100 files");
    struct listing listing = {.reader = reader};
    for (size_t i = 0; i < count; i++) {
        const struct node *item =
            node->shape == NODE_SCALAR ? node : &node->items[is_written ? 2 * i : i];
        if (!(is_written ? read_written : read_named)(&listing, item))
            return false;
    }
    *files = listing.files;
    return true;
}

#include "harness/compile/entry.h"

#include <strings.h>

#include "harness/base/path.h"
#include "harness/base/text.h"

bool entry_is_called_main(const char *path)
{
    return strncasecmp(path_name(path), "main.", strlen("main.")) == 0;
}

const char *entry_called_main(struct named_files files, const struct language *language)
{
    static const char *const starts[] = {"__main__.", "main."};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        for (const struct named_file *file = files.items; file < files.items + files.count; file++)
            if (language_takes(language, file->name) &&
                strncasecmp(path_name(file->name), starts[i], strlen(starts[i])) == 0)
                return file->name;
    return NULL;
}

bool kit_has_main(struct bytes source)
{
    for (struct bytes line; text_next_line(&source, &line);)
        if (text_has_name(line, "main") && !bytes_start_with(text_trim(line), "//") &&
            (bytes_contain(line, "main(") || bytes_contain(line, "main (")))
            return true;
    return false;
}

static size_t merit_of(const struct interface *interface, const struct source *source)
{
    enum { LONGEST_NAME = 1000 };
    size_t named = !interface->count &&
                   (kit_has_main(source->text) || bytes_contain(source->text, "__main__"));
    for (size_t i = 0; i < interface->count; i++)
        named += bytes_contain(source->text, interface->functions[i]->call_name);
    const char *name = path_name(source->name);
    bool is_usual = strncasecmp(name, "main.", strlen("main.")) == 0 ||
                    strncasecmp(name, "solution.", strlen("solution.")) == 0;
    return (2 * named + is_usual + 1) * LONGEST_NAME -
           smaller(strlen(source->name), LONGEST_NAME - 1);
}

const struct source *entry_choose(const struct compilation *compilation, const char *named,
                                  struct buffer *notes)
{
    const struct source *entry = NULL;
    size_t most = 0;
    for (const struct source *source = compilation->sources;
         source < compilation->sources + compilation->source_count; source++) {
        size_t merit = named && same_text(source->name, named)
                           ? SIZE_MAX
                           : merit_of(&compilation->spec->interface, source);
        entry = merit > most ? source : entry;
        most = larger(most, merit);
    }
    if (compilation->source_count > 1 && most != SIZE_MAX &&
        !compilation->kit->language->takes_cflags)
        buffer_printf(notes, "%s was taken as the entry file.\n", entry->name);
    return entry;
}

#include "judge/suite/benchmark/imports.h"

#include "harness/base/path.h"
#include "harness/base/text.h"

void imports_add(struct buffer *imports, struct bytes code)
{
    enum { LONGEST_LINE = 200 };
    SCOPED_BUFFER(entry);
    for (struct bytes line; text_next_line(&code, &line);) {
        if (line.size > LONGEST_LINE ||
            !(bytes_contain(line, "import ") || bytes_contain(line, "require(") ||
              bytes_contain(line, "#include")))
            continue;
        buffer_truncate(&entry, 0);
        buffer_add_char(&entry, '\n');
        buffer_add_replacing(&entry, text_trim(line), "\"", "'");
        buffer_add_char(&entry, ' ');
        if (!bytes_contain(buffer_bytes(imports), entry.data))
            buffer_add_bytes(imports, buffer_bytes(&entry));
    }
}

static const struct {
    const char *before, *after; /* the name, in a message */
    const char *spellings[7];   /* in the code, with @ for the name */
} wordings[] = {
    {"No module named '",
     "'",
     {"\nimport @ ", "\nimport @.", "\nimport @,", ", @ ", ", @,", "\nfrom @ ", "\nfrom @."}},
    {"Cannot find module '", "'", {"require('@')"}},
    {"error: package ", " does not exist", {"\nimport @.*"}},
    {"fatal error: ", ": No such file", {"<@>"}},
    {"fatal error: '", "' file not found", {"<@>"}},
};

bool imports_explain_lack(struct bytes imports, struct bytes message, struct buffer *why)
{
    SCOPED_ARENA(arena);
    const char *text = arena_text(&arena, message);
    for (size_t i = 0; i < COUNT_OF(wordings); i++) {
        const char *start = strstr(text, wordings[i].before);
        start = start ? start + strlen(wordings[i].before) : NULL;
        const char *end = start ? strstr(start, wordings[i].after) : NULL;
        for (size_t j = 0; end && j < COUNT_OF(wordings[i].spellings) && wordings[i].spellings[j];
             j++) {
            const char *name = arena_text(&arena, (struct bytes){start, (size_t)(end - start)});
            SCOPED_BUFFER(spelling);
            buffer_add_replacing(&spelling, bytes_of(wordings[i].spellings[j]), "@", name);
            if (!bytes_contain(imports, spelling.data))
                continue;
            buffer_printf(why, "the benchmark needs %s, which is not installed", name);
            return true;
        }
    }
    return false;
}

void imports_add_flags(struct arena *arena, struct words *flags, struct bytes imports)
{
    if (bytes_contain(imports, "<openssl/") && access("/usr/include/openssl/md5.h", R_OK) == 0)
        words_add_split(arena, flags, "-Wl,--as-needed -lcrypto");
}

void imports_add_jars(struct arena *arena, struct words *paths, struct bytes imports)
{
    const char *jar = bytes_contain(imports, "\nimport org.javatuples.")
                          ? path_resolve(arena, "/usr/share/java/javatuples.jar")
                          : NULL;
    if (jar)
        words_add(arena, paths, jar);
}

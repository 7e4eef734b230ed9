#include "harness/language/c/shared_unit.h"

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/c/messages.h"

#define UNIT_FILE GENERATED_PREFIX "unit"

/* As in #include NAME, where only the preprocessor knows which file that is. */
static bool includes_by_macro(struct bytes text)
{
    for (struct bytes line; text_next_line(&text, &line);) {
        line = text_trim(line);
        if (bytes_start_with(line, "#") &&
            bytes_start_with(text_trim(bytes_after(line, 1)), "include") &&
            !bytes_contain(line, "\"") && !bytes_contain(line, "<"))
            return true;
    }
    return false;
}

static bool may_include(struct arena *arena, struct bytes text, const char *name)
{
    return bytes_contain(text, arena_printf(arena, "%s\"", path_name(name))) ||
           bytes_contain(text, arena_printf(arena, "%s>", path_name(name)));
}

/* Students' copies of a header often differ in their comments alone. Where a line's number could
 * reach the code, they count. */
static void add_file(struct hasher *hasher, const struct named_file *file)
{
    SCOPED_BUFFER(code);
    struct bytes rest = file->content, line;
    bool is_exact = text_has_name(rest, "__LINE__") || text_has_name(rest, "return") ||
                    text_has_name(rest, "inline") || text_has_name(rest, "static") ||
                    !path_is_header(file->name) || bytes_contain(rest, "\\\n");
    hasher_add_text(hasher, file->name);
    if (is_exact) {
        hasher_add(hasher, rest);
        return;
    }
    for (size_t size; rest.size; rest = bytes_after(rest, size)) {
        if ((size = c_comment_size(rest)))
            buffer_add_char(&code, ' ');
        else
            buffer_add(&code, rest.data, size = larger(c_literal_size(rest), 1));
    }
    for (rest = buffer_bytes(&code); text_next_line(&rest, &line);)
        if (text_trim(line).size)
            hasher_add(hasher, text_trim(line));
}

/* Covers every staged file that the text could reach. */
static struct digest key_of(const struct c_project *project, const struct words *flags,
                            struct bytes text)
{
    SCOPED_ARENA(arena);
    const struct named_files files = project->compilation->files;
    bool *is_reached = arena_allocate(&arena, files.count, sizeof *is_reached);
    struct bytes *texts = arena_allocate(&arena, files.count + 1, sizeof *texts);
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, project->compilation->kit->identity.hex);
    hasher_add_words(&hasher, flags);
    hasher_add(&hasher, text);
    texts[0] = text;
    for (size_t at = 0, count = 1; at < count; at++) {
        bool reaches_any = includes_by_macro(texts[at]);
        for (size_t i = 0; i < files.count; i++) {
            if (is_reached[i] ||
                !(reaches_any || may_include(&arena, texts[at], files.items[i].name)))
                continue;
            is_reached[i] = true;
            texts[count++] = files.items[i].content;
            add_file(&hasher, &files.items[i]);
        }
    }
    return hasher_finish(&hasher);
}

static void run(struct c_project *project, const struct words *flags, struct bytes text,
                struct product *product)
{
    struct arena *arena = project->compilation->arena;
    struct words command = words_copy(arena, flags);
    words_add_all(arena, &command, &project->flags);
    words_add_split(arena, &command, "-c " TOOL_OUTPUT_FLAGS " " STAGE_FROM_WORK UNIT_FILE);
    if (c_project_stage(project, UNIT_FILE, text))
        c_project_run(project, &command, product);
}

void c_shared_unit_compile(struct c_project *project, const struct words *flags, struct bytes text,
                           struct c_unit *unit)
{
    struct compilation *compilation = project->compilation;
    struct arena *arena = compilation->arena;
    const struct digest key = key_of(project, flags, text);
    SCOPED_PRODUCT(product);
    struct memo *memo = &compilation->kit->builder->memo;
    if (memo_claim(memo, &key, &product)) {
        run(project, flags, text, &product);
        memo_fulfil(memo, &key, &product);
    } else {
        buffer_add_bytes(compilation->dependencies, buffer_bytes(&product.dependencies));
    }
    bool is_built =
        product.is_built &&
        c_object_read(arena, arena_bytes(arena, buffer_bytes(&product.content)), &unit->object);
    unit->state = is_built ? C_UNIT_BUILT : C_UNIT_BROKEN;
    unit->lacks_header = c_messages_missing_file(arena, buffer_bytes(&product.messages))[0];
    unit->messages =
        is_built ? "" : c_messages_of_unit(arena, buffer_bytes(&product.messages), unit, false);
    if (is_built || strstr(unit->messages, "error"))
        return;
    /* The error is placed in our own text, which comes last. */
    const char *said = buffer_text(&product.messages), *error = strstr(said, "error: ");
    unit->messages = error && strstr(error, "end of input")
                         ? arena_printf(arena, "%.*s; does a header lack a }?\n",
                                        (int)strcspn(error, "\n"), error)
                         : arena_text(arena, bytes_of(said));
}

#include "harness/language/c/link.h"

#include "harness/base/text.h"

#define OBJECT_FILE GENERATED_PREFIX "unit.o"

/* memcpy has two versions, so calls of it go to the spawner's __wrap_memcpy. */
#define LINKER_FLAGS                                                                            \
    "-shared --eh-frame-hdr --hash-style=gnu -z defs -Bsymbolic -z noseparate-code -z norelro " \
    "--wrap=memcpy -o " TOOL_PRODUCT " " STAGE_FROM_WORK OBJECT_FILE

static const char common_names[] =
    "__wrap_memcpy memchr memcmp memmove memset strcat strchr strcmp strcpy strdup strlen strncmp "
    "strncpy strstr stpcpy abort calloc exit free malloc qsort realloc strtol __assert_fail "
    "__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc tolower toupper "
    "fflush fgets fprintf fputc fputs fread fwrite getc getchar printf putc putchar puts snprintf "
    "sprintf __isoc99_scanf __isoc99_sscanf stderr stdin stdout "
    "__stack_chk_fail __memcpy_chk __memset_chk __printf_chk __sprintf_chk __strcpy_chk";

static enum tool_result link_by(const struct c_compiler *compiler, struct sandbox *tools,
                                const struct words *command, struct product *product,
                                struct error *error)
{
    SCOPED_PRODUCT(library);
    enum tool_result result = tool_run(tools, command, &compiler->kit->limits, &library, error);
    product->is_built = result == TOOL_FINISHED && library.is_built && !library.messages.size;
    buffer_truncate(&product->content, 0);
    buffer_add_bytes(&product->content, buffer_bytes(&library.content));
    return result;
}

enum tool_result c_link_quickly(const struct c_compiler *compiler, struct sandbox *tools,
                                struct product *product, struct error *error)
{
    SCOPED_ARENA(arena);
    struct words bare = {0}, usual = {0};
    if (!sandbox_stage(tools, OBJECT_FILE, buffer_bytes(&product->content), error))
        return TOOL_FAULT;
    words_add(&arena, &bare, compiler->linker);
    words_add_split(&arena, &bare, LINKER_FLAGS);
    words_add(&arena, &bare, compiler->support_library);
    for (struct bytes rest = bytes_of(common_names), name; text_next_word(&rest, &name);)
        words_add(
            &arena, &bare,
            arena_printf(&arena, "--ignore-unresolved-symbol=%.*s", (int)name.size, name.data));
    enum tool_result result = link_by(compiler, tools, &bare, product, error);
    if (result != TOOL_FINISHED || product->is_built)
        return result;
    words_add_all(&arena, &usual, &compiler->kit->toolchain.command);
    words_add_split(&arena, &usual, "-o " TOOL_PRODUCT " " STAGE_FROM_WORK OBJECT_FILE);
    words_add_all(&arena, &usual, &compiler->link_flags);
    return link_by(compiler, tools, &usual, product, error);
}

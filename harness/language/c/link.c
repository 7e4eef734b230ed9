#include "harness/language/c/link.h"

#include "harness/base/embed.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/c/redirect.h"
#include "harness/language/c/uses.h"

EMBED(driver_library, DRIVER_FILE)

#define DRIVER_LIBRARY GENERATED_PREFIX "driver.so"

/* These make a library quicker to load: two mappings, and libm only if it is used. */
#define LIBRARY_FLAGS \
    "-shared -Wl,-z,defs,-Bsymbolic,-z,noseparate-code,-z,norelro,--build-id=none,--as-needed"
#define BARE_FLAGS \
    "-shared --eh-frame-hdr --hash-style=gnu -Bsymbolic -z noseparate-code -z norelro"

/* Reading libc's symbols is most of a link. These are sure to be there at the start, with one
 * version each; or, for the last two patterns, in libgcc and the linker. */
#define COMMON_NAMES                                                                          \
    "memchr memcmp memcpy memmove memset strcat strchr strcmp strcpy strdup strlen strncmp "  \
    "strncpy strstr stpcpy abort calloc exit free malloc qsort realloc strtol __assert_fail " \
    "__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc tolower toupper read write "       \
    "fflush fgets fprintf fputc fputs fread fwrite getc getchar printf putc putchar puts "    \
    "snprintf "                                                                               \
    "sprintf __isoc99_scanf __isoc99_sscanf stderr stdin stdout "                             \
    "__stack_chk_fail __memcpy_chk __memset_chk __printf_chk __sprintf_chk __strcpy_chk "     \
    "__popcount[dt]i2 _GLOBAL_OFFSET_TABLE_"

/* What works in a library just as in an executable. A program that needs anything else is one. */
#define HARMLESS_NAMES                                                                         \
    COMMON_NAMES                                                                               \
    " _Z* __cxa_* __gxx_* _Unwind_* __dso_handle __dynamic_cast __libc_single_threaded "       \
    "__isoc* __*_chk __*[dt][ic][234] __errno_location __stack_chk_guard __uflow __overflow "  \
    "__getdelim "                                                                              \
    "*printf *scanf *_unlocked str* stp* mem* is* to* f* getline gets ungetc set*buf rewind "  \
    "perror tmpfile "                                                                          \
    "ato* *abs *div bsearch *rand* aligned_alloc atexit time clock* gettimeofday *sleep open " \
    "close "                                                                                   \
    "mmap munmap pthread_[cjm]* *sqrt* cbrt* pow* exp* log* *sin* *cos* *tan* ceil* *round* "  \
    "*rint* "                                                                                  \
    "trunc* hypot* *gamma* ldexp* modf*"

/* libc and libstdc++ use an executable's own in place of theirs. */
#define REPLACEABLE_NAMES                                                                    \
    "malloc free calloc realloc memalign aligned_alloc posix_memalign _Zn[wa]m* _Zd[la]Pv* " \
    "optarg optind opterr optopt environ tzname timezone daylight"

enum form { FORM_BARE_LIBRARY, FORM_LIBRARY, FORM_EXECUTABLE };

static bool needs_only(const struct c_selection *selection, const char *patterns)
{
    for (size_t i = 0; i < selection->needs.count; i++)
        if (c_selection_lacks(selection, selection->needs.items[i]) &&
            !text_matches_any(selection->needs.items[i], patterns))
            return false;
    return !selection->project->archives.count;
}

/* A function that is under test stays out of the driver's way. */
static bool replaces_system_symbol(const struct interface *interface, const struct c_symbol *symbol)
{
    bool replaces =
        symbol->is_defined && !symbol->is_weak && text_matches_any(symbol->name, REPLACEABLE_NAMES);
    for (size_t i = 0; replaces && i < interface->count; i++)
        replaces = !text_matches_any(interface->functions[i]->prototype.name, REPLACEABLE_NAMES);
    return replaces;
}

static enum form form_for(const struct c_selection *selection)
{
    const struct c_compiler *compiler = selection->project->compiler;
    const struct interface *interface = &selection->project->compilation->spec->interface;
    bool is_program = !interface->count && !selection->project->compilation->spec->tests;
    bool can_tell = is_program && !needs_only(selection, HARMLESS_NAMES);
    for (size_t i = 0; i < selection->count; i++) {
        const struct c_object *object = &selection->units[i]->object;
        /* A constructor in C may take the arguments. */
        can_tell |= is_program && (bytes_contain(object->content, "/proc/") ||
                                   (object->has_constructors && compiler->dialect->is_c));
        for (size_t j = 0; j < object->symbol_count; j++)
            can_tell |= replaces_system_symbol(interface, &object->symbols[j]);
    }
    if (can_tell && !compiler->kit->sanitize)
        return FORM_EXECUTABLE;
    return compiler->linker && needs_only(selection, COMMON_NAMES) ? FORM_BARE_LIBRARY
                                                                   : FORM_LIBRARY;
}

/* The main of a given file counts, and otherwise the entry's. */
static const struct c_unit *unit_with_main(const struct c_selection *selection)
{
    const struct c_unit *found = NULL;
    for (size_t i = 0; i < selection->count; i++) {
        const struct c_unit *unit = selection->units[i];
        if (c_object_defines(&unit->object, "main") &&
            (!found || (!unit->text.size && found->text.size && !found->sequel)))
            found = unit;
    }
    return found;
}

/* A student's own tests may have the names of the teacher's. One from a header is meant for both.
 */
static bool is_also_the_tests(const struct c_selection *selection, const char *name)
{
    const struct compilation *compilation = selection->project->compilation;
    bool is_defined[2] = {false, false};
    for (size_t i = 0; compilation->spec->tests && i < selection->count; i++) {
        const struct c_object *object = &selection->units[i]->object;
        for (size_t j = 0; j < object->symbol_count; j++)
            is_defined[selection->units[i]->source->is_given] |=
                object->symbols[j].is_defined && !object->symbols[j].is_weak &&
                same_text(object->symbols[j].name, name);
    }
    bool is_both = is_defined[0] && is_defined[1] && !same_text(name, "main");
    for (size_t i = 0; is_both && i < compilation->files.count; i++) {
        const struct named_file *file = &compilation->files.items[i];
        is_both = i < compilation->given_count || !path_is_header(file->name) ||
                  bytes_start_with(bytes_of(file->name), GENERATED_PREFIX) ||
                  !text_has_name(file->content, name);
    }
    return is_both;
}

static bool stage_objects(const struct c_selection *selection, enum form form,
                          struct words *command)
{
    struct c_project *project = selection->project;
    const struct interface *interface = &project->compilation->spec->interface;
    const struct c_unit *with_main = unit_with_main(selection);
    for (size_t i = 0; i < selection->count; i++) {
        const struct c_object *object = &selection->units[i]->object;
        const char *path =
            arena_printf(project->compilation->arena, STAGE_FROM_WORK GENERATED_PREFIX "%zu.o", i);
        SCOPED_BUFFER(copy);
        buffer_add_bytes(&copy, object->content);
        for (const struct c_symbol *symbol = object->symbols;
             symbol < object->symbols + object->symbol_count; symbol++) {
            bool is_main = symbol->is_defined && same_text(symbol->name, "main");
            if (!selection->units[i]->source->is_given &&
                is_also_the_tests(selection, symbol->name))
                c_object_rename(
                    &copy, object, symbol,
                    arena_printf(project->compilation->arena, "rookjudge_own_%s", symbol->name));
            if (is_main && selection->units[i] != with_main)
                c_object_weaken(copy.data, symbol);
            if (is_main || (form == FORM_EXECUTABLE && replaces_system_symbol(interface, symbol)))
                c_object_export(copy.data, symbol);
        }
        c_redirect_unit(selection, selection->units[i], form == FORM_EXECUTABLE, &copy);
        words_add(project->compilation->arena, command, path);
        if (!c_project_stage(project, path + strlen(STAGE_FROM_WORK), buffer_bytes(&copy)))
            return false;
    }
    words_add_all(project->compilation->arena, command, &project->archives);
    c_redirect_archives(selection, command);
    return form != FORM_EXECUTABLE || c_project_stage(project, DRIVER_LIBRARY, driver_library());
}

static bool link_as(const struct c_selection *selection, enum form form, struct product *product)
{
    struct c_project *project = selection->project;
    const struct c_compiler *compiler = project->compiler;
    struct arena *arena = project->compilation->arena;
    bool has_functions = project->compilation->spec->interface.count;
    struct words command = {0};
    if (form == FORM_BARE_LIBRARY)
        words_add(arena, &command, compiler->linker);
    else
        words_add_all(arena, &command, &compiler->compile_flags);
    words_add_split(arena, &command, "-o " TOOL_PRODUCT);
    if (!stage_objects(selection, form, &command))
        return false;
    if (form == FORM_BARE_LIBRARY) {
        /* memcpy has two versions, so calls of it go to the driver's __wrap_memcpy. */
        words_add_split(arena, &command,
                        c_selection_lacks(selection, "memcpy") ? BARE_FLAGS " --wrap=memcpy"
                                                               : BARE_FLAGS);
        words_add(arena, &command, compiler->support_library);
    } else {
        words_add_split(arena, &command,
                        form == FORM_LIBRARY ? LIBRARY_FLAGS
                                             : "-Wl,--as-needed " STAGE_FROM_WORK DRIVER_LIBRARY);
        if (form == FORM_EXECUTABLE && has_functions)
            words_add(arena, &command, "-Wl,--wrap=main,--export-dynamic");
        if (project->compilation->spec->tests) /* so that what is missing can be defined */
            words_add(arena, &command, "-Wl,--no-demangle");
        words_add_all(arena, &command, &compiler->link_flags);
    }
    return product->is_built = c_project_run(project, &command, product) &&
                               bytes_start_with(buffer_bytes(&product->content), "\177ELF");
}

bool c_link(const struct c_selection *selection, struct product *product, struct artifact *artifact)
{
    struct compilation *compilation = selection->project->compilation;
    /* Code for an executable, such as a given object's, may not go into a library. */
    enum form form = form_for(selection);
    while (!link_as(selection, form, product) && form != FORM_EXECUTABLE &&
           !bytes_contain(buffer_bytes(&product->messages), "undefined reference") &&
           !bytes_contain(buffer_bytes(&product->messages), "multiple definition"))
        form++;
    compilation_take(compilation, product, artifact);
    artifact->launcher = form == FORM_EXECUTABLE ? LAUNCH_EXECUTABLE : LAUNCH_LIBRARY;
    if (product->is_built && form == FORM_EXECUTABLE)
        named_files_add(compilation->arena, &artifact->files,
                        (struct named_file){DRIVER_LIBRARY, driver_library()});
    if (product->is_built) {
        c_redirect_finish(selection, artifact);
        c_uses_check(selection, artifact);
    }
    return product->is_built;
}

#include "harness/language/c/uses.h"

#include <ar.h>
#include <ctype.h>

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/authorship.h"
#include "harness/language/c/preamble.h"

#define LITERAL_OBJECT GENERATED_PREFIX "literal.o"

#define ADDED_BY_COMPILERS "memcpy memmove memset memcmp mcount _mcount"
#define SUPPORT_NAMES "__* _Z* _Unwind_* _GLOBAL_OFFSET_TABLE_ .* rookjudge_*"
#define VARIABLES \
    "stdin stdout stderr environ optarg optind opterr optopt tzname timezone daylight signgam"

#define SECTION_LEAD "RELOCATION RECORDS FOR ["

enum { MOST_SHOWN = 10, MOST_CALLS = 2000 };

struct breaches {
    const struct c_selection *selection;
    const struct c_rules *rules;
    struct arena *arena;
    struct words functions;
    struct words shown; /* each of those with its place */
    bool has_unlisted;  /* one of them is not forbidden, but not allowed either */
};

/* libc's headers give some functions another symbol. */
static const char *function_behind(struct arena *arena, const char *symbol)
{
    static const char *const prefixes[] = {WRITTEN_PREFIX, RENAMED_PREFIX, "__isoc99_", "__isoc23_",
                                           "__xpg_",       "__sysv_",      "__posix_",  "_IO_"};
    static const char *const others[][2] = {
        {"__assert_fail", "assert"}, {"_setjmp", "setjmp"}, {"__sigsetjmp", "sigsetjmp"}};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (bytes_start_with(bytes_of(symbol), prefixes[i]))
            return symbol + strlen(prefixes[i]);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (same_text(symbol, others[i][0]))
            return others[i][1];
    if (text_matches_any(symbol, "__?*_chk"))
        return arena_text(arena, (struct bytes){symbol + 2, strlen(symbol) - strlen("___chk")});
    if (text_matches_any(symbol, "*open64 *stat64 *seek*64 ftello64 creat64 mmap64 *dir64 pread64 "
                                 "pwrite64 *truncate64 tmpfile64 mkstemp64 fcntl64 f?etpos64"))
        return arena_text(arena, (struct bytes){symbol, strlen(symbol) - 2});
    return symbol;
}

/* An archive starts with an index: a count, that many offsets, and that many names. */
static bool archive_defines(struct bytes archive, const char *name)
{
    enum { INDEX = SARMAG + sizeof(struct ar_hdr) };
    uint32_t count;
    if (archive.size < INDEX + sizeof count || !bytes_start_with(archive, ARMAG "/ "))
        return false;
    memcpy(&count, archive.data + INDEX, sizeof count);
    count = be32toh(count);
    for (size_t at = INDEX + (count + (size_t)1) * sizeof count; count && at < archive.size;
         count--) {
        const struct bytes listed = {archive.data + at,
                                     strnlen(archive.data + at, archive.size - at)};
        if (bytes_are(listed, name))
            return true;
        at += listed.size + 1;
    }
    return false;
}

static bool is_defined(const struct c_selection *selection, const char *name, bool by_teacher)
{
    const struct compilation *compilation = selection->project->compilation;
    for (size_t i = 0; i < selection->count; i++)
        if (selection->units[i]->source->is_given == by_teacher &&
            c_object_defines(&selection->units[i]->object, name))
            return true;
    for (size_t i = 0; by_teacher && i < compilation->given_count; i++)
        if (archive_defines(compilation->files.items[i].content, name))
            return true;
    return false;
}

static bool is_in_own_header(const struct breaches *breaches, const char *name)
{
    const struct named_files own = breaches->selection->project->compilation->own;
    for (size_t i = 0; i < own.count; i++)
        if (path_is_header(own.items[i].name) && text_has_name(own.items[i].content, name))
            return true;
    return false;
}

/* The function that the symbol stands for, if that is against the rules; or NULL. */
static const char *function_at_fault(const struct breaches *breaches, const struct c_unit *unit,
                                     const char *symbol)
{
    const struct c_rules *rules = breaches->rules;
    const char *name = function_behind(breaches->arena, symbol);
    /* Without a literal object, only the text can tell the author's calls from the compiler's. */
    bool may_be_added = text_matches_any(symbol, ADDED_BY_COMPILERS),
         is_written = unit->holds_own_code ? !may_be_added || is_in_own_header(breaches, name)
                      : unit->literal.content.size ? !may_be_added
                                                   : text_has_name(unit->text, name);
    if (!is_written || words_contain(&breaches->functions, name) ||
        is_defined(breaches->selection, name, false))
        return NULL;
    if (words_contain(&rules->forbidden, name))
        return name;
    return rules->allows_only && !words_contain(&rules->allowed, name) &&
                   !text_matches_any(name, SUPPORT_NAMES " " VARIABLES) &&
                   !is_defined(breaches->selection, name, true)
               ? name
               : NULL;
}

static bool list_relocations(struct c_project *project, const struct c_object *object,
                             struct product *product)
{
    struct compilation *compilation = project->compilation;
    const char *objdump =
        toolchain_helper(&compilation->kit->toolchain, compilation->arena, "objdump");
    struct words command = {0};
    if (!objdump)
        return error_machine(compilation->error,
                             "\"forbid\" and \"allow\" need objdump: install binutils");
    words_add(compilation->arena, &command, objdump);
    words_add_split(compilation->arena, &command,
                    "--reloc --line-numbers " STAGE_FROM_WORK LITERAL_OBJECT);
    return c_project_stage(project, LITERAL_OBJECT, object->content) &&
           (c_project_run(project, &command, product) ||
            error_machine(compilation->error, "objdump failed: %.300s",
                          buffer_text(&product->messages)));
}

/* Of a line such as "000000000000001d R_X86_64_PLT32 strlen-0x4"; or NULL. */
static const char *relocated_symbol(struct arena *arena, struct bytes line)
{
    struct bytes offset, type, value;
    if (!text_next_word(&line, &offset) || !isxdigit(offset.data[0] & 0xff) ||
        !text_next_word(&line, &type) || !bytes_start_with(type, "R_") ||
        !text_next_word(&line, &value))
        return NULL;
    char *symbol = arena_text(arena, value);
    symbol[strcspn(symbol, "+-")] = '\0';
    return symbol;
}

/* The author's main is never called if there are functions to call, or if the teacher has one. */
static bool is_main_idle(const struct c_selection *selection)
{
    const struct build_spec *spec = selection->project->compilation->spec;
    return spec->interface.count || spec->tests || is_defined(selection, "main", true);
}

/* That main, and the static functions that only it leads to. Each function has a section of its
 * own, which a call of a static one names. */
static struct words idle_functions(const struct c_selection *selection, struct arena *arena,
                                   struct bytes listing)
{
    struct words idle = {0}, callers = {0}, callees = {0};
    const char *section = "";
    if (!is_main_idle(selection))
        return idle;
    words_add(arena, &idle, "main");
    for (struct bytes line; text_next_line(&listing, &line);) {
        const char *symbol = relocated_symbol(arena, line);
        if (bytes_start_with(line, SECTION_LEAD))
            section = arena_text(arena, (struct bytes){line.data + strlen(SECTION_LEAD),
                                                       line.size - strlen(SECTION_LEAD "]:")});
        if (symbol && text_matches_any(symbol, ".text.*") && !same_text(symbol, section) &&
            text_matches_any(section, ".text* .data* .init_array* .fini_array*")) {
            words_add(arena, &callers,
                      section + strlen(".text") + (section[strlen(".text")] != '\0'));
            words_add(arena, &callees, symbol + strlen(".text."));
        }
    }
    for (size_t known = 0; known < idle.count && callees.count <= MOST_CALLS;) {
        known = idle.count;
        for (size_t i = 0; i < callees.count; i++) {
            bool is_idle = !words_contain(&idle, callees.items[i]);
            for (size_t j = 0; is_idle && j < callees.count; j++)
                is_idle = !same_text(callees.items[j], callees.items[i]) ||
                          words_contain(&idle, callers.items[j]);
            if (is_idle)
                words_add(arena, &idle, callees.items[i]);
        }
    }
    return idle;
}

static void add_breach(struct breaches *breaches, const char *function, const char *place)
{
    breaches->has_unlisted |= !words_contain(&breaches->rules->forbidden, function);
    words_add(breaches->arena, &breaches->functions, function);
    words_add(breaches->arena, &breaches->shown,
              arena_printf(breaches->arena, "%s (%s)", function, place));
}

/* A relocation's function and place are on lines before it, if they differ from the last. */
static void read_uses(struct breaches *breaches, const struct c_unit *unit,
                      const struct words *suspects, struct bytes listing)
{
    const struct compilation *compilation = breaches->selection->project->compilation;
    SCOPED_ARENA(arena);
    struct bytes list = authorship_list(&arena, compilation->files, compilation->given_count);
    struct bytes printed = {0};
    const struct words idle = idle_functions(breaches->selection, &arena, listing);
    bool is_idle = false;
    for (struct bytes line; text_next_line(&listing, &line);) {
        const char *symbol = relocated_symbol(&arena, line);
        if (bytes_start_with(line, SECTION_LEAD)) {
            printed = bytes_of("");
            is_idle = false;
        } else if (!symbol && bytes_contain(line, "():")) {
            is_idle =
                line.size > 3 &&
                words_contain(&idle, arena_text(&arena, (struct bytes){line.data, line.size - 3}));
        } else if (!symbol && bytes_contain(line, ":")) {
            printed = line;
        } else if (symbol && !is_idle && words_contain(suspects, symbol)) {
            const char *place = authorship_own_place(&arena, list, printed),
                       *function = function_at_fault(breaches, unit, symbol);
            if (place && function && (place[0] || !unit->holds_own_code))
                add_breach(breaches, arena_text(breaches->arena, bytes_of(function)),
                           place[0] ? place : unit->source->name);
        }
    }
}

static void check_unit(struct breaches *breaches, const struct c_unit *unit)
{
    const struct c_object *object = unit->literal.content.size ? &unit->literal : &unit->object;
    SCOPED_PRODUCT(listing);
    struct words suspects = {0};
    for (size_t i = 0; i < object->symbol_count; i++)
        if (!object->symbols[i].is_defined &&
            function_at_fault(breaches, unit, object->symbols[i].name))
            words_add(breaches->arena, &suspects, object->symbols[i].name);
    if (suspects.count && list_relocations(breaches->selection->project, object, &listing))
        read_uses(breaches, unit, &suspects, buffer_bytes(&listing.content));
}

void c_uses_check(const struct c_selection *selection, struct artifact *artifact)
{
    const struct compilation *compilation = selection->project->compilation;
    const struct c_rules *rules = &compilation->spec->c_rules;
    struct arena *arena = compilation->arena;
    struct breaches breaches = {.selection = selection, .rules = rules, .arena = arena};
    for (size_t i = 0; c_rules_name_functions(rules) && i < selection->count; i++)
        if (!selection->units[i]->source->is_given || selection->units[i]->holds_own_code)
            check_unit(&breaches, selection->units[i]);
    if (!breaches.shown.count)
        return;
    SCOPED_BUFFER(words);
    size_t count = breaches.shown.count;
    breaches.shown.count = smaller(count, MOST_SHOWN);
    buffer_printf(&words, "uses %s", words_join(arena, &breaches.shown, ", "));
    if (count > MOST_SHOWN)
        buffer_printf(&words, " and %zu more", count - MOST_SHOWN);
    if (!breaches.has_unlisted)
        buffer_printf(&words, ", which %s forbidden", count == 1 ? "is" : "are");
    else if (rules->allowed.count)
        buffer_printf(&words, ", but may use only %s", words_join(arena, &rules->allowed, ", "));
    else
        buffer_add_text(&words, ", but may use no outside function");
    named_files_add(
        arena, &artifact->files,
        (struct named_file){C_RULES_BREACH_FILE, arena_bytes(arena, buffer_bytes(&words))});
}

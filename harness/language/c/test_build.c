/* Links a submission with a part of the tests, and with their runner. */
#include "harness/language/c/test_build.h"

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/survey.h"
#include "harness/language/c/link.h"
#include "harness/language/c/messages.h"
#include "harness/language/c/shared_unit.h"
#include "harness/language/c/test_stage.h"
#include "harness/language/c/test_text.h"
#include "harness/language/c/unit.h"

enum { MOST_MISSING = 2000, MOST_LINKS = 8, MOST_REPAIRS = 4 };

#define SYMBOL_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

struct building {
    struct c_project *project;
    const struct test_code *code;
    struct arena *arena;
    struct c_unit *exposed;   /* the submission's unit whose text goes before the tests; or NULL */
    struct c_selection roots; /* the runner and the tests */
    struct words missing;
    struct buffer messages;
    struct artifact *artifact;
};

static void release_building(struct building *building)
{
    c_selection_free(&building->roots);
    buffer_free(&building->messages);
}

static enum attempt blame(struct building *building, const struct c_unit *unit)
{
    if (!bytes_contain(buffer_bytes(&building->messages), unit->messages))
        buffer_add_text(&building->messages, unit->messages);
    building->artifact->lacks_header |= unit->lacks_header;
    return ATTEMPT_BROKEN;
}

static struct c_unit *new_unit(struct arena *arena, const char *name)
{
    const struct source source = {.name = name, .is_given = true};
    const struct c_unit unit = {.source = arena_copy(arena, &source, 1, sizeof source),
                                .path = arena_printf(arena, STAGE_FROM_WORK "%s", name),
                                .outline = c_outline_of(arena, bytes_of("")),
                                .messages = ""};
    return arena_copy(arena, &unit, 1, sizeof unit);
}

/* Our own code is C, under none of the user's flags. */
static struct c_unit *compile_ours(struct c_project *project, const char *name, struct bytes text)
{
    struct arena *arena = project->compilation->arena;
    const struct words *folders = &project->compilation->kit->include_folders;
    struct c_unit *unit = new_unit(arena, name);
    struct words flags = words_copy(arena, &project->compiler->helper_flags);
    for (size_t i = 0; i < folders->count; i++)
        words_add(arena, &flags, arena_printf(arena, "-I%s", folders->items[i]));
    words_add_split(arena, &flags, "-O0 -x c");
    c_shared_unit_compile(project, &flags, text, unit);
    return unit;
}

/* A compiler would answer a test's call of strlen itself, and turn a crash that is meant into
 * another. */
static void compile_given(struct c_project *project, struct c_unit *unit, struct bytes text,
                          bool is_test)
{
    struct arena *arena = project->compilation->arena;
    const struct c_compiler *compiler = project->compiler;
    const char *language = unit->language ? unit->language : compiler->dialect->name;
    struct words flags =
        words_copy(arena, same_text(language, compiler->dialect->name) ? &compiler->compile_flags
                                                                       : &compiler->helper_flags);
    if (is_test && !c_project_has_flag(project, "-O"))
        words_add(arena, &flags, "-O0");
    unit->holds_own_code = is_test && project->has_code_in_headers;
    if (unit->holds_own_code && c_rules_name_functions(&project->compilation->spec->c_rules))
        words_add_split(arena, &flags, "-g1 -gdwarf-4");
    words_add_split(arena, &flags,
                    arena_printf(arena, "%s -x %s", is_test ? "-fno-builtin" : "", language));
    c_shared_unit_compile(project, &flags, text, unit);
    /* Under a course's -std=c99, a name of POSIX's such as clock_t is free to be used. */
    if (unit->state == C_UNIT_BUILT || !compiler->dialect->is_c ||
        c_project_has_flag(project, "-std=") || !strstr(unit->messages, "/usr/include/"))
        return;
    struct c_unit strict = *unit;
    words_add(arena, &flags, "-std=c17");
    c_shared_unit_compile(project, &flags, text, &strict);
    if (strict.state == C_UNIT_BUILT)
        *unit = strict;
}

static bool is_included(const struct test_code *code, const struct source *source)
{
    for (size_t i = 0; i < code->includes.count; i++)
        if (same_text(path_name(code->includes.items[i]), path_name(source->name)))
            return true;
    return false;
}

/* One that needs our implicit headers is left to the usual way. */
static void compile_sources(struct c_project *project)
{
    const struct test_code *code = project->compilation->spec->tests;
    for (struct c_unit *unit = project->units; unit < project->units + project->unit_count;
         unit++) {
        const char *name = unit->source->name;
        bool is_unity = text_matches_any(path_name(name), "unity.c"),
             is_helper = !is_unity && survey_is_aside(name);
        SCOPED_BUFFER(text);
        if (!unit->source->is_given || unit->source->is_imported || unit->state != C_UNIT_UNTRIED)
            continue;
        if (is_helper)
            c_test_write_unit(&text, code, name, NULL, (struct bytes){0});
        else
            buffer_printf(&text, "#include \"%s\"\n", name);
        compile_given(project, unit, buffer_bytes(&text), is_helper || is_unity);
        unit->state = unit->state == C_UNIT_BROKEN ? C_UNIT_UNTRIED : unit->state;
    }
}

static struct c_project *project_for_tests(struct compilation *compilation)
{
    if (compilation->state)
        return compilation->state;
    for (struct source *source = compilation->sources;
         source < compilation->sources + compilation->source_count; source++) {
        source->is_imported |= is_included(compilation->spec->tests, source);
        /* A student's own tests are slow to compile, and are seldom needed. */
        source->is_aside |= !source->is_given && (bytes_contain(source->text, "criterion/") ||
                                                  bytes_contain(source->text, "unity.h"));
    }
    struct c_project *project = c_project_of(compilation);
    project->spare_with_code = c_test_stage(project);
    compile_sources(project);
    return project;
}

static size_t names_in_common(const struct c_unit *unit, struct bytes text)
{
    size_t count = 0;
    for (size_t i = 0; i < unit->outline.names.count; i++)
        count += !same_text(unit->outline.names.items[i], "main") &&
                 text_has_name(text, unit->outline.names.items[i]);
    return count;
}

/* Without a named entry, it is the source that defines most of what the tests mention. */
static struct c_unit *unit_to_expose(struct c_project *project, const struct source *entry,
                                     const struct test_file *file)
{
    struct c_unit *best = NULL;
    size_t most = 0;
    for (struct c_unit *unit = project->units; unit < project->units + project->unit_count;
         unit++) {
        size_t worth = unit->source == entry ? SIZE_MAX
                                             : 1 + names_in_common(unit, file->text) +
                                                   (unit->source->is_aside ? 0 : file->text.size);
        if (!unit->source->is_given && !unit->language && worth > most) {
            best = unit;
            most = worth;
        }
    }
    return best;
}

static struct c_unit *compile_tests(struct building *building, const struct test_file *file,
                                    struct bytes changed)
{
    struct arena *arena = building->arena;
    SCOPED_BUFFER(text);
    c_test_write_unit(&text, building->code, file->name, file, changed);
    if (!building->exposed) {
        struct c_unit *unit = new_unit(arena, file->name);
        compile_given(building->project, unit, buffer_bytes(&text), true);
        return unit;
    }
    struct c_unit *unit = arena_copy(arena, building->exposed, 1, sizeof *unit);
    unit->state = C_UNIT_UNTRIED;
    unit->sequel = arena_text(arena, buffer_bytes(&text));
    c_unit_compile(building->project, unit);
    return unit;
}

/* The messages without those of warnings, which may point into a test that is sound. */
static struct bytes only_errors(struct arena *arena, struct bytes messages)
{
    SCOPED_BUFFER(errors);
    bool is_warning = false;
    for (struct bytes line; text_next_line(&messages, &line);) {
        is_warning =
            bytes_contain(line, ": warning: ") ||
            (is_warning && !bytes_contain(line, "error: ") && !bytes_contain(line, "required"));
        if (!is_warning)
            buffer_printf(&errors, "%.*s\n", (int)line.size, line.data);
    }
    return arena_bytes(arena, buffer_bytes(&errors));
}

/* A function that is misdeclared, or not declared at all, costs only the tests that call it. */
static struct c_unit *compile_what_compiles(struct building *building, const struct test_file *file)
{
    struct arena *arena = building->arena;
    struct bytes text =
        c_test_has_gates(file) ? c_test_text_with_gates(arena, file) : (struct bytes){0};
    struct c_unit *unit = compile_tests(building, file, text);
    if (unit->state == C_UNIT_BROKEN)
        blame(building, unit);
    for (int i = 0; i < MOST_REPAIRS && unit->state == C_UNIT_BROKEN && !unit->lacks_header; i++) {
        text = c_test_text_without_errors(arena, file->name, text.data ? text : file->text,
                                          only_errors(arena, bytes_of(unit->messages)));
        if (!text.data)
            break;
        unit = compile_tests(building, file, text);
    }
    return unit;
}

static enum attempt take_roots(struct building *building, const struct source *entry, size_t part)
{
    const struct test_code *code = building->code;
    struct error *error = building->project->compilation->error;
    for (const struct test_file *file = code->files; file < code->files + code->file_count;
         file++) {
        if (file->part != part)
            continue;
        SCOPED_BUFFER(text);
        c_test_write_runner(&text, file);
        struct c_unit *runner =
            building->roots.count ? NULL
                                  : compile_ours(building->project, "runner", buffer_bytes(&text));
        if (runner && runner->state == C_UNIT_BROKEN) {
            if (error->count)
                return ATTEMPT_FAULT;
            if (file->framework == FRAMEWORK_CRITERION)
                error_machine(error, "these tests need Criterion 2.3 or 2.4 (libcriterion-dev)");
            error_machine(error, "the tests' runner does not compile: %.1000s", runner->messages);
            return ATTEMPT_FAULT;
        }
        if (runner)
            c_selection_take(&building->roots, runner);
        building->exposed = code->exposes ? unit_to_expose(building->project, entry, file) : NULL;
        struct c_unit *tests = compile_what_compiles(building, file);
        if (tests->state == C_UNIT_BROKEN)
            return ATTEMPT_BROKEN;
        c_selection_take(&building->roots, tests);
    }
    /* The first main counts. */
    if (building->roots.count > 1 && !c_object_defines(&building->roots.units[0]->object, "main")) {
        struct c_unit *runner = building->roots.units[0];
        building->roots.units[0] = building->roots.units[1];
        building->roots.units[1] = runner;
    }
    return ATTEMPT_BUILT;
}

static bool supplies_any(const struct c_selection *selection, const struct c_unit *unit)
{
    for (size_t i = 0; i < unit->outline.names.count; i++)
        if (c_selection_lacks(selection, unit->outline.names.items[i]))
            return true;
    return false;
}

static void add_missing(struct building *building, struct bytes name)
{
    const char *text = arena_text(building->arena, name);
    if (name.size && !text[strspn(text, SYMBOL_CHARACTERS)] &&
        building->missing.count < MOST_MISSING && !words_contain(&building->missing, text))
        words_add(building->arena, &building->missing, text);
}

/* What a broken file would have defined is missing, even if libc has that name too. Returns whether
 * there is such a file. */
static bool miss_broken_files(struct building *building, const struct c_selection *selection)
{
    const struct c_project *project = building->project;
    bool has_any = false;
    for (const struct c_unit *unit = project->units; unit < project->units + project->unit_count;
         unit++) {
        if (unit->state != C_UNIT_BROKEN || unit->source->is_aside || unit->source->is_imported ||
            !(building->missing.count || supplies_any(selection, unit)))
            continue;
        has_any = true;
        blame(building, unit);
        for (size_t i = 0; i < unit->outline.names.count; i++)
            if (c_selection_lacks(selection, unit->outline.names.items[i]))
                add_missing(building, bytes_of(unit->outline.names.items[i]));
    }
    return has_any;
}

static bool needs_own_file(const struct c_selection *selection)
{
    for (size_t i = 0; i < selection->needed_count; i++)
        if (!selection->units[i]->source->is_given)
            return true;
    return false;
}

static void select_units(struct building *building, struct c_selection *selection,
                         bool is_last_resort)
{
    struct c_project *project = building->project;
    c_selection_free(selection);
    *selection = (struct c_selection){.project = project};
    for (size_t i = 0; i < building->roots.count; i++)
        c_selection_take(selection, building->roots.units[i]);
    /* The functions may well share a file with the student's own main. */
    for (struct c_unit *unit = project->units; unit < project->units + project->unit_count; unit++)
        if (!unit->source->is_aside && supplies_any(selection, unit))
            c_unit_compile(project, unit);
    c_selection_complete(selection, is_last_resort);
}

static bool link_with_missing(struct building *building, const struct c_selection *selection,
                              struct product *product)
{
    SCOPED(c_selection_free) struct c_selection whole = {.project = building->project};
    SCOPED_BUFFER(text);
    for (size_t i = 0; i < selection->count; i++)
        c_selection_take(&whole, selection->units[i]);
    c_test_write_missing(&text, &building->missing);
    if (building->missing.count)
        c_selection_take(&whole, compile_ours(building->project, "missing", buffer_bytes(&text)));
    return c_link(&whole, product, building->artifact);
}

static bool note_undefined(struct building *building, struct bytes said)
{
    size_t before = building->missing.count;
    for (struct bytes line; text_next_line(&said, &line);)
        add_missing(building, c_messages_undefined_symbol(line));
    return building->missing.count > before;
}

static enum attempt link_tests(struct building *building)
{
    const struct c_project *project = building->project;
    SCOPED(c_selection_free) struct c_selection selection = {0};
    SCOPED_PRODUCT(product);
    select_units(building, &selection, false);
    if (selection.broken || !c_link(&selection, &product, building->artifact))
        select_units(building, &selection, true);
    if (selection.broken && selection.broken->source->is_given)
        return blame(building, selection.broken);
    for (int links = 0; !product.is_built && links < MOST_LINKS; links++) {
        if (miss_broken_files(building, &selection) && !needs_own_file(&selection))
            return ATTEMPT_BROKEN;
        if (!link_with_missing(building, &selection, &product) &&
            !note_undefined(building, buffer_bytes(&product.messages)))
            break;
    }
    if (project->spare_with_code && !needs_own_file(&selection)) {
        buffer_printf(&building->messages, "error: the submission has no file %s\n",
                      path_name(project->spare_with_code));
        return ATTEMPT_BROKEN;
    }
    for (size_t i = 0; product.is_built && i < selection.needed_count; i++)
        buffer_add_text(&building->messages, selection.units[i]->messages);
    c_messages_tidy(&building->messages, buffer_bytes(&product.messages), selection.units,
                    selection.count);
    return product.is_built ? ATTEMPT_BUILT : ATTEMPT_BROKEN;
}

enum attempt c_test_build(struct compilation *compilation, const struct source *entry, size_t part,
                          struct artifact *artifact)
{
    struct c_project *project = project_for_tests(compilation);
    SCOPED(release_building)
    struct building building = {project, compilation->spec->tests, compilation->arena,
                                .roots.project = project, .artifact = artifact};
    enum attempt attempt = take_roots(&building, entry, part);
    if (attempt == ATTEMPT_BUILT)
        attempt = link_tests(&building);
    artifact->messages = arena_text(compilation->arena, buffer_bytes(&building.messages));
    return c_project_conclude(project, attempt);
}

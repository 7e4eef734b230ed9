#include "harness/language/c/selection.h"

#include "harness/language/c/unit.h"

static bool has_source(const struct c_selection *selection, const struct source *source)
{
    for (size_t i = 0; i < selection->count; i++)
        if (selection->units[i]->source == source)
            return true;
    return false;
}

void c_selection_take(struct c_selection *selection, struct c_unit *unit)
{
    struct arena *arena = selection->project->compilation->arena;
    if (has_source(selection, unit->source))
        return;
    selection->units =
        arena_grow(arena, selection->units, selection->count, sizeof(struct c_unit *));
    selection->units[selection->count++] = unit;
    selection->broken =
        unit->state == C_UNIT_BROKEN && !selection->broken ? unit : selection->broken;
    for (size_t i = 0; i < unit->object.symbol_count; i++) {
        const struct c_symbol *symbol = &unit->object.symbols[i];
        struct bytes name = bytes_of(symbol->name);
        if (symbol->is_defined && (!symbol->is_weak || !map_get(&selection->defined, name, NULL))) {
            map_set(&selection->defined, name, !symbol->is_weak);
        } else if (!symbol->is_defined && !symbol->is_weak &&
                   !map_get(&selection->needed, name, NULL)) {
            map_set(&selection->needed, name, 0);
            words_add(arena, &selection->needs, symbol->name);
        }
    }
}

bool c_selection_lacks(const struct c_selection *selection, const char *name)
{
    return map_get(&selection->needed, bytes_of(name), NULL) &&
           !map_get(&selection->defined, bytes_of(name), NULL);
}

/* A second main gives way when it is linked. */
static bool clashes(const struct c_selection *selection, const struct c_unit *unit)
{
    size_t is_strong = 0;
    for (const struct c_symbol *symbol = unit->object.symbols;
         symbol < unit->object.symbols + unit->object.symbol_count; symbol++)
        if (symbol->is_defined && !symbol->is_weak && !same_text(symbol->name, "main") &&
            map_get(&selection->defined, bytes_of(symbol->name), &is_strong) && is_strong)
            return true;
    return false;
}

/* An old copy must not hide that the work itself is broken. */
static bool has_broken_original(const struct c_project *project, const struct c_unit *unit)
{
    for (size_t i = 0; unit->source->original && i < project->unit_count; i++)
        if (project->units[i].state == C_UNIT_BROKEN &&
            same_text(project->units[i].source->name, unit->source->original))
            return true;
    return false;
}

/* 0 if it supplies nothing. One that clashes comes last, for the linker to say what is wrong. */
static size_t worth_of(const struct c_selection *selection, const struct c_unit *unit)
{
    size_t supplied = 0;
    for (size_t i = 0; i < unit->object.symbol_count; i++)
        supplied += unit->object.symbols[i].is_defined &&
                    c_selection_lacks(selection, unit->object.symbols[i].name);
    if (!supplied || has_source(selection, unit->source) || unit->source->is_superseded ||
        has_broken_original(selection->project, unit))
        return 0;
    if (clashes(selection, unit))
        return !unit->source->is_aside;
    return unit->source->is_aside ? 2 : 2 + supplied;
}

static void take_what_is_needed(struct c_selection *selection)
{
    const struct c_project *project = selection->project;
    for (size_t most = 1; most;) {
        struct c_unit *best = NULL;
        most = 0;
        for (struct c_unit *unit = project->units; unit < project->units + project->unit_count;
             unit++) {
            size_t worth = worth_of(selection, unit);
            best = worth > most ? unit : best;
            most = larger(most, worth);
        }
        if (best)
            c_selection_take(selection, best);
    }
}

static bool stands_with_others(const struct c_unit *unit)
{
    return !unit->source->is_aside && !unit->source->is_imported &&
           (unit->source->is_given || !c_outline_function(&unit->outline, "main"));
}

/* Or libc's function of that name would pass for the author's. */
static bool is_missed(const struct c_selection *selection, const struct c_unit *unit)
{
    for (size_t i = 0; unit->state == C_UNIT_BROKEN && !unit->source->is_aside &&
                       i < unit->outline.function_count;
         i++)
        if (unit->outline.functions[i].has_body &&
            c_selection_lacks(selection, unit->outline.functions[i].name))
            return true;
    return false;
}

void c_selection_complete(struct c_selection *selection, bool is_last_resort)
{
    struct c_project *project = selection->project;
    struct c_unit *end = project->units + project->unit_count;
    for (struct c_unit *unit = project->units; unit < end; unit++) {
        if (is_last_resort || stands_with_others(unit))
            c_unit_compile(project, unit);
        if (unit->source->is_given && stands_with_others(unit))
            c_selection_take(selection, unit);
    }
    take_what_is_needed(selection);
    selection->needed_count = selection->count;
    for (struct c_unit *unit = project->units; unit < end; unit++)
        selection->broken =
            !selection->broken && is_missed(selection, unit) ? unit : selection->broken;
    for (struct c_unit *unit = project->units; !is_last_resort && unit < end; unit++)
        if (unit->state == C_UNIT_BUILT && stands_with_others(unit) && !clashes(selection, unit) &&
            !c_object_defines(&unit->object, "main"))
            c_selection_take(selection, unit);
}

void c_selection_free(struct c_selection *selection)
{
    map_free(&selection->defined);
    map_free(&selection->needed);
}

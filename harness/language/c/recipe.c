#include "harness/language/c/recipe.h"

#include "harness/base/text.h"
#include "harness/compile/entry.h"
#include "harness/language/c/link.h"
#include "harness/language/c/messages.h"
#include "harness/language/c/unit.h"

struct building {
    struct c_project *project;
    struct c_unit *entry;
    size_t only;
    struct artifact *artifact;
    struct c_selection roots; /* the units that hold what is called */
    struct buffer messages;
    const char *remedy; /* a flag that may mend the link; or NULL */
};

static void release_building(struct building *building)
{
    c_selection_free(&building->roots);
    buffer_free(&building->messages);
}

static enum attempt blame(struct building *building, const struct c_unit *unit)
{
    buffer_add_text(&building->messages, unit->messages);
    building->artifact->lacks_header |= unit->lacks_header;
    return ATTEMPT_BROKEN;
}

static enum attempt find_main(struct building *building)
{
    struct c_project *project = building->project;
    struct c_unit *entry = building->entry;
    c_unit_compile(project, entry);
    if (entry->state == C_UNIT_BROKEN)
        return blame(building, entry);
    c_selection_take(&building->roots, entry);
    bool has_main = c_object_defines(&entry->object, "main") || project->archives.count;
    for (struct c_unit *unit = project->units;
         !has_main && unit < project->units + project->unit_count; unit++) {
        if (!unit->source->is_given)
            continue;
        c_unit_compile(project, unit);
        has_main = unit->state == C_UNIT_BROKEN || c_object_defines(&unit->object, "main");
    }
    if (!has_main)
        c_stub_explain_missing(&building->messages,
                               c_outline_function(&entry->outline, "main") ? &(struct c_outline){0}
                                                                           : &entry->outline,
                               "main", "int main(void)", entry->path);
    return has_main ? ATTEMPT_BUILT : ATTEMPT_LACKING;
}

/* Functions may be spread over files. The entry rule has the last word if each is built apart. */
static struct c_unit *holder_of(const struct building *building, size_t function)
{
    struct compilation *compilation = building->project->compilation;
    if (building->entry->source->holds[function] == LIKELY ||
        (building->only != ALL_FUNCTIONS && !compilation->spec->entry))
        return building->entry;
    const struct source *likeliest = entry_rank(compilation, 1, function, NULL).items->source;
    return likeliest->holds[function] == LIKELY
               ? &building->project->units[likeliest - compilation->sources]
               : building->entry;
}

static enum attempt find_function(struct building *building, size_t function, bool is_apart)
{
    struct c_unit *unit = holder_of(building, function);
    bool is_optional =
        building->project->compilation->spec->interface.functions[function]->is_destructor;
    if (is_optional && unit->source->holds[function] != LIKELY)
        return ATTEMPT_BUILT;
    c_unit_compile_for(building->project, unit, function);
    if (unit->state == C_UNIT_BUILT && unit->fits[function] == C_FIT_CALLED &&
        building->only == function && (is_apart || unit->has_unfit_stub))
        unit = c_unit_compile_apart(building->project, unit, function);
    if (unit->state == C_UNIT_BROKEN)
        return bytes_contain(buffer_bytes(&building->messages), unit->messages)
                   ? ATTEMPT_BROKEN
                   : blame(building, unit);
    if (unit->fits[function] == C_FIT_CALLED && !unit->has_unfit_stub) {
        c_selection_take(&building->roots, unit);
        return ATTEMPT_BUILT;
    }
    if (is_optional && unit->fits[function] == C_FIT_MISSING)
        return ATTEMPT_BUILT;
    buffer_add_text(&building->messages, unit->refusals[function]);
    return unit->fits[function] == C_FIT_MISSING ? ATTEMPT_LACKING : ATTEMPT_BROKEN;
}

/* A file that did not compile explains an undefined name better than the linker does. */
static void explain_link(struct building *building, const struct c_selection *selection,
                         struct bytes said)
{
    const struct c_project *project = building->project;
    for (const struct c_unit *unit = project->units; unit < project->units + project->unit_count;
         unit++) {
        bool is_missed = false;
        for (size_t i = 0;
             unit->state == C_UNIT_BROKEN && !unit->language && i < unit->outline.names.count; i++)
            is_missed |= !same_text(unit->outline.names.items[i], "main") &&
                         text_has_name(said, unit->outline.names.items[i]);
        if (is_missed)
            blame(building, unit);
    }
    if (!building->messages.size)
        c_messages_tidy(&building->messages, said, selection->units, selection->count);
    const struct named_files files = project->compilation->files;
    /* A bare `inline` is a definition too in GNU's meaning of it, which LeetCode takes. */
    for (size_t i = 0; i + project->compiler->headers.count < files.count &&
                       project->compiler->dialect->is_c && project->compilation->spec->prelude;
         i++)
        if (bytes_contain(said, "undefined") && text_has_name(files.items[i].content, "inline"))
            building->remedy = "-fgnu89-inline";
#if defined(__x86_64__)
    /* Static arrays of more than 2 GiB in all. Whether they are too large is for the run to show.
     */
    if (bytes_contain(said, "relocation truncated to fit") ||
        bytes_contain(said, "R_X86_64_PC32 out of range"))
        building->remedy = "-mcmodel=medium";
#endif
}

static bool are_same(const struct c_selection *a, const struct c_selection *b)
{
    return a->count == b->count &&
           memcmp(a->units, b->units, a->count * sizeof(struct c_unit *)) == 0;
}

static enum attempt link_roots(struct building *building)
{
    SCOPED(c_selection_free)
    struct c_selection plain = {.project = building->project}, least = plain;
    SCOPED_PRODUCT(product);
    struct c_selection *selection = &plain;
    for (size_t i = 0; i < building->roots.count; i++) {
        c_selection_take(&plain, building->roots.units[i]);
        c_selection_take(&least, building->roots.units[i]);
    }
    c_selection_complete(&plain, false);
    if (plain.broken || !c_link(&plain, &product, building->artifact)) {
        c_selection_complete(selection = &least, true);
        if (least.broken)
            return blame(building, least.broken);
        if (plain.broken || !are_same(&plain, &least))
            c_link(&least, &product, building->artifact);
    }
    if (!product.is_built) {
        explain_link(building, selection, buffer_bytes(&product.messages));
        return ATTEMPT_BROKEN;
    }
    for (size_t i = 0; i < selection->needed_count; i++)
        buffer_add_text(&building->messages, selection->units[i]->messages);
    c_messages_tidy(&building->messages, buffer_bytes(&product.messages), selection->units,
                    selection->count);
    return ATTEMPT_BUILT;
}

static enum attempt build_once(struct building *building, bool is_apart)
{
    size_t count = building->project->compilation->spec->interface.count;
    release_building(building);
    building->roots = (struct c_selection){.project = building->project};
    enum attempt attempt = count ? ATTEMPT_BUILT : find_main(building);
    for (size_t i = 0; i < count; i++) {
        enum attempt own = building->only == ALL_FUNCTIONS || building->only == i
                               ? find_function(building, i, is_apart)
                               : ATTEMPT_BUILT;
        attempt = own == ATTEMPT_BUILT || attempt == ATTEMPT_BROKEN ? attempt : own;
    }
    if (attempt != ATTEMPT_BUILT)
        return attempt;
    attempt = link_roots(building);
    /* The call of another function, one that is only declared, may be what spoils it. */
    bool may_be_spoilt =
        building->only != ALL_FUNCTIONS && !building->project->compiler->dialect->is_c;
    return attempt == ATTEMPT_BROKEN && may_be_spoilt && !is_apart ? build_once(building, true)
                                                                   : attempt;
}

/* Every file is compiled again with the flag. If that is no help, all stays as it was. */
static enum attempt build_with_remedy(struct building *building)
{
    struct c_project *project = building->project;
    struct arena *arena = project->compilation->arena;
    struct c_project other = *project;
    other.units = arena_copy(arena, project->units, project->unit_count, sizeof *other.units);
    other.flags = words_copy(arena, &project->flags);
    words_add(arena, &other.flags, building->remedy);
    for (size_t i = 0; i < other.unit_count; i++)
        other.units[i].state = other.units[i].text.size ? C_UNIT_UNTRIED : other.units[i].state;
    SCOPED(release_building)
    struct building again = {&other, other.units + (building->entry - project->units),
                             building->only, .artifact = building->artifact};
    if (build_once(&again, false) != ATTEMPT_BUILT) {
        project->cut_offs = other.cut_offs;
        project->cut_off_message = other.cut_off_message;
        words_add(arena, &project->failed_remedies, building->remedy);
        return ATTEMPT_BROKEN;
    }
    *project = other;
    buffer_truncate(&building->messages, 0);
    buffer_add_bytes(&building->messages, buffer_bytes(&again.messages));
    return ATTEMPT_BUILT;
}

enum attempt c_recipe_build(struct compilation *compilation, const struct source *entry,
                            size_t only, struct artifact *artifact)
{
    struct c_project *project = c_project_of(compilation);
    if (!compilation->source_count) {
        artifact->messages = "the submission holds no source file of its own\n";
        return ATTEMPT_BROKEN;
    }
    SCOPED(release_building)
    struct building building = {project, &project->units[entry - compilation->sources], only,
                                .artifact = artifact};
    enum attempt attempt = build_once(&building, false);
    if (attempt == ATTEMPT_BROKEN && building.remedy &&
        !words_contain(&project->flags, building.remedy) &&
        !words_contain(&project->failed_remedies, building.remedy))
        attempt = build_with_remedy(&building);
    artifact->messages = arena_text(compilation->arena, buffer_bytes(&building.messages));
    return c_project_conclude(project, attempt);
}

#include "harness/compile/entry.h"

#include <strings.h>

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/survey.h"

/* Each can cost a compiler's start, so a folder of many drafts is not tried to its end. */
enum { MOST_ATTEMPTS = 8, MOST_NAMED_RIVALS = 5 };

static enum likelihood likelihood_of(const struct entry_option *option)
{
    return (enum likelihood)(option->merits / MERIT_LIKELIHOOD);
}

static unsigned merits_of(const struct interface *interface, const struct source *source,
                          size_t only)
{
    enum likelihood most = source->holds[only == ALL_FUNCTIONS ? 0 : only];
    for (size_t i = 0; only == ALL_FUNCTIONS && i < interface->count; i++)
        most = source->holds[i] > most ? source->holds[i] : most;
    /* A given file that merely calls a function is not the one to be told that it is missing. */
    if (source->is_given && most != LIKELY)
        most = UNLIKELY;
    return (unsigned)most * MERIT_LIKELIHOOD | source->merits |
           (source->is_given && most ? MERIT_GIVEN_START : 0);
}

static int compare_options(const void *left, const void *right)
{
    const struct entry_option *a = left, *b = right;
    return a->merits != b->merits ? (int)b->merits - (int)a->merits
                                  : survey_compare_names(a->source->name, b->source->name);
}

/* Best first: by its path, by its name in any folder, and as Windows would find it. */
static struct entry_options only_named(struct entry_options options, const char *named)
{
    for (int likeness = 0; likeness < 3; likeness++) {
        for (struct entry_option *option = options.items; option < options.items + options.count;
             option++) {
            const char *name = option->source->name;
            if (likeness == 0   ? same_text(name, named)
                : likeness == 1 ? same_text(path_name(name), path_name(named))
                                : strcasecmp(path_name(name), path_name(named)) == 0)
                return (struct entry_options){option, 1};
        }
    }
    return (struct entry_options){0};
}

struct entry_options entry_rank(struct compilation *compilations, size_t count, size_t only,
                                const char *named)
{
    struct entry_options options = {0};
    for (struct compilation *compilation = compilations; compilation < compilations + count;
         compilation++) {
        for (const struct source *source = compilation->sources;
             source < compilation->sources + compilation->source_count; source++) {
            if (source->is_superseded && !(named && same_text(named, source->name)))
                continue;
            options.items =
                arena_grow(compilation->arena, options.items, options.count, sizeof *options.items);
            options.items[options.count++] = (struct entry_option){
                .compilation = compilation,
                .source = source,
                .merits = merits_of(&compilation->spec->interface, source, only)};
        }
    }
    if (options.count > 1)
        qsort(options.items, options.count, sizeof *options.items, compare_options);
    return named ? only_named(options, named) : options;
}

/* An old copy or a test must not hide that the work itself is broken. But a source may compile only
 * as a part of the one that includes it. */
static bool may_follow(const struct entry_option *option, const struct entry_option *tried)
{
    bool is_same_language = option->compilation == tried->compilation;
    if (tried->attempt == ATTEMPT_BUILT || tried->attempt == ATTEMPT_FAULT)
        return false;
    if (tried->attempt == ATTEMPT_LACKING)
        return !is_same_language || likelihood_of(option) >= MENTIONED ||
               likelihood_of(tried) == LIKELY;
    if (is_same_language && tried->source->is_imported && !option->source->is_aside &&
        bytes_contain(option->source->text, path_name(tried->source->name)))
        return true;
    if (likelihood_of(tried) == LIKELY)
        return option->merits == tried->merits;
    return !option->source->is_aside && (!is_same_language || likelihood_of(option) == MENTIONED);
}

struct entry_option *entry_next(struct entry_options options)
{
    const struct entry_option *tried[MOST_ATTEMPTS];
    size_t count = 0;
    for (struct entry_option *option = options.items;
         option < options.items + options.count && count < MOST_ATTEMPTS; option++) {
        bool may = !option->was_tried && !(count && likelihood_of(option) != LIKELY &&
                                           option->compilation->kit->lacks_toolchain);
        for (size_t i = 0; may && i < count; i++)
            may = may_follow(option, tried[i]);
        if (may)
            return option;
        if (option->was_tried)
            tried[count++] = option;
    }
    return NULL;
}

struct entry_option *entry_taken(struct entry_options options)
{
    struct entry_option *taken = options.items;
    for (struct entry_option *option = taken; option < options.items + options.count; option++)
        if (option->was_tried &&
            (option->attempt == ATTEMPT_BUILT || option->attempt == ATTEMPT_FAULT ||
             (taken->attempt == ATTEMPT_LACKING && option->attempt != ATTEMPT_LACKING &&
              likelihood_of(option) >= MENTIONED)))
            taken = option;
    return taken;
}

static const char *reason_for(const struct entry_option *taken, const struct entry_option *rival)
{
    unsigned differences = taken->merits ^ rival->merits;
    if (rival->was_tried)
        return rival->attempt == ATTEMPT_LACKING ? "that lacks what is called"
                                                 : "that does not compile";
    return differences >= MERIT_NOT_ASIDE      ? "copies, drafts, tests and helpers give way"
           : differences >= MERIT_USUAL_NAME   ? "it has the usual name"
           : differences >= MERIT_NOT_IMPORTED ? "no other file imports it"
           : differences >= MERIT_READS_INPUT  ? "it reads the input"
           : differences                       ? "it has a main function"
                         : "the file at the top with the shortest name counts";
}

static bool is_rival(const struct entry_option *option, const struct entry_option *taken)
{
    if (option == taken || option->source->is_given)
        return false;
    if (option->was_tried && option->attempt == ATTEMPT_LACKING)
        return taken->source->is_aside;
    bool has_the_same = !taken->compilation->spec->interface.count;
    for (size_t i = 0; i < taken->compilation->spec->interface.count; i++)
        has_the_same |= option->source->holds[i] == LIKELY && taken->source->holds[i] == LIKELY;
    if (likelihood_of(option) == POSSIBLE)
        return likelihood_of(taken) == POSSIBLE && !option->source->is_imported;
    return likelihood_of(option) == LIKELY ? has_the_same : option->was_tried;
}

void entry_explain(struct entry_options options, struct buffer *notes)
{
    const struct entry_option *taken = entry_taken(options), *first = NULL;
    SCOPED_BUFFER(note);
    size_t count = 0;
    buffer_printf(&note, "%s was graded and not ", taken->source->name);
    for (const struct entry_option *option = options.items; option < options.items + options.count;
         option++) {
        if (!is_rival(option, taken) || (option->was_tried && taken->attempt != ATTEMPT_BUILT))
            continue;
        first = first ? first : option;
        if (++count <= MOST_NAMED_RIVALS)
            buffer_printf(&note, "%s%s", count > 1 ? ", " : "", option->source->name);
    }
    if (!first || taken->source->is_given)
        return;
    if (count > MOST_NAMED_RIVALS)
        buffer_printf(&note, " or %zu more", count - MOST_NAMED_RIVALS);
    buffer_printf(&note, ": %s.\n", reason_for(taken, first));
    if (!bytes_contain(buffer_bytes(notes), note.data))
        buffer_add_bytes(notes, buffer_bytes(&note));
}

/* Several files as one record, and in particular the shards of one run. */
#include "judge/results/evaluation.h"
#include "judge/results/store.h"

static bool is_same_run(const struct stored_file *a, const struct stored_file *b)
{
    bool same = a->shard.count == b->shard.count &&
                (!a->has_ended || !b->has_ended || a->runs.count == b->runs.count);
    for (size_t i = 0; same && i < smaller(a->runs.count, b->runs.count); i++)
        same = same_text(a->runs.items[i], b->runs.items[i]);
    return same;
}

/* The stranger is the one that the most others disagree with, as far as a vote can tell. */
static size_t most_typical(const struct stored_file *files, size_t count)
{
    size_t leader = 0;
    for (size_t i = 1, lead = 1; i < count; i++) {
        leader = lead ? leader : i;
        lead = is_same_run(&files[leader], &files[i]) ? lead + 1 : lead - 1;
    }
    for (size_t i = 0; i < count && !files[leader].shard.count; i++)
        leader = i;
    return leader;
}

static bool check_each_is_there_once(const struct words *paths, const struct stored_file *files,
                                     size_t shard_count, struct error *error)
{
    enum { MOST_NAMED = 10 };
    SCOPED(release_memory) const char **holders = must_allocate(shard_count + 1, sizeof *holders);
    SCOPED_BUFFER(names);
    size_t missing = 0;
    for (size_t i = 0; i < paths->count; i++) {
        size_t number = files[i].shard.number;
        if (holders[number])
            error_input(error, "%s and %s are both shard %zu/%zu; leave one out", holders[number],
                        paths->items[i], number, shard_count);
        holders[number] = paths->items[i];
    }
    for (size_t number = 1; number <= shard_count; number++)
        if (!holders[number] && missing++ < MOST_NAMED)
            buffer_printf(&names, "%s%zu/%zu", names.size ? ", " : "", number, shard_count);
    if (missing > MOST_NAMED)
        buffer_printf(&names, " and %zu more", missing - MOST_NAMED);
    return !missing || error_input(error, "shard%s %s %s missing", text_plural(missing),
                                   buffer_text(&names), missing == 1 ? "is" : "are");
}

static bool check_shards(const struct words *paths, const struct stored_file *files,
                         struct error *error)
{
    size_t typical = most_typical(files, paths->count);
    for (size_t i = 0; i < paths->count; i++)
        if (!is_same_run(&files[typical], &files[i]))
            return error_input(
                error, "%s is from another run than %s: %s", paths->items[i], paths->items[typical],
                !files[i].shard.count ? "it is not a shard"
                : files[i].shard.count != files[typical].shard.count
                    ? "the number of shards differs"
                    : "the suite, the candidates, the options or the time limit differ");
    for (size_t i = 0; i < paths->count; i++)
        if (!files[i].has_ended)
            error_input(error, "shard %zu/%zu did not finish; run it again with --resume %s",
                        files[i].shard.number, files[i].shard.count, paths->items[i]);
    return check_each_is_there_once(paths, files, files[typical].shard.count, error) &&
           !error->count;
}

static void add_suite_faults(struct results *results, const char *faults)
{
    const char *known = results->suite_faults;
    if (faults && !(known && strstr(known, faults)))
        results->suite_faults =
            known ? arena_printf(&results->arena, "%s\n%s", known, faults) : faults;
}

bool store_read_all(struct results *results, const struct words *paths,
                    void (*warn)(const char *format, ...), struct error *error)
{
    SCOPED(release_memory) struct stored_file *files = must_allocate(paths->count, sizeof *files);
    bool has_shards = false;
    for (size_t i = 0; i < paths->count; i++) {
        if (!store_read(results, paths->items[i], &files[i], error))
            return false;
        has_shards |= files[i].shard.count > 0;
        add_suite_faults(results, files[i].suite_faults);
        if (!files[i].has_ended && !files[i].shard.count)
            warn("%s is from a run that did not finish; what it had not done is shown as SKIP",
                 paths->items[i]);
    }
    for (size_t i = 0; has_shards && i < results->suite_count; i++)
        results_settle(results->suites[i]);
    evaluation_fill_copies(results);
    return !has_shards || check_shards(paths, files, error);
}

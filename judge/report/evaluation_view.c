#include "judge/report/evaluation_view.h"

#include <math.h>

#include "harness/base/units.h"

static struct view_section *add_section(struct evaluation_view *view, const char *title,
                                        const char *headings, unsigned right_aligned)
{
    struct view_section *section = &view->sections[view->section_count++];
    *section = (struct view_section){title, table_headed(headings, right_aligned), NULL};
    return section;
}

static void drop_if_empty(struct evaluation_view *view)
{
    struct table *table = &view->sections[view->section_count - 1].table;
    if (table->cell_count > table->column_count)
        return;
    table_free(table);
    view->section_count--;
}

/* Less than all must not look like all. */
static double percent(double share)
{
    return scoring_rounded(100 * share, 100, 1);
}

static void add_scores(struct evaluation_view *view)
{
    struct evaluation *all = &view->evaluation;
    struct view_section *section =
        add_section(view, "Scores", "samples|tasks|k|pass@k|95% within", 0x1e);
    for (const struct set_score *set = all->sets; set < all->sets + all->set_count; set++) {
        for (const struct pass_rate *rate = set->rates; rate < set->rates + set->rate_count;
             rate++) {
            table_add(&section->table, PLAIN, "%s", set->path);
            table_add(&section->table, PLAIN, "%zu", set->task_count);
            table_add(&section->table, PLAIN, "%u", rate->k);
            table_add(&section->table, BOLD, set->has_score ? "%.1f%%" : "-", percent(rate->value));
            table_add(&section->table, PLAIN, set->has_score ? "%.1f-%.1f%%" : "-", 100 * rate->low,
                      percent(rate->high));
        }
        if (set->first_fault) {
            const struct bytes reason = sample_reason(set->first_fault);
            section->note = arena_printf(
                &all->arena, "There is no score where the grader failed (JE), as on %s: %.*s",
                set->first_fault->origin.task, (int)reason.size, reason.data);
        } else if (!set->has_score && !section->note) {
            section->note = "There is no score until every sample has been run.";
        } else if (!set->rate_count && !section->note) {
            section->note = "There is no score for a k above some task's number of samples.";
        }
    }
}

static void add_differences(struct evaluation_view *view)
{
    struct evaluation *all = &view->evaluation;
    struct table *table =
        &add_section(view, arena_printf(&all->arena, "Against %s", all->sets->path),
                     "samples|k|points|p|the difference is", 0xe)
             ->table;
    for (const struct set_score *set = all->sets; set < all->sets + all->set_count; set++) {
        for (const struct pass_rate *rate = set->rates; rate < set->rates + set->rate_count;
             rate++) {
            if (!rate->is_compared)
                continue;
            table_add(table, PLAIN, "%s", set->path);
            table_add(table, PLAIN, "%u", rate->k);
            table_add(table, BOLD, "%+.1f", 100 * rate->difference);
            table_add(table, PLAIN, "%s%.3f", rate->p_value < 0.001 ? "<" : "",
                      fmax(rate->p_value, 0.001));
            table_add(table,
                      !rate->is_beyond_chance ? PLAIN
                      : rate->difference > 0  ? GREEN
                                              : RED,
                      rate->is_beyond_chance ? "more than chance" : "within chance");
        }
    }
    drop_if_empty(view);
}

static void add_verdicts(struct evaluation_view *view)
{
    const struct evaluation *all = &view->evaluation;
    SCOPED_BUFFER(headings);
    enum verdict shown[VERDICT_COUNT];
    size_t count = 0;
    buffer_add_text(&headings, "samples|all");
    for (size_t i = 1; i <= VERDICT_COUNT; i++) {
        enum verdict verdict = (enum verdict)(i % VERDICT_COUNT);
        bool occurs = false;
        for (size_t j = 0; j < all->set_count; j++)
            occurs |= all->sets[j].by_verdict[verdict] > 0;
        if (occurs)
            buffer_printf(&headings, "|%s", verdict_code(shown[count++] = verdict));
    }
    struct table *table = &add_section(view, "Verdicts", headings.data, ~1U)->table;
    for (const struct set_score *set = all->sets; set < all->sets + all->set_count; set++) {
        table_add(table, PLAIN, "%s", set->path);
        table_add(table, PLAIN, "%zu", set->sample_count);
        for (size_t i = 0; i < count; i++)
            table_add(table, set->by_verdict[shown[i]] ? colour_of_verdict(shown[i]) : DIM, "%zu",
                      set->by_verdict[shown[i]]);
    }
}

static void add_level(struct table *table, const struct evaluation *all,
                      const struct set_score *set, const char *level)
{
    double count = 0, compiled = 0, passed = 0;
    for (size_t i = 0; i < all->task_count; i++) {
        if (!bytes_are(bytes_of(all->tasks[i].level), level))
            continue;
        count += set->tallies[i].count;
        compiled += set->tallies[i].compiled;
        passed += set->tallies[i].passed;
    }
    table_add(table, PLAIN, "%s", set->path);
    table_add(table, PLAIN, "%s", level);
    table_add(table, PLAIN, "%.1f%%", percent(compiled / fmax(count, 1)));
    table_add(table, PLAIN, "%.1f%%", percent(passed / fmax(count, 1)));
}

static void add_levels(struct evaluation_view *view)
{
    enum { MOST_LEVELS = 20 };
    struct evaluation *all = &view->evaluation;
    struct words levels = {0};
    for (size_t i = 0; i < all->task_count && levels.count < MOST_LEVELS; i++)
        if (all->tasks[i].level && !words_contain(&levels, all->tasks[i].level))
            words_add(&all->arena, &levels, all->tasks[i].level);
    struct table *table = &add_section(view, "By level", "samples|level|compile|pass", 0xc)->table;
    for (const struct set_score *set = all->sets; set < all->sets + all->set_count; set++)
        for (size_t i = 0; set->has_score && i < levels.count; i++)
            add_level(table, all, set, levels.items[i]);
    drop_if_empty(view);
}

static void finish_list(struct evaluation_view *view, size_t count, size_t most)
{
    struct view_section *section = &view->sections[view->section_count - 1];
    struct arena *arena = &view->evaluation.arena;
    section->title = arena_printf(arena, "%s: %zu", section->title, count);
    if (count > most)
        section->note =
            arena_printf(arena, "... %zu more; -o NAME.html has them all", count - most);
    drop_if_empty(view);
}

static void add_unsolved(struct evaluation_view *view, size_t most)
{
    const struct evaluation *all = &view->evaluation;
    struct table *table =
        &add_section(view, "Tasks that nobody solved", "task||first failure", 0)->table;
    size_t count = 0;
    for (size_t i = 0; i < all->task_count; i++) {
        const struct candidate_result *failure = NULL;
        bool is_solved = false;
        for (const struct set_score *set = all->sets; set < all->sets + all->set_count; set++) {
            failure = failure ? failure : set->tallies[i].first_failure;
            is_solved |= set->tallies[i].passed > 0;
        }
        if (is_solved || !failure || count++ >= most)
            continue;
        const struct bytes reason = sample_reason(failure);
        enum verdict verdict = sample_verdict(failure);
        table_add(table, PLAIN, "%s", all->tasks[i].task);
        table_add(table, colour_of_verdict(verdict), "%s", verdict_code(verdict));
        table_add(table, PLAIN, "%.*s", (int)reason.size, reason.data);
    }
    finish_list(view, count, most);
}

struct spread {
    size_t task;
    double width;
};

static int widest_first(const void *left, const void *right)
{
    const struct spread *a = left, *b = right;
    return a->width < b->width ? 1 : a->width > b->width ? -1 : a->task < b->task ? -1 : 1;
}

static double spread_of(const struct evaluation *all, size_t task)
{
    double least = 1, most = 0;
    for (const struct set_score *set = all->sets; set < all->sets + all->set_count; set++) {
        const struct task_tally *tally = &set->tallies[task];
        if (!tally->count || !set->has_score)
            continue;
        least = fmin(least, (double)tally->passed / tally->count);
        most = fmax(most, (double)tally->passed / tally->count);
    }
    return most - least;
}

static void add_differing(struct evaluation_view *view, size_t most)
{
    struct evaluation *all = &view->evaluation;
    struct spread *spreads = arena_allocate(&all->arena, all->task_count, sizeof *spreads);
    size_t count = 0, columns = smaller(all->set_count, TABLE_MOST_COLUMNS - 1);
    for (size_t i = 0; i < all->task_count; i++)
        if (spread_of(all, i) > 1e-9)
            spreads[count++] = (struct spread){i, spread_of(all, i)};
    qsort(spreads, count, sizeof *spreads, widest_first);
    struct table *table = &add_section(view, "Tasks that differ", "task", ~1U)->table;
    for (size_t i = 0; i < columns; i++, table->column_count++)
        table_add(table, DIM, "%s", all->sets[i].path);
    for (const struct spread *each = spreads; each < spreads + smaller(count, most); each++) {
        table_add(table, PLAIN, "%s", all->tasks[each->task].task);
        for (size_t i = 0; i < columns; i++)
            table_add(table, PLAIN, "%u/%u", all->sets[i].tallies[each->task].passed,
                      all->sets[i].tallies[each->task].count);
    }
    finish_list(view, count, most);
}

struct evaluation_view evaluation_view_of(const struct results *results, size_t most_tasks)
{
    struct evaluation_view view = {.evaluation = evaluation_of(results)};
    struct evaluation *all = &view.evaluation;
    view.heading = arena_printf(
        &all->arena, "%zu task%s, with %s of CPU time and %s for each sample", all->task_count,
        text_plural(all->task_count), units_time(all->first->cpu_limit_us).text,
        units_size(all->first->memory_limit_bytes).text);
    add_scores(&view);
    add_differences(&view);
    add_levels(&view);
    add_verdicts(&view);
    if (!results->shard.count)
        add_unsolved(&view, most_tasks);
    add_differing(&view, most_tasks);
    return view;
}

void evaluation_view_free(struct evaluation_view *view)
{
    for (size_t i = 0; i < view->section_count; i++)
        table_free(&view->sections[i].table);
    evaluation_free(&view->evaluation);
}

#include "judge/grading/sample_parts.h"

#include "harness/base/path.h"
#include "harness/language/table.h"
#include "judge/kinds/kinds.h"

#define MOST_PART_BYTES (24 * MIB)
enum { MOST_PART_SAMPLES = 5000 };

static void cut_set(struct sample_parts *parts, const struct sample_set *set)
{
    for (size_t next = set->start, end = next + set->count; next < end;) {
        struct sample_part part = {set, next, 0};
        for (size_t bytes = 0;
             next < end && part.count < MOST_PART_SAMPLES && bytes < MOST_PART_BYTES;
             part.count++) {
            const struct sample *sample = samples_visit(parts->samples, next++);
            bytes +=
                sample->task->prompt.size + sample->completion.code.size + sample->task->tests.size;
        }
        parts->items = arena_grow(&parts->arena, parts->items, parts->count, sizeof part);
        parts->items[parts->count++] = part;
    }
}

bool sample_parts_plan(struct sample_parts *parts, const struct benchmark *benchmark,
                       const struct samples *samples, const struct evaluation_plan *plan,
                       const struct task_options *options, struct error *error)
{
    *parts = (struct sample_parts){benchmark, .samples = samples};
    for (size_t i = 0; i < samples->set_count; i++)
        cut_set(parts, &samples->sets[i]);
    parts->tasks = arena_allocate(&parts->arena, parts->count, sizeof *parts->tasks);
    for (size_t i = 0; i < parts->count; i++) {
        const struct sample_part *part = &parts->items[i];
        struct task *task = &parts->tasks[i];
        struct suite *suite = &task->loaded;
        suite_init(suite, benchmark->path);
        benchmark_describe(benchmark, suite);
        suite->kind = &kind_sample;
        suite->name = part->start == part->set->start
                          ? part->set->path
                          : arena_printf(&suite->arena, "%s, from sample %zu", part->set->path,
                                         part->start - part->set->start + 1);
        task->evaluation = *plan;
        if (!task_start(task, options, error))
            return false;
    }
    return true;
}

void sample_parts_free(struct sample_parts *parts)
{
    for (size_t i = 0; i < parts->count; i++)
        task_free(&parts->tasks[i]);
    arena_free(&parts->candidates);
    arena_free(&parts->arena);
}

static struct sample_origin origin_of(const struct sample_parts *parts,
                                      const struct sample_part *part, size_t index)
{
    const struct sample *sample = &parts->samples->items[index];
    const struct sample_part *holder = part;
    while (holder->start > sample->original)
        holder--;
    return (struct sample_origin){sample->task->id,
                                  sample->task->level,
                                  sample->line,
                                  sample->original != index,
                                  (uint32_t)(part - holder),
                                  (uint32_t)(sample->original - holder->start)};
}

void sample_parts_fill(struct sample_parts *parts, struct task *task)
{
    const struct sample_part *part = &parts->items[task - parts->tasks];
    const char *entry = task->suite->entry;
    struct arena *arena = &parts->candidates;
    SCOPED_BUFFER(program);
    arena_free(arena);
    task->candidates = (struct candidates){
        arena_allocate(arena, part->count, sizeof(struct candidate)), part->count};
    for (size_t i = 0; i < part->count; i++) {
        const struct sample *sample = samples_visit(parts->samples, part->start + i);
        struct candidate *candidate = &task->candidates.items[i];
        buffer_truncate(&program, 0);
        benchmark_add_program(&program, parts->benchmark, sample->task, sample->completion, true);
        candidate->submission = (struct submission){
            .name = arena_printf(arena, "%s#%u", sample->task->id, sample->number),
            .path = part->set->path,
            .language = language_of(entry)};
        named_files_add(arena, &candidate->submission.files,
                        (struct named_file){entry, arena_bytes(arena, buffer_bytes(&program))});
        candidate->origin = origin_of(parts, part, part->start + i);
        /* Models write many endless loops, and each second opinion would idle all other cores. */
        candidate->is_known_to_be_slow = true;
    }
}

#include "judge/suite/benchmark/samples.h"

#include "harness/base/digest.h"
#include "harness/base/files.h"
#include "harness/base/paging.h"
#include "harness/base/path.h"
#include "harness/base/text.h"

enum { MOST_SAMPLES = 100 * 1000 * 1000, MOST_TASKS_NAMED = 10 };

/* The first that a record has holds its code: one text, or a list of them. "solution" stays first,
 * so that it can be passed over. */
static const struct code_field {
    const char *name;
    enum completion_form form;
} code_fields[] = {
    {"solution", COMPLETION_WHOLE},       {"completion", COMPLETION_OF_PROMPT},
    {"generation", COMPLETION_OF_PROMPT}, {"completions", COMPLETION_OF_PROMPT},
    {"raw_generation", COMPLETION_CHAT},  {"samples", COMPLETION_OF_PROMPT},
    {"output", COMPLETION_OF_PROMPT},     {0},
};

struct reading {
    struct samples *samples;
    const struct benchmark *benchmark;
    uint32_t *counts; /* by task, in this set */
};

const struct sample *samples_visit(const struct samples *samples, size_t index)
{
    const struct sample *sample = &samples->items[index];
    paging_note_use(sizeof *sample + sample->completion.code.size + sample->completion.prompt.size +
                    sample->record.size);
    return sample;
}

static void add_sample(struct reading *reading, struct sample sample)
{
    struct samples *samples = reading->samples;
    sample.number = reading->counts[sample.task - reading->benchmark->tasks]++;
    samples->items = arena_grow(&samples->arena, samples->items, samples->count, sizeof sample);
    samples->items[samples->count++] = sample;
}

/* Some files name no task, and have only its prompt. */
static const struct benchmark_task *task_of(const struct benchmark *benchmark,
                                            const struct record *record)
{
    SCOPED_ARENA(arena);
    const char *id = benchmark_id_of(benchmark, &arena, record->object);
    const struct bytes prompt = record_text(record->object, "prompt");
    size_t index = SIZE_MAX;
    if (id ? map_get(&benchmark->by_id, bytes_of(id), &index)
           : prompt.size && map_get(&benchmark->by_prompt, prompt, &index) && index != SIZE_MAX)
        return &benchmark->tasks[index];
    if (id)
        record_mistake(record, "the task %.80s is not in %s, whose first is %.80s", id,
                       benchmark->path, benchmark->tasks->id);
    else
        record_mistake(record, "this sample has no \"task_id\"; its fields are: %s",
                       record_field_names(&arena, record->object));
    return NULL;
}

static void take_samples(void *context, const struct record *record)
{
    struct reading *reading = context;
    struct arena *arena = &reading->samples->arena;
    const struct benchmark_task *task = task_of(reading->benchmark, record);
    if (!task || task->is_left_out)
        return;
    const struct benchmark *benchmark = reading->benchmark;
    const struct bytes language = record_text(record->object, "language");
    if (benchmark->format->layout == RESULTS_OF_MULTIPL_E && language.size &&
        !bytes_are(language, benchmark->language->label)) {
        record_mistake(record, "this sample's language is %.40s, but that of %s is %s",
                       language.data, benchmark->path, benchmark->language->label);
        return;
    }
    /* Of the two, only EvalPlus's harness reads "solution". */
    bool prefers_completion =
        !benchmark->is_evalplus && json_object_get(record->object, "completion");
    const struct code_field *field = code_fields + prefers_completion;
    json_t *codes = NULL;
    while (field->name && !(codes = json_object_get(record->object, field->name)))
        field++;
    if (!codes) {
        SCOPED_ARENA(names);
        record_mistake(record,
                       "this sample has no \"completion\", \"generation\" or \"solution\"; its "
                       "fields are: %s",
                       record_field_names(&names, record->object));
        return;
    }
    struct bytes prompt = record_text(record->object, "prompt");
    prompt = prompt.data && !bytes_equal(prompt, task->prompt) ? arena_bytes(arena, prompt)
                                                               : (struct bytes){0};
    for (size_t i = 0; i < (json_is_array(codes) ? json_array_size(codes) : 1); i++) {
        json_t *string = json_is_array(codes) ? json_array_get(codes, i) : codes;
        const struct bytes code = {json_string_value(string), json_string_length(string)};
        if (!code.data || reading->samples->count == MOST_SAMPLES) {
            record_mistake(record,
                           code.data ? "this \"%s\" is past the limit of 100 million samples"
                                     : "\"%s\" should be text",
                           field->name);
            return;
        }
        add_sample(reading,
                   (struct sample){task,
                                   {arena_bytes(arena, code), prompt, field->form},
                                   i ? (struct bytes){0} : arena_bytes(arena, record->text),
                                   .line = (uint32_t)record->line});
    }
}

/* MultiPL-E has a file for each task, and keeps its results beside them. */
static bool read_path(struct reading *reading, const char *path, struct error *error)
{
    SCOPED_ARENA(arena);
    struct words names = {0};
    if (!file_is_folder(path))
        return records_read(path, take_samples, reading, error);
    if (!folder_list(&arena, path, &names))
        return error_input_errno(error, "cannot read the folder %s", path);
    for (size_t i = 0; i < names.count; i++)
        if (text_matches_any(names.items[i], "*.json *.json.gz") &&
            !text_matches_any(names.items[i], "*.results.json* */*") &&
            !records_read(path_join(&arena, path, names.items[i]), take_samples, reading, error))
            return false;
    return true;
}

static bool take_references(struct reading *reading, struct error *error)
{
    const struct benchmark *benchmark = reading->benchmark;
    for (const struct benchmark_task *task = benchmark->tasks;
         task < benchmark->tasks + benchmark->task_count; task++) {
        if (task->is_left_out)
            continue;
        if (!task->reference.data)
            return error_input(error,
                               "%s:%zu: the task %.80s has no reference solution, so name a file "
                               "of samples",
                               benchmark->path, task->line, task->id);
        add_sample(reading,
                   (struct sample){task, {.code = task->reference}, .line = (uint32_t)task->line});
    }
    return true;
}

/* A score over fewer tasks would look like the benchmark's, and not be. */
static bool check_coverage(const struct reading *reading, const struct sample_set *set,
                           struct error *error)
{
    const struct benchmark *benchmark = reading->benchmark;
    size_t missing = 0;
    if (!set->count)
        return error_input(error, "%s holds no sample to grade", set->path);
    for (size_t i = 0; i < benchmark->task_count; i++) {
        const struct benchmark_task *task = &benchmark->tasks[i];
        if (!reading->counts[i] && !task->is_left_out && !task->may_go_unsampled &&
            missing++ < MOST_TASKS_NAMED)
            error_input(error, "%s:%zu: the task %.80s has no sample in %s", benchmark->path,
                        task->line, task->id, set->path);
    }
    return !missing || error_input(error, "%zu of %zu tasks %s no sample; --case scores only some",
                                   missing, benchmark->task_count, missing == 1 ? "has" : "have");
}

struct likeness {
    char digest[20];
    uint32_t index;
};

static int compare_likenesses(const void *left, const void *right)
{
    const struct likeness *a = left, *b = right;
    int order = memcmp(a->digest, b->digest, sizeof a->digest);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* Finds duplicate samples by sorting, which takes a third of the memory of a map. */
static void find_originals(struct samples *samples)
{
    SCOPED(release_memory) struct likeness *all = must_allocate(samples->count, sizeof *all);
    SCOPED(release_memory) uint32_t *originals = must_allocate(samples->count, sizeof *originals);
    for (uint32_t i = 0; i < samples->count; i++) {
        const struct sample *sample = samples_visit(samples, i);
        struct hasher hasher = hasher_start();
        hasher_add_text(&hasher, sample->task->id);
        hasher_add(&hasher, sample->completion.code);
        hasher_add(&hasher, sample->completion.prompt);
        HASHER_ADD_NUMBERS(&hasher, sample->completion.form, !sample->completion.prompt.data);
        memcpy(all[i].digest, hasher_finish(&hasher).hex, sizeof all->digest);
        all[i].index = i;
    }
    qsort(all, samples->count, sizeof *all, compare_likenesses);
    for (size_t i = 0; i < samples->count; i++)
        originals[all[i].index] = i && !memcmp(all[i].digest, all[i - 1].digest, sizeof all->digest)
                                      ? originals[all[i - 1].index]
                                      : all[i].index;
    for (size_t i = 0; i < samples->count; i++) {
        samples->items[i].original = originals[i];
        paging_note_use(sizeof *samples->items);
    }
}

bool samples_load(struct samples *samples, const struct benchmark *benchmark,
                  const struct words *paths, struct error *error)
{
    *samples = (struct samples){.arena.is_paged = true, .set_count = larger(paths->count, 1)};
    samples->sets = arena_allocate(&samples->arena, samples->set_count, sizeof *samples->sets);
    for (size_t i = 0; i < samples->set_count; i++) {
        SCOPED(release_memory)
        uint32_t *counts = must_allocate(benchmark->task_count, sizeof *counts);
        struct reading reading = {samples, benchmark, counts};
        struct sample_set *set = &samples->sets[i];
        *set =
            (struct sample_set){paths->count ? paths->items[i] : "references", samples->count, 0};
        for (size_t j = 0; j < i; j++)
            if (file_is_same(set->path, samples->sets[j].path))
                return error_input(error, "%s is given twice", set->path);
        if (!(paths->count ? read_path(&reading, set->path, error)
                           : take_references(&reading, error)))
            return false;
        set->count = samples->count - set->start;
        if (!check_coverage(&reading, set, error))
            return false;
    }
    find_originals(samples);
    return true;
}

void samples_free(struct samples *samples)
{
    arena_free(&samples->arena);
}

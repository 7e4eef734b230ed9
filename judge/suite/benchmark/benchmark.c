#include "judge/suite/benchmark/benchmark.h"

#include "harness/base/text.h"
#include "harness/language/table.h"
#include "judge/suite/benchmark/end_report.h"
#include "judge/suite/benchmark/imports.h"

/* The first format that fits is taken, so each precedes any whose fields are a subset of its
 * own. */
static const struct benchmark_format *const formats[] = {&format_multipl_e,   &format_mceval,
                                                         &format_humaneval_x, &format_humaneval,
                                                         &format_mbpp,        &format_decompile};

struct bytes benchmark_prefix_of_id(json_t *object)
{
    const char *id = record_text(object, "task_id").data;
    return id ? (struct bytes){id, strcspn(id, "/")} : bytes_of("");
}

void benchmark_read_usual_task(struct arena *arena, json_t *object, struct benchmark_task *task)
{
    (void)arena;
    task->prompt = record_text(object, "prompt");
    task->reference = record_text(object, "canonical_solution");
    task->tests = record_text(object, "test");
}

/* The first of the format's fields that the record lacks; or NULL. */
static const char *lacking_field(struct arena *arena, const struct benchmark_format *format,
                                 json_t *object)
{
    struct words fields = {0};
    words_add_split(arena, &fields, format->fields);
    for (size_t i = 0; i < fields.count; i++) {
        json_t *field = json_object_get(object, fields.items[i]);
        if (!(text_ends_with(fields.items[i], "_list")
                  ? json_array_size(field) > 0
                  : json_is_string(field) ||
                        (json_is_integer(field) && same_text(fields.items[i], "task_id"))))
            return fields.items[i];
    }
    return NULL;
}

static bool find_format(struct benchmark *benchmark, const struct record *record)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(wanted);
    /* In EvalPlus's own format `test` has only the original tests, which would score too high. */
    if (json_object_get(record->object, "plus_input"))
        return record_mistake(record, "this EvalPlus file has inputs but no answers; use the "
                                      "OriginFmt file of the same release");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!lacking_field(&arena, formats[i], record->object))
            return (benchmark->format = formats[i]) != NULL;
        buffer_printf(&wanted, "\n    %s: ", formats[i]->name);
        buffer_add_replacing(&wanted, bytes_of(formats[i]->fields), " ", ", ");
    }
    return record_mistake(record,
                          "this is not a known benchmark's task. Its fields are: %s\n"
                          "The problems come first, with the fields of one of these:%s",
                          record_field_names(&arena, record->object), wanted.data);
}

static bool find_language(struct benchmark *benchmark, const struct record *record)
{
    const struct benchmark_format *format = benchmark->format;
    const struct benchmark_language *language = format->languages;
    const struct bytes label =
        format->language_of ? format->language_of(record->object) : bytes_of(language->label);
    SCOPED_BUFFER(known);
    for (; language->key && !bytes_are(label, language->label); language++)
        buffer_printf(&known, "%s%s", known.size ? ", " : "", language->label);
    if (!language->key)
        return record_mistake(record, "%s in \"%.*s\" is not supported; these are: %s",
                              format->name, (int)smaller(label.size, 40), label.data, known.data);
    if (benchmark->language && benchmark->language != language)
        return record_mistake(record, "this task is in another language than the first");
    benchmark->language = language;
    return true;
}

const char *benchmark_id_of(const struct benchmark *benchmark, struct arena *arena, json_t *object)
{
    json_t *id = json_object_get(object, "task_id");
    return benchmark->format->id_of ? benchmark->format->id_of(arena, object)
           : json_is_integer(id)    ? arena_printf(arena, "%lld", json_integer_value(id))
                                    : json_string_value(id);
}

static void keep_task(struct benchmark *benchmark, struct benchmark_task task)
{
    struct arena *arena = &benchmark->arena;
    struct bytes *texts[] = {&task.prompt, &task.tests, &task.reference};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        *texts[i] = texts[i]->data ? arena_bytes(arena, *texts[i]) : *texts[i];
        imports_add(&benchmark->imports, *texts[i]);
    }
    task.id = arena_text(arena, bytes_of(task.id));
    task.level = task.level ? arena_text(arena, bytes_of(task.level)) : NULL;
    map_set(&benchmark->by_id, bytes_of(task.id), benchmark->task_count);
    if (task.prompt.size)
        map_set(&benchmark->by_prompt, task.prompt,
                map_get(&benchmark->by_prompt, task.prompt, NULL) ? SIZE_MAX
                                                                  : benchmark->task_count);
    benchmark->tasks = arena_grow(arena, benchmark->tasks, benchmark->task_count, sizeof task);
    benchmark->tasks[benchmark->task_count++] = task;
}

static void take_task(void *context, const struct record *record)
{
    struct benchmark *benchmark = context;
    SCOPED_ARENA(arena);
    if (!benchmark->language && (record->error->count || !find_format(benchmark, record)))
        return;
    const char *lacking = lacking_field(&arena, benchmark->format, record->object);
    struct benchmark_task task = {benchmark_id_of(benchmark, &arena, record->object),
                                  .line = record->line};
    size_t earlier = 0;
    if (lacking || !task.id) {
        record_mistake(record, "this task has no \"%s\"", lacking ? lacking : "task_id");
    } else if (map_get(&benchmark->by_id, bytes_of(task.id), &earlier)) {
        record_mistake(record, "the task %.80s is on line %zu already", task.id,
                       benchmark->tasks[earlier].line);
    } else if (find_language(benchmark, record)) {
        benchmark->format->read_task(&arena, record->object, &task);
        if (!text_trim(task.tests).size)
            record_mistake(record, "the task %.80s has no tests", task.id);
        else if (!end_report_is_possible(benchmark->language->key, task.tests))
            record_mistake(record, "the tests of %.80s have no function to start from", task.id);
        keep_task(benchmark, task);
    }
}

bool benchmark_load(struct benchmark *benchmark, const char *path, struct error *error)
{
    *benchmark = (struct benchmark){.path = path};
    if (!records_read(path, take_task, benchmark, error))
        return false;
    if (!benchmark->task_count)
        return error_input(error, "%s holds no task", path);
    imports_add(&benchmark->imports, bytes_of(benchmark->language->preamble));
    benchmark->is_evalplus = bytes_contain(benchmark->tasks->tests, "\ndef assertion(");
    return true;
}

void benchmark_free(struct benchmark *benchmark)
{
    map_free(&benchmark->by_id);
    map_free(&benchmark->by_prompt);
    buffer_free(&benchmark->imports);
    arena_free(&benchmark->arena);
}

void benchmark_add_program(struct buffer *out, const struct benchmark *benchmark,
                           const struct benchmark_task *task, struct completion completion,
                           bool reports_end)
{
    SCOPED_BUFFER(solution);
    buffer_add_bytes(&solution, bytes_of(benchmark->language->preamble));
    if (benchmark->format->add_solution) {
        benchmark->format->add_solution(&solution, task, completion);
    } else {
        if (completion.form != COMPLETION_WHOLE)
            buffer_add_bytes(&solution, task->prompt);
        buffer_add_bytes(&solution, completion.code);
    }
    buffer_add_char(&solution, '\n');
    if (reports_end) {
        end_report_add_program(out, benchmark->language->key, buffer_bytes(&solution), task->tests);
    } else {
        buffer_add_bytes(out, buffer_bytes(&solution));
        buffer_add_bytes(out, task->tests);
    }
}

void benchmark_describe(const struct benchmark *benchmark, struct suite *suite)
{
    const struct benchmark_language *language = benchmark->language;
    struct sample_rules *rules = arena_allocate(&suite->arena, 1, sizeof *rules);
    *rules = (struct sample_rules){buffer_bytes(&benchmark->imports),
                                   benchmark->format->failing_word, language->preamble};
    suite->samples = rules;
    suite->entry = language->entry;
    suite->prelude = false;
    suite->limits.cpu_us = benchmark->is_evalplus ? 60 * SECOND_US : benchmark->format->cpu_us;
    suite->limits.memory_bytes = benchmark->is_evalplus ? 4 * GIB : GIB;
    suite->limits.output_bytes = 64 * MIB;
    suite->limits.compile_cpu_us = 30 * SECOND_US;
    suite_add_languages(suite);
    for (struct language_setting *setting = suite->languages;
         setting < suite->languages + language_count; setting++) {
        if (!same_text(setting->language->key, language->key))
            continue;
        words_add_split(&suite->arena, &setting->flags, language->flags);
        imports_add_flags(&suite->arena, &setting->flags, rules->imports);
    }
    *suite_add_case(suite) = (struct test_case){
        .name = "tests", .input = bytes_of(""), .points = 1, .has_exit_status = true};
}

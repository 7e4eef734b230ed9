#include "judge/report/harness_results.h"

#include <time.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/results/evaluation.h"
#include "judge/results/json_values.h"

struct writing {
    const struct benchmark *benchmark;
    const struct samples *samples;
    const struct results *results;
    size_t next, end; /* among the samples */
    size_t suite, suite_start;
    json_t *record; /* of the sample that was last taken */
};

static const struct candidate_result *take(struct writing *writing, const struct sample **sample)
{
    const struct results *results = writing->results;
    while (writing->next >= writing->suite_start + results->suites[writing->suite]->candidate_count)
        writing->suite_start += results->suites[writing->suite++]->candidate_count;
    *sample = samples_visit(writing->samples, writing->next);
    if ((*sample)->record.size || !writing->samples->items->record.size) {
        json_decref(writing->record);
        writing->record =
            (*sample)->record.size
                ? record_parse((*sample)->record, NULL)
                : json_pack("{ss ss%}", "task_id", (*sample)->task->id, "completion",
                            (*sample)->completion.code.data, (*sample)->completion.code.size);
    }
    return &results->suites[writing->suite]->candidates[writing->next++ - writing->suite_start];
}

static const char *field_of(const struct candidate_result *result, const char *label)
{
    const struct explanation *explanation = result->cases->explanation;
    const char *text = explanation ? fields_find(&explanation->fields, label) : NULL;
    return text ? text : "";
}

static json_t *json_of_program(const struct writing *writing, const struct sample *sample)
{
    SCOPED_BUFFER(program);
    benchmark_add_program(&program, writing->benchmark, sample->task, sample->completion, false);
    return json_stringn(buffer_text(&program), program.size);
}

/* Python's is the exception's own text, which is empty for a bare assert. */
static json_t *json_of_result(const struct candidate_result *result)
{
    enum verdict verdict = sample_verdict(result);
    if (verdict == VERDICT_AC || verdict == VERDICT_TLE)
        return json_string(verdict == VERDICT_AC ? "passed" : "timed out");
    struct bytes said = bytes_of(field_of(result, "details"));
    if (!said.size && !bytes_start_with(sample_reason(result), "AssertionError: assert"))
        said = sample_reason(result);
    return json_pack("s+%", "failed: ", said.data, said.size);
}

/* A record that holds a list of samples gives a line for each. */
static json_t *take_line(struct writing *writing)
{
    const struct sample *sample = NULL;
    const struct candidate_result *result = take(writing, &sample);
    json_t *line = json_copy(writing->record);
    if (!json_object_del(line, "samples") || !json_object_del(line, "completions"))
        json_object_set_new(
            line, "completion",
            json_stringn(sample->completion.code.data, sample->completion.code.size));
    if (!json_object_get(line, "task_id"))
        json_object_set_new(line, "task_id", json_string(sample->task->id));
    if (writing->benchmark->format->layout == RESULTS_OF_HUMANEVAL_X)
        json_set_members(line,
                         json_pack("{sI so si ss so}", "completion_id", (json_int_t)sample->number,
                                   "test_code", json_of_program(writing, sample), "finish", -1,
                                   "file", "", "output", json_array()));
    json_set_members(line, json_pack("{so sb}", "result", json_of_result(result), "passed",
                                     sample_verdict(result) == VERDICT_AC));
    return line;
}

/* All the samples of one record. */
static json_t *take_task(struct writing *writing)
{
    const struct benchmark_task *task = writing->samples->items[writing->next].task;
    json_t *list = json_array();
    while (writing->next < writing->end && writing->samples->items[writing->next].task == task) {
        const struct sample *sample = NULL;
        const struct candidate_result *result = take(writing, &sample);
        enum verdict verdict = sample_verdict(result);
        const char *errors = result->build != VERDICT_AC     ? result->build_message
                             : field_of(result, "stderr")[0] ? field_of(result, "stderr")
                                                             : case_message(result->cases);
        json_array_append_new(
            list, json_pack("{so ss ss si ss sI}", "program", json_of_program(writing, sample),
                            "stdout", field_of(result, "printed"), "stderr", errors, "exit_code",
                            verdict == VERDICT_TLE ? -1 : verdict != VERDICT_AC, "status",
                            verdict == VERDICT_AC    ? "OK"
                            : verdict == VERDICT_CE  ? "SyntaxError"
                            : verdict == VERDICT_TLE ? "Timeout"
                                                     : "Exception",
                            "timestamp", (json_int_t)time(NULL)));
    }
    json_t *whole = json_copy(writing->record);
    json_object_del(whole, "completions");
    json_object_set_new(whole, "results", list);
    return whole;
}

static bool write_file(struct writing *writing, const char *path, bool is_of_one_task,
                       struct error *error)
{
    struct file_draft draft;
    if (!file_draft_open(&draft, path))
        return error_machine_errno(error, "cannot write %s", path);
    FILE *out = fdopen(dup(draft.fd), "w");
    for (bool goes_on = out; goes_on; goes_on = !is_of_one_task && writing->next < writing->end) {
        json_write(out, is_of_one_task ? take_task(writing) : take_line(writing),
                   JSON_ENSURE_ASCII);
        fputc('\n', out);
    }
    bool is_whole = out && fflush(out) == 0 && !ferror(out);
    return file_draft_finish(&draft, out && fclose(out) == 0 && is_whole) ||
           error_machine_errno(error, "cannot write %s", path);
}

/* A task's name becomes a file's, and a task that comes again gets a file of another name. */
static bool write_folder(struct writing *writing, const char *path, struct error *error)
{
    bool is_written = folder_make(path) || error_machine_errno(error, "cannot make %s", path);
    while (is_written && writing->next < writing->end) {
        SCOPED_ARENA(arena);
        SCOPED_BUFFER(name);
        const struct sample *first = &writing->samples->items[writing->next];
        buffer_add_replacing(&name, bytes_of(first->task->id), "/", "_");
        if (first->number)
            buffer_printf(&name, ".%u", first->number);
        buffer_add_text(&name, ".results.json");
        is_written = write_file(writing, path_join(&arena, path, name.data), true, error);
    }
    return is_written;
}

bool harness_results_write(const char *path, const struct benchmark *benchmark,
                           const struct samples *samples, const struct sample_set *set,
                           const struct results *results, struct error *error)
{
    struct writing writing = {benchmark, samples, results, set->start,
                              .end = set->start + set->count};
    bool is_written = benchmark->format->layout == RESULTS_OF_MULTIPL_E
                          ? write_folder(&writing, path, error)
                          : write_file(&writing, path, false, error);
    json_decref(writing.record);
    return is_written;
}

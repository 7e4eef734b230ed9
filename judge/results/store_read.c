/* Stored results, line by line. */
#include <errno.h>
#include <math.h>

#include "harness/base/paging.h"
#include "judge/results/json_package.h"
#include "judge/results/json_timing.h"
#include "judge/results/json_values.h"
#include "judge/results/store_reader.h"

#define DAMAGED "%s:%zu: this line of the stored results is damaged"

const char *store_text(struct store_reader *reader, json_t *string, enum text_style style)
{
    struct bytes text = {json_string_value(string), json_string_length(string)};
    return text.data ? visible_text(&reader->results->arena, text, style) : NULL;
}

bool store_read_text(struct store_reader *reader, json_t *object, const char *key,
                     enum text_style style, const char **text)
{
    return (*text = store_text(reader, json_object_get(object, key), style)) != NULL;
}

bool store_read_number(json_t *object, const char *key, uint64_t *number)
{
    json_t *value = json_object_get(object, key);
    *number = (uint64_t)json_integer_value(value);
    return json_is_integer(value) && json_integer_value(value) >= 0;
}

static bool read_index(json_t *object, const char *key, size_t count, size_t *index)
{
    return store_read_number(object, key, index) && *index < count;
}

bool store_read_verdict(json_t *object, const char *key, enum verdict *verdict)
{
    const char *code = json_string_value(json_object_get(object, key));
    return code && verdict_from_code(code, verdict);
}

static bool read_fields(struct store_reader *reader, json_t *object, struct fields *fields)
{
    enum { MOST_FIELDS = 64 };
    *fields = (struct fields){0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *text = json_string_value(json_object_iter_value(at));
        if (!text || fields->count == MOST_FIELDS)
            return false;
        fields_add(&reader->results->arena, fields, json_object_iter_key(at), bytes_of(text));
    }
    return true;
}

static struct candidate_result *candidate_of(struct store_reader *reader, json_t *line)
{
    size_t index = 0;
    return read_index(line, "candidate", reader->candidate_count, &index)
               ? &reader->current.suite->candidates[reader->positions[index]]
               : NULL;
}

static bool read_stress(struct store_reader *reader, json_t *line,
                        struct candidate_result *candidate)
{
    struct arena *arena = &reader->results->arena;
    json_t *search = json_object_get(line, "stress"),
           *counterexample = json_object_get(line, "counterexample");
    struct stress_result *stress = arena_allocate(arena, 1, sizeof *stress);
    candidate->stress = stress;
    if (reader->current.suite->case_count != 1 ||
        !store_read_number(search, "seed", &stress->first_seed) ||
        !store_read_number(search, "inputs", &stress->inputs_tried))
        return false;
    if (!json_is_object(counterexample))
        return true;
    stress->counterexample = json_text(arena, json_incref(counterexample));
    stress->is_for_folder = json_is_true(json_object_get(search, "for_folder"));
    store_read_text(reader, search, "saved_in", TEXT_ONE_LINE, &stress->saved_in);
    return store_read_number(search, "failing_seed", &stress->failing_seed) &&
           store_read_text(reader, search, "reduction", TEXT_ONE_LINE, &stress->reduction) &&
           store_read_text(reader, search, "case", TEXT_LINES, &stress->case_yaml);
}

/* Where shards disagree on a build, the worst counts, whichever file comes first. */
static int build_trouble(const struct candidate_result *candidate)
{
    return candidate->build == VERDICT_JE    ? 3
           : candidate_is_excused(candidate) ? 2
                                             : candidate->build == VERDICT_CE;
}

static bool read_build(struct store_reader *reader, json_t *line)
{
    struct candidate_result *candidate = candidate_of(reader, line);
    bool is_shard = reader->file->shard.count;
    if (!candidate || !store_read_verdict(line, "verdict", &candidate->build) ||
        !store_read_text(reader, line, "message", TEXT_LINES, &candidate->build_message))
        return false;
    const char *earlier_id = candidate->student_id;
    store_read_text(reader, line, "id", TEXT_ONE_LINE, &candidate->student_id);
    store_read_text(reader, line, "note", TEXT_LINES, &candidate->note);
    store_read_text(reader, line, "warnings", TEXT_LINES, &candidate->warnings);
    candidate->students_build_message = NULL;
    store_read_text(reader, line, "for_students", TEXT_LINES, &candidate->students_build_message);
    candidate->is_late = json_is_true(json_object_get(line, "late"));
    const struct candidate_result *before =
        is_shard ? &reader->current.before[candidate - reader->current.suite->candidates] : NULL;
    if (before && build_trouble(before) > build_trouble(candidate)) {
        candidate->build = before->build;
        candidate->build_message = before->build_message;
        candidate->students_build_message = before->students_build_message;
    }
    bool is_namesake = earlier_id && !results_are_alike(earlier_id, candidate->student_id);
    /* An earlier file's cases are no longer this candidate's. A shard may yet be resumed. */
    if ((verdict_is_failure(candidate->build) || is_namesake) && !is_shard)
        memset(candidate->cases, 0, reader->current.suite->case_count * sizeof *candidate->cases);
    return json_get_grades(json_object_get(line, "grades"), &reader->results->arena,
                           reader->current.suite, &candidate->grades) &&
           json_get_timings(line, &reader->results->arena, candidate) &&
           (!json_object_get(line, "stress") || read_stress(reader, line, candidate));
}

static bool read_input(struct store_reader *reader, json_t *line)
{
    size_t test = 0;
    return read_index(line, "case", reader->current.suite->case_count, &test) &&
           read_fields(reader, json_object_get(line, "input"),
                       &reader->current.suite->cases[test].input);
}

static bool read_case(struct store_reader *reader, json_t *line)
{
    struct candidate_result *candidate = candidate_of(reader, line);
    struct case_result result = {.has_run = true};
    size_t test = 0;
    if (!candidate || !read_index(line, "case", reader->current.suite->case_count, &test) ||
        !store_read_verdict(line, "verdict", &result.verdict) ||
        !store_read_number(line, "cpu_us", &result.cpu_us) ||
        !store_read_number(line, "wall_us", &result.wall_us) ||
        !store_read_number(line, "memory_kib", &result.memory_kib))
        return false;
    json_t *score = json_object_get(line, "score");
    if (verdict_is_failure(result.verdict) || score ||
        json_string_length(json_object_get(line, "message"))) {
        struct explanation *explanation =
            arena_allocate(&reader->results->arena, 1, sizeof *explanation);
        if (!store_read_text(reader, line, "message", TEXT_ONE_LINE, &explanation->message) ||
            !read_fields(reader, json_object_get(line, "details"), &explanation->fields))
            return false;
        store_read_text(reader, line, "place", TEXT_ONE_LINE, &explanation->place);
        explanation->has_score = json_is_number(score) && fabs(json_number_value(score)) <= 1e15;
        explanation->score = json_number_value(score);
        result.explanation = explanation;
    }
    candidate->cases[test] = result;
    paging_note_use(sizeof result * larger(reader->file->shard.count, 1));
    return true;
}

static bool read_end(struct store_reader *reader, json_t *line)
{
    uint64_t elapsed_us = 0;
    reader->file->has_ended = store_read_number(line, "elapsed_us", &elapsed_us);
    reader->results->elapsed_us += elapsed_us;
    store_read_text(reader, line, "suite_faults", TEXT_LINES, &reader->file->suite_faults);
    json_t *faulty = json_object_get(line, "faulty_suites");
    for (size_t i = 0; i < json_array_size(faulty); i++) {
        const char *path = store_text(reader, json_array_get(faulty, i), TEXT_ONE_LINE);
        if (path && !words_contain(&reader->results->faulty_suites, path))
            words_add(&reader->results->arena, &reader->results->faulty_suites, path);
    }
    return reader->file->has_ended;
}

static bool read_line(struct store_reader *reader, json_t *line)
{
    static const struct {
        const char *type;
        bool needs_suite;
        bool (*read)(struct store_reader *reader, json_t *line);
    } types[] = {{"case", true, read_case},
                 {"input", true, read_input},
                 {"build", true, read_build},
                 {"suite", false, store_read_suite},
                 {"end", false, read_end}};
    const char *type = json_string_value(json_object_get(line, "type"));
    for (size_t i = 0; type && i < COUNT_OF(types); i++)
        if (same_text(types[i].type, type))
            return (reader->current.suite || !types[i].needs_suite) && types[i].read(reader, line);
    return type != NULL; /* a later release may add kinds of line that we can do without */
}

void store_read_layers(struct store_reader *reader, json_t *layers, bool is_first)
{
    struct results *results = reader->results;
    struct words listed = {0};
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const char *layer = store_text(reader, json_array_get(layers, i), TEXT_ONE_LINE);
        if (layer)
            words_add(&results->arena, &listed, layer);
    }
    if (is_first)
        results->sandbox = listed;
    else
        results_keep_common_layers(results, &listed);
}

static bool read_header(struct store_reader *reader, json_t *line, const char *path,
                        struct error *error)
{
    const char *format = json_string_value(json_object_get(line, "format"));
    json_int_t version = json_integer_value(json_object_get(line, "version"));
    if (version > STORE_VERSION && format && same_text(format, "rookjudge results"))
        return error_input(error,
                           "%s is in results format version %lld, which is newer than this "
                           "rookjudge (it reads version %d); upgrade to read it",
                           path, version, STORE_VERSION);
    if (version < 1 || !format || !same_text(format, "rookjudge results"))
        return error_input(
            error,
            "%s does not hold rookjudge's stored results; those are written with -o NAME.jsonl",
            path);
    store_read_layers(reader, json_object_get(line, "sandbox"), reader->earlier_suites == 0);
    json_t *shard = json_object_get(line, "shard");
    json_int_t number = 0, count = 0;
    if (shard && (json_unpack(shard, "[II]", &number, &count) != 0 || number < 1 ||
                  number > count || count > MOST_SHARDS))
        return error_input(error, DAMAGED, path, (size_t)1);
    reader->file->shard = (struct shard){(size_t)number, (size_t)count};
    return true;
}

/* The first line is read with a bound, so that a large foreign file is refused at once. */
static ssize_t next_line(FILE *file, size_t number, char **text, size_t *room)
{
    enum { LONGEST_HEADER = 4096 };
    if (number > 1)
        return getline(text, room, file);
    *room = LONGEST_HEADER;
    *text = must_allocate(*room, 1);
    return fgets(*text, LONGEST_HEADER, file) ? (ssize_t)strlen(*text) : 0;
}

static bool read_lines(struct store_reader *reader, FILE *file, const char *path,
                       struct error *error)
{
    SCOPED(release_memory) char *text = NULL;
    size_t room = 0, damaged = 0;
    uint64_t offset = 0;
    ssize_t size;
    for (size_t number = 1; (size = next_line(file, number, &text, &room)) >= 0; number++) {
        struct bytes content = text_trim((struct bytes){text, (size_t)size});
        offset += (size_t)size;
        if (offset == 0 && !ferror(file))
            return error_input(
                error, "%s does not hold any results; its run may have been stopped or refused",
                path);
        if (number == 1 && bytes_start_with(content, "\xef\xbb\xbf"))
            content = bytes_after(content, 3);
        if (number > 1 && content.size == 0)
            continue;
        if (damaged) /* only the last line can have been torn */
            return error_input(error, DAMAGED, path, damaged);
        json_t *line = json_loadb(content.data, content.size, JSON_ALLOW_NUL, NULL);
        bool is_read =
            number == 1 ? read_header(reader, line, path, error) : line && read_line(reader, line);
        bool is_torn = !line && number > 1;
        json_decref(line);
        reader->file->sound_size = is_read ? offset : reader->file->sound_size;
        if (is_torn)
            damaged = number;
        else if (!is_read)
            return number > 1 && error_input(error, DAMAGED, path, number);
    }
    return !ferror(file) || error_input_errno(error, "cannot read %s", path);
}

bool store_read(struct results *results, const char *path, struct stored_file *stored,
                struct error *error)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return error_input_errno(error, "cannot read the results %s", path);
    struct store_reader reader = {results, stored, .earlier_suites = results->suite_count,
                                  .arena.is_paged = true};
    *stored = (struct stored_file){0};
    bool is_read = read_lines(&reader, file, path, error);
    fclose(file);
    free(reader.positions);
    arena_free(&reader.arena);
    for (size_t i = 0; is_read && !stored->shard.count && i < results->suite_count; i++)
        results_settle(results->suites[i]);
    return is_read;
}

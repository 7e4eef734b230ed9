/* A stored file may have been cut short, edited or made by something else, so nothing in it is
 * trusted: every index is checked, and every string is made visible again. */
#include <errno.h>
#include <math.h>

#include "harness/base/map.h"
#include "judge/results/json_package.h"
#include "judge/results/json_timing.h"
#include "judge/results/json_values.h"
#include "judge/results/store.h"

#define MOST_RESULTS UINT64_C(200000000)

struct reader {
    struct results *results;
    size_t earlier_suites;      /* those of other files, which this one's may merge into */
    struct suite_result *suite; /* that the lines are now about */
    size_t *positions;          /* of this file's candidates in it */
    size_t candidate_count;
    bool has_ended;
};

static const char *text_of(struct reader *reader, json_t *string, enum text_style style)
{
    struct bytes text = {json_string_value(string), json_string_length(string)};
    return text.data ? results_text(&reader->results->arena, text, style) : NULL;
}

static bool read_text(struct reader *reader, json_t *object, const char *key, enum text_style style,
                      const char **text)
{
    return (*text = text_of(reader, json_object_get(object, key), style)) != NULL;
}

static bool read_number(json_t *object, const char *key, uint64_t *number)
{
    json_t *value = json_object_get(object, key);
    *number = (uint64_t)json_integer_value(value);
    return json_is_integer(value) && json_integer_value(value) >= 0;
}

static bool read_index(json_t *object, const char *key, size_t count, size_t *index)
{
    return read_number(object, key, index) && *index < count;
}

static bool read_verdict(json_t *object, const char *key, enum verdict *verdict)
{
    const char *code = json_string_value(json_object_get(object, key));
    return code && verdict_from_code(code, verdict);
}

static bool read_fields(struct reader *reader, json_t *object, struct fields *fields)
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

static bool has_same_cases(const struct suite_result *a, const struct suite_result *b)
{
    bool same = same_text(a->name, b->name) && a->case_count == b->case_count;
    for (size_t i = 0; same && i < a->case_count; i++)
        same = same_text(a->cases[i].name, b->cases[i].name);
    return same;
}

static bool read_cases(struct reader *reader, json_t *line, struct suite_result *suite)
{
    json_t *names = json_object_get(line, "cases"), *unjudged = json_object_get(line, "unjudged");
    suite->case_count = json_array_size(names);
    suite->cases = arena_allocate(&reader->results->arena, suite->case_count, sizeof *suite->cases);
    for (size_t i = 0; i < suite->case_count; i++) {
        suite->cases[i] =
            (struct case_info){.name = text_of(reader, json_array_get(names, i), TEXT_ONE_LINE),
                               .is_judged = true,
                               .points = 1};
        if (!suite->cases[i].name)
            return false;
    }
    for (size_t i = 0; i < json_array_size(unjudged); i++) {
        size_t index = (size_t)json_integer_value(json_array_get(unjudged, i));
        if (index >= suite->case_count)
            return false;
        suite->cases[index].is_judged = false;
    }
    return json_is_array(names);
}

static bool read_scoring(struct reader *reader, json_t *scoring, struct suite_result *suite)
{
    json_t *groups = json_object_get(scoring, "groups"), *cases = json_object_get(scoring, "cases");
    suite->groups =
        arena_allocate(&reader->results->arena, json_array_size(groups), sizeof *suite->groups);
    for (; suite->group_count < json_array_size(groups); suite->group_count++) {
        json_t *group = json_array_get(groups, suite->group_count);
        suite->groups[suite->group_count].is_all_or_nothing =
            json_is_true(json_object_get(group, "all"));
        if (!read_text(reader, group, "name", TEXT_ONE_LINE,
                       &suite->groups[suite->group_count].name))
            return false;
    }
    for (size_t i = 0; scoring && i < suite->case_count; i++) {
        struct case_info *info = &suite->cases[i];
        json_int_t group = 0;
        int is_hidden = 0;
        if (json_unpack(json_array_get(cases, i), "[FIb]", &info->points, &group, &is_hidden) !=
                0 ||
            (size_t)group > suite->group_count || !(info->points >= -1e9 && info->points <= 1e9))
            return false;
        info->group = (size_t)group;
        info->is_hidden = is_hidden;
    }
    return json_get_aggregations(json_object_get(scoring, "aggregations"), &reader->results->arena,
                                 suite);
}

static bool read_candidates(struct reader *reader, json_t *list)
{
    struct arena *arena = &reader->results->arena;
    struct suite_result *suite = reader->suite;
    struct candidate_result *known = suite->candidates;
    SCOPED_MAP(positions);
    reader->candidate_count = json_array_size(list);
    reader->positions =
        must_resize(reader->positions, reader->candidate_count, sizeof *reader->positions);
    suite->candidates =
        arena_allocate(arena, suite->candidate_count + reader->candidate_count, sizeof *known);
    for (size_t i = 0; i < suite->candidate_count; i++) {
        suite->candidates[i] = known[i];
        map_set(&positions, bytes_of(known[i].name), i);
    }
    for (size_t i = 0; i < reader->candidate_count; i++) {
        json_t *entry = json_array_get(list, i);
        struct candidate_result candidate = {.build_message = ""};
        if (!read_text(reader, entry, "name", TEXT_ONE_LINE, &candidate.name) ||
            !read_text(reader, entry, "path", TEXT_ONE_LINE, &candidate.path) ||
            !json_get_expectations(json_object_get(entry, "expectations"), arena,
                                   &candidate.expectations) ||
            (json_object_get(entry, "expected_verdict") &&
             !read_verdict(entry, "expected_verdict", &candidate.expected)))
            return false;
        if (map_get(&positions, bytes_of(candidate.name), &reader->positions[i]))
            continue;
        candidate.cases = arena_allocate(arena, suite->case_count, sizeof *candidate.cases);
        reader->positions[i] = suite->candidate_count;
        suite->candidates[suite->candidate_count++] = candidate;
    }
    return true;
}

static bool read_suite(struct reader *reader, json_t *line)
{
    json_t *candidates = json_object_get(line, "candidates");
    struct suite_result suite = {.stops_at_failure =
                                     json_is_true(json_object_get(line, "fail_fast")),
                                 .is_selection = json_is_true(json_object_get(line, "selection"))};
    if (!read_text(reader, line, "name", TEXT_ONE_LINE, &suite.name) ||
        !read_text(reader, line, "path", TEXT_ONE_LINE, &suite.path) ||
        !read_number(line, "time_limit_us", &suite.cpu_limit_us) ||
        !read_number(line, "memory_limit_bytes", &suite.memory_limit_bytes) ||
        !read_cases(reader, line, &suite) || json_array_size(candidates) == 0 ||
        suite.case_count * json_array_size(candidates) > MOST_RESULTS)
        return false;
    if (!read_scoring(reader, json_object_get(line, "scoring"), &suite))
        return false;
    read_text(reader, line, "time_limit_origin", TEXT_ONE_LINE, &suite.cpu_limit_origin);
    suite.is_class = json_is_true(json_object_get(line, "class"));
    json_get_comparison(json_object_get(line, "comparison"), &reader->results->arena, &suite);
    reader->suite = NULL;
    for (size_t i = 0; i < reader->earlier_suites && !reader->suite; i++)
        /* Ranks and ratios hold only within the run that measured them. */
        if (!suite.is_comparison && !reader->results->suites[i]->is_comparison &&
            has_same_cases(reader->results->suites[i], &suite))
            reader->suite = reader->results->suites[i];
    if (!reader->suite)
        *(reader->suite = results_add_suite(reader->results)) = suite;
    reader->suite->stops_at_failure &= suite.stops_at_failure;
    return read_candidates(reader, candidates);
}

static struct candidate_result *candidate_of(struct reader *reader, json_t *line)
{
    size_t index = 0;
    return read_index(line, "candidate", reader->candidate_count, &index)
               ? &reader->suite->candidates[reader->positions[index]]
               : NULL;
}

static bool read_stress(struct reader *reader, json_t *line, struct candidate_result *candidate)
{
    struct arena *arena = &reader->results->arena;
    json_t *search = json_object_get(line, "stress"),
           *counterexample = json_object_get(line, "counterexample");
    struct stress_result *stress = arena_allocate(arena, 1, sizeof *stress);
    candidate->stress = stress;
    if (reader->suite->case_count != 1 || !read_number(search, "seed", &stress->first_seed) ||
        !read_number(search, "inputs", &stress->inputs_tried))
        return false;
    if (!json_is_object(counterexample))
        return true;
    stress->counterexample = json_text(arena, json_incref(counterexample));
    read_text(reader, search, "saved_in", TEXT_ONE_LINE, &stress->saved_in);
    return read_number(search, "failing_seed", &stress->failing_seed) &&
           read_text(reader, search, "reduction", TEXT_ONE_LINE, &stress->reduction) &&
           read_text(reader, search, "case", TEXT_LINES, &stress->case_yaml);
}

static bool read_build(struct reader *reader, json_t *line)
{
    struct candidate_result *candidate = candidate_of(reader, line);
    if (!candidate || !read_verdict(line, "verdict", &candidate->build) ||
        !read_text(reader, line, "message", TEXT_LINES, &candidate->build_message))
        return false;
    read_text(reader, line, "id", TEXT_ONE_LINE, &candidate->student_id);
    read_text(reader, line, "note", TEXT_LINES, &candidate->note);
    read_text(reader, line, "warnings", TEXT_LINES, &candidate->warnings);
    candidate->is_late = json_is_true(json_object_get(line, "late"));
    if (verdict_is_failure(
            candidate->build)) /* an earlier file's cases are no longer this candidate's */
        memset(candidate->cases, 0, reader->suite->case_count * sizeof *candidate->cases);
    return json_get_timings(line, &reader->results->arena, candidate) &&
           (!json_object_get(line, "stress") || read_stress(reader, line, candidate));
}

static bool read_input(struct reader *reader, json_t *line)
{
    size_t test = 0;
    return read_index(line, "case", reader->suite->case_count, &test) &&
           read_fields(reader, json_object_get(line, "input"), &reader->suite->cases[test].input);
}

static bool read_case(struct reader *reader, json_t *line)
{
    struct candidate_result *candidate = candidate_of(reader, line);
    struct case_result result = {.has_run = true};
    size_t test = 0;
    if (!candidate || !read_index(line, "case", reader->suite->case_count, &test) ||
        !read_verdict(line, "verdict", &result.verdict) ||
        !read_number(line, "cpu_us", &result.cpu_us) ||
        !read_number(line, "wall_us", &result.wall_us) ||
        !read_number(line, "memory_kib", &result.memory_kib))
        return false;
    json_t *score = json_object_get(line, "score");
    if (result.verdict != VERDICT_AC || score ||
        json_string_length(json_object_get(line, "message"))) {
        struct explanation *explanation =
            arena_allocate(&reader->results->arena, 1, sizeof *explanation);
        if (!read_text(reader, line, "message", TEXT_ONE_LINE, &explanation->message) ||
            !read_fields(reader, json_object_get(line, "details"), &explanation->fields))
            return false;
        explanation->has_score = json_is_number(score) && fabs(json_number_value(score)) <= 1e15;
        explanation->score = json_number_value(score);
        result.explanation = explanation;
    }
    candidate->cases[test] = result;
    return true;
}

static bool read_end(struct reader *reader, json_t *line)
{
    uint64_t elapsed_us = 0;
    reader->has_ended = read_number(line, "elapsed_us", &elapsed_us);
    reader->results->elapsed_us += elapsed_us;
    return reader->has_ended;
}

static bool read_line(struct reader *reader, json_t *line)
{
    static const struct {
        const char *type;
        bool needs_suite;
        bool (*read)(struct reader *reader, json_t *line);
    } types[] = {{"case", true, read_case},
                 {"input", true, read_input},
                 {"build", true, read_build},
                 {"suite", false, read_suite},
                 {"end", false, read_end}};
    const char *type = json_string_value(json_object_get(line, "type"));
    for (size_t i = 0; type && i < COUNT_OF(types); i++)
        if (same_text(types[i].type, type))
            return (reader->suite || !types[i].needs_suite) && types[i].read(reader, line);
    return type != NULL; /* a later release may add kinds of line that we can do without */
}

static bool read_header(struct reader *reader, json_t *line, const char *path, struct error *error)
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
    struct results *results = reader->results;
    json_t *layers = json_object_get(line, "sandbox");
    struct words common = {0}; /* a merged run can claim only what all its parts had */
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const char *layer = text_of(reader, json_array_get(layers, i), TEXT_ONE_LINE);
        if (layer && (reader->earlier_suites == 0 || words_contain(&results->sandbox, layer)))
            words_add(&results->arena, &common, layer);
    }
    results->sandbox = common;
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

static bool read_lines(struct reader *reader, FILE *file, const char *path, struct error *error)
{
    SCOPED(release_memory) char *text = NULL;
    size_t room = 0, damaged = 0;
    ssize_t size;
    for (size_t number = 1; (size = next_line(file, number, &text, &room)) >= 0; number++) {
        struct bytes content = text_trim((struct bytes){text, (size_t)size});
        if (number == 1 && bytes_start_with(content, "\xef\xbb\xbf"))
            content = bytes_after(content, 3);
        if (number > 1 && content.size == 0)
            continue;
        if (damaged) /* only the last line can have been torn */
            return error_input(error, "%s:%zu: this line of the stored results is damaged", path,
                               damaged);
        json_t *line = json_loadb(content.data, content.size, JSON_ALLOW_NUL, NULL);
        bool is_read =
            number == 1 ? read_header(reader, line, path, error) : line && read_line(reader, line);
        bool is_torn = !line && number > 1;
        json_decref(line);
        if (is_torn)
            damaged = number;
        else if (!is_read)
            return number > 1 &&
                   error_input(error, "%s:%zu: this line of the stored results is damaged", path,
                               number);
    }
    return !ferror(file) || error_input_errno(error, "cannot read %s", path);
}

bool store_read(struct results *results, const char *path, void (*warn)(const char *format, ...),
                struct error *error)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return error_input_errno(error, "cannot read the results %s", path);
    struct reader reader = {.results = results, .earlier_suites = results->suite_count};
    bool is_read = read_lines(&reader, file, path, error);
    fclose(file);
    free(reader.positions);
    for (size_t i = 0; is_read && i < results->suite_count; i++)
        results_settle(results->suites[i]);
    if (is_read && !reader.has_ended)
        warn("%s is from a run that did not finish; what it had not done is shown as SKIP", path);
    return is_read;
}

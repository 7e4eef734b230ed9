/* A Polygon package's limits and programs. */
#include "judge/suite/polygon/polygon.h"

#include "harness/archive/entry.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/table.h"

bool polygon_is_at(const char *folder)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(text);
    const char *path = path_join(&arena, folder, "problem.xml");
    return file_is_regular(path) && file_read(path, 16 * MIB, &text) &&
           bytes_contain(buffer_bytes(&text), "<judging");
}

bool polygon_mistake(const struct polygon *polygon, const struct element *element,
                     const char *format, ...)
{
    SCOPED_BUFFER(cause);
    BUFFER_ADD_FORMATTED(&cause, format);
    return error_input(polygon->error, "%s:%u: %s", polygon->path,
                       (element ? element : polygon->problem)->line, buffer_text(&cause));
}

/* NULL, with an error, for one that leads outside the package. It need not exist. */
static const char *polygon_path(const struct polygon *polygon, const struct element *element,
                                const char *name)
{
    SCOPED_ARENA(arena);
    const char *path = path_join(polygon->arena, polygon->folder, name),
               *real = path_resolve(&arena, path);
    bool is_inside = !real || path_is_within(real, path_resolve(&arena, polygon->folder)) ||
                     suite_shares(polygon->suite, real);
    if (*name && is_inside && !entry_path_escapes(name, 0))
        return path;
    polygon_mistake(polygon, element,
                    *name ? "\"%s\" leads outside the package" : "this needs a path%s", name);
    return NULL;
}

const char *polygon_numbered(const struct polygon *polygon, const struct element *testset,
                             const char *pattern, size_t number)
{
    const struct element *element = xml_find(testset, pattern);
    const char *text = element ? element->text : "", *mark = strchr(text, '%');
    char *end = NULL;
    long width = mark ? strtol(mark + 1, &end, 10) : 0;
    if (mark && *end == 'd' && width >= 0 && width < 20)
        return polygon_path(polygon, element,
                            arena_printf(polygon->arena, "%.*s%0*zu%s", (int)(mark - text), text,
                                         (int)width, number, end + 1));
    polygon_mistake(polygon, element ? element : testset, "<%s> should be such as tests/%%02d",
                    pattern);
    return NULL;
}

bool polygon_read_program(const struct polygon *polygon, const struct element *holder,
                          struct program *program)
{
    const struct element *source = xml_find(holder, "source");
    const char *path =
        polygon_path(polygon, source ? source : holder, xml_attribute(source, "path"));
    SCOPED_ERROR(why);
    if (!path)
        return false;
    if (!program_read(polygon->arena, path, NULL, program, &why))
        return polygon_mistake(polygon, source, "%s", error_text(&why));
    if (text_matches_any(xml_attribute(source, "type"), "python.2 python.pypy2")) {
        program->language = NULL;
        program->foreign_language = "Python 2";
    }
    /* Polygon lays the resources beside whatever it compiles. */
    program_add_mentioned(polygon->arena, program,
                          path_join(polygon->arena, polygon->folder, "files"));
    if (program->language && program->language->has_headers)
        program_add_mentioned(polygon->arena, program, path_folder(polygon->arena, path));
    program_guess_convention(program);
    program->convention = CONVENTION_TESTLIB;
    program->has_stated_convention = true;
    return true;
}

static bool read_judge(struct polygon *polygon, const char *name, struct programs *programs)
{
    const struct element *holder = xml_find(xml_find(polygon->problem, "assets"), name);
    struct program program = {0};
    if (!holder)
        return true;
    if (!polygon_read_program(polygon, holder, &program))
        return false;
    if (same_text(xml_attribute(xml_find(polygon->problem, "judging"),
                                "treat-points-from-checker-as-percent"),
                  "true"))
        program.full_score = 100;
    programs_add(polygon->arena, programs, &program);
    return program.language ||
           polygon_mistake(polygon, holder, "the %s is in %s, which is not supported", name,
                           program.foreign_language ? program.foreign_language : "a language");
}

static bool read_helpers(struct polygon *polygon)
{
    struct suite *suite = polygon->suite;
    struct programs interactors = {0};
    if (!read_judge(polygon, "checker", &suite->checkers) ||
        !read_judge(polygon, "interactor", &interactors))
        return false;
    suite->interactor = interactors.items;
    const struct element *lone =
        xml_find(polygon->problem, "assets/validator"); /* in old packages */
    for (const struct element *each =
             lone ? lone : xml_find(polygon->problem, "assets/validators/validator");
         each; each = xml_next_like(each)) {
        struct program validator = {0};
        if (!polygon_read_program(polygon, each, &validator))
            return false;
        programs_add(polygon->arena, &suite->input_validators, &validator);
    }
    return true;
}

/* A resource that is for solutions, such as an olympiad's grader, is built with each. */
static bool read_included(struct polygon *polygon)
{
    FOR_EACH_ELEMENT (resource, polygon->problem, "files/resources/file") {
        bool is_for_solutions = false;
        FOR_EACH_ELEMENT (asset, resource, "assets/asset")
            is_for_solutions |= same_text(xml_attribute(asset, "name"), "solution");
        if (!is_for_solutions)
            continue;
        const char *path = polygon_path(polygon, resource, xml_attribute(resource, "path"));
        struct program holder;
        if (!path || !program_read(polygon->arena, path, NULL, &holder, polygon->error))
            return false;
        for (size_t i = 0; i < language_count; i++)
            if (text_has_name(bytes_of(xml_attribute(resource, "for-types")), languages[i]->key))
                named_files_add(polygon->arena, &polygon->suite->languages[i].included,
                                *holder.files.items);
    }
    return true;
}

static bool read_limit(const struct polygon *polygon, const char *name, uint64_t unit,
                       uint64_t *limit)
{
    const struct element *element = xml_find(polygon->testset, name);
    char *end = NULL;
    uint64_t number = element ? strtoull(element->text, &end, 10) : 0;
    *limit = number * unit;
    return (number && !*end && number <= 1024 * GIB / unit) ||
           polygon_mistake(polygon, element ? element : polygon->testset,
                           "<%s> should be a number above zero", name);
}

static bool read_stream(const struct polygon *polygon, const struct element *judging,
                        const char *attribute, const char **file)
{
    const char *name = xml_attribute(judging, attribute);
    *file = *name && !text_is_one_of(bytes_of(name), "stdin stdout") && !polygon->suite->interactor
                ? name
                : NULL;
    return !(strchr(name, '/') || text_is_one_of(bytes_of(name), ". ..")) ||
           polygon_mistake(polygon, judging, "%s should be a plain name", attribute);
}

static bool read_judging(struct polygon *polygon)
{
    struct suite *suite = polygon->suite;
    const struct element *judging = xml_find(polygon->problem, "judging");
    FOR_EACH_ELEMENT (testset, judging, "testset")
        if (!polygon->testset || same_text(xml_attribute(testset, "name"), "tests"))
            polygon->testset = testset;
    if (!polygon->testset)
        return polygon_mistake(polygon, judging, "there is no <testset>");
    if (strtol(xml_attribute(judging, "run-count"), NULL, 10) > 1)
        return polygon_mistake(polygon, judging,
                               "problems that run a solution twice are not supported");
    suite->limits.compile_memory_bytes = suite->limits.checker_memory_bytes = 2 * GIB;
    suite->limits.compile_cpu_us = suite->limits.checker_cpu_us = 60 * SECOND_US;
    suite->time_rule = (struct time_rule){.factor = 2, .margin = 1};
    return read_limit(polygon, "time-limit", MILLISECOND_US, &suite->limits.cpu_us) &&
           read_limit(polygon, "memory-limit", 1, &suite->limits.memory_bytes) &&
           read_stream(polygon, judging, "input-file", &suite->stdio.input) &&
           read_stream(polygon, judging, "output-file", &suite->stdio.output);
}

static void read_name(struct polygon *polygon)
{
    const char *name = xml_attribute(polygon->problem, "short-name");
    FOR_EACH_ELEMENT (each, polygon->problem, "names/name")
        if (each == xml_find(polygon->problem, "names/name") ||
            same_text(xml_attribute(each, "language"), "english"))
            name = xml_attribute(each, "value");
    polygon->suite->name = *name ? name : polygon->suite->name;
}

bool polygon_read_suite(struct suite *suite, const char *folder, struct error *error)
{
    struct polygon polygon = {suite, &suite->arena, error, folder,
                              .path = path_join(&suite->arena, folder, "problem.xml")};
    polygon.problem = xml_read(&suite->arena, polygon.path, error);
    if (!polygon.problem)
        return false;
    suite->rules.check = CHECK_TOKENS;
    suite->repairs_text = true; /* most packages are made for Windows */
    suite->errors_are_free = suite->defines_online_judge = true;
    suite_add_languages(suite);
    read_name(&polygon);
    return read_helpers(&polygon) && read_judging(&polygon) && read_included(&polygon) &&
           polygon_read_tests(&polygon) && polygon_read_solutions(&polygon) &&
           polygon_score(&polygon) && polygon_read_self_tests(&polygon);
}

/* A package's own solutions, and what each is expected to get. */
#include <math.h>
#include <strings.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/suite/package/package.h"
#include "judge/suite/verdict.h"

enum { MARKED_COMPILE_ERROR = OUTCOME_ANY + 1 }; /* the format has no rule for it */

static const struct expectation anything = {.permitted = OUTCOME_ANY, .required = OUTCOME_ANY};

static void imply_bounds(const struct package *package, struct expectation *expectation)
{
    expectation->bounds_time_from_below = package->is_legacy
                                              ? expectation->permitted == OUTCOME_AC
                                              : !(expectation->permitted & OUTCOME_TLE);
    expectation->bounds_time_from_above = expectation->required == OUTCOME_TLE;
}

/* DOMjudge lets a source list the verdicts that it may get, after this mark. */
static unsigned outcomes_in_source(const struct program *program)
{
    static const char *const words[] = {
        "CORRECT ACCEPTED", "WRONG-ANSWER WRONG_ANSWER NO-OUTPUT OUTPUT-LIMIT",
        "TIMELIMIT TIME_LIMIT_EXCEEDED", "RUN-ERROR RUN_TIME_ERROR", "COMPILER-ERROR"};
    unsigned outcomes = 0;
    for (size_t i = 0; i < program->files.count; i++) {
        const char *mark = strstr(program->files.items[i].content.data, "@EXPECTED_RESULTS@");
        struct bytes line = {mark, mark ? strcspn(mark, "\n") : 0};
        for (unsigned bit = 0; bit < COUNT_OF(words); bit++) {
            SCOPED_ARENA(arena);
            for (struct bytes rest = bytes_of(words[bit]), word; text_next_word(&rest, &word);)
                outcomes |= (unsigned)bytes_contain(line, arena_text(&arena, word)) << bit;
        }
    }
    return outcomes;
}

/* Legacy packages were checked by their overall verdict, so many break the stricter table. */
static void expect_by_folder(struct package *package, struct jury_solution *solution,
                             const char *folder)
{
    struct expectation expectation = anything;
    unsigned marked = package->is_legacy ? outcomes_in_source(&solution->program) : 0;
    for (const struct verdict_folder *row = verdict_folders; row->name; row++)
        if (row->required && same_text(row->name, folder))
            expectation = (struct expectation){
                .origin = folder,
                .permitted = package->is_legacy ? row->legacy_permitted : row->permitted,
                .required = row->required,
                .sufficient = package->is_legacy ? row->required : 0};
    if (package->is_scored && same_text(folder, "partially_accepted") &&
        (package->is_legacy || package->is_draft)) {
        const struct suite *suite = package->suite;
        expectation.origin = folder;
        expectation.is_partial = true;
        expectation.sufficient = package->is_legacy ? OUTCOME_AC : 0;
        expectation.has_score = suite->has_best_score && package->folders->has_range;
        expectation.least_score = expectation.most_score =
            expectation.has_score ? suite->best_score : 0;
    }
    if (marked && !expectation.is_partial)
        expectation = (struct expectation){.origin = "@EXPECTED_RESULTS@",
                                           .permitted = marked | OUTCOME_AC,
                                           .required = marked,
                                           .sufficient = marked};
    imply_bounds(package, &expectation);
    if (expectation.origin && !(marked & MARKED_COMPILE_ERROR))
        expectations_add(package->arena, &solution->expectations, expectation);
}

/* The outcomes that a word of @EXPECTED_GRADES@ stands for; 0 if it is no verdict. */
static unsigned outcomes_of_grade(struct bytes word)
{
    return bytes_are(word, "AC")                ? OUTCOME_AC
           : bytes_are(word, "WA")              ? OUTCOME_WA
           : bytes_are(word, "TLE")             ? OUTCOME_TLE
           : bytes_are(word, "OLE")             ? OUTCOME_WA | OUTCOME_RTE
           : text_is_one_of(word, "RTE RE MLE") ? OUTCOME_RTE
                                                : 0;
}

static struct words subtasks_of(struct package *package)
{
    struct words names = {0};
    for (size_t i = 1; i < package->folder_count; i++)
        if (same_text(package->folders[package->folders[i].parent].name, "secret"))
            words_add(package->arena, &names, package->folders[i].name);
    return names;
}

static bool forgives_failures(const struct suite *suite, const char *group)
{
    const struct aggregation *rule =
        suite->aggregations ? &suite->aggregations[suite_group_named(suite, group)] : NULL;
    return rule && (rule->accepts_any || rule->accepts_always);
}

/* Olympiads mark a source with the verdict of each group under secret, in order. */
static void expect_by_grades(struct package *package, struct jury_solution *solution)
{
    static const char mark[] = "@EXPECTED_GRADES@";
    const char *found = NULL;
    for (size_t i = 0; !found && i < solution->program.files.count; i++)
        found = strstr(solution->program.files.items[i].content.data, mark);
    if (!found)
        return;
    found += strlen(mark);
    found += *found == ':';
    const struct words groups = subtasks_of(package);
    unsigned *grades = arena_allocate(package->arena, groups.count + 1, sizeof *grades);
    size_t count = 0;
    for (struct bytes rest = {found, strcspn(found, "\n")}, word;
         count <= groups.count && text_next_word(&rest, &word) &&
         (grades[count] = outcomes_of_grade(word));)
        count++;
    if (count != groups.count) {
        suite_warn(package->suite,
                   "%s: %s is not checked, as it needs a verdict for each of the %zu groups in "
                   "data/secret",
                   solution->program.path, mark, groups.count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        bool passes_all =
            grades[i] == OUTCOME_AC && !forgives_failures(package->suite, groups.items[i]);
        expectations_add(package->arena, &solution->expectations,
                         (struct expectation){.origin = mark,
                                              .cases = groups.items[i],
                                              .permitted = passes_all ? OUTCOME_AC : OUTCOME_ANY,
                                              .required = grades[i]});
    }
}

static bool is_no_solution(const struct suite *suite, const struct jury_solution *solution)
{
    const char *name = path_name(solution->name);
    return (!solution->program.language && strncasecmp(name, "readme", strlen("readme")) == 0) ||
           path_is_header(name) ||
           text_has_word(bytes_of(suite->takes_answers ? ".md" : ".md .txt .class .o .pyc"),
                         path_extension(name));
}

static bool find_solutions(struct package *package, const char *top)
{
    struct suite *suite = package->suite;
    struct arena *arena = package->arena;
    struct words kinds = {0};
    if (!package_children(package, top, &kinds))
        return false;
    for (size_t i = 0; i < kinds.count; i++) {
        struct words names = {0};
        if (!package_children(package, path_join(arena, top, kinds.items[i]), &names))
            return false;
        for (size_t j = 0; j < names.count; j++) {
            struct jury_solution solution = {.name =
                                                 path_join(arena, kinds.items[i], names.items[j])};
            if (!package_read_program(package, path_join(arena, top, solution.name),
                                      &solution.program))
                return false;
            if (is_no_solution(suite, &solution))
                continue;
            solution.program.has_scripts = false; /* the format allows them only to validators */
            solution.should_score_best =
                package->is_scored && same_text(kinds.items[i], "accepted");
            expect_by_folder(package, &solution, kinds.items[i]);
            expect_by_grades(package, &solution);
            suite_add_jury(suite, &solution);
        }
    }
    return true;
}

struct rule_reader {
    struct package *package;
    struct yaml_file *file;
    struct jury_solution *solution;
};

static bool read_outcomes(struct rule_reader *reader, const struct node *node, unsigned *outcomes)
{
    static const char *const names[] = {"AC", "WA", "TLE", "RTE"};
    if (!node)
        return true;
    *outcomes = 0;
    for (size_t i = 0, bit = 0; i < (node->shape == NODE_LIST ? node->count : 1); i++) {
        if (!yaml_read_choice(reader->file, node->shape == NODE_LIST ? &node->items[i] : node,
                              "a list of verdicts", KEYS(names), &bit))
            return false;
        *outcomes |= 1U << bit;
    }
    return *outcomes || yaml_mistake(reader->file, node->place, "this list needs a verdict");
}

static bool read_score(struct rule_reader *reader, const struct node *node,
                       struct expectation *expectation)
{
    long double ends[2] = {0};
    if (!node)
        return true;
    bool is_range = node->shape == NODE_LIST && node->count == 2;
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (!yaml_read_number(reader->file, is_range ? &node->items[i] : node, "\"score\"",
                              &ends[i]))
            return false;
    reader->solution->should_score_best = false;
    expectation->has_score = true;
    expectation->is_partial = false;
    expectation->least_score = fmax((double)ends[0], -1e300);
    expectation->most_score = fmin((double)ends[1], 1e300);
    return reader->package->is_scored ||
           yaml_mistake(reader->file, node->place,
                        "\"score\" is for problems of \"type: scoring\"");
}

static bool read_use_for_limit(struct rule_reader *reader, const struct node *node,
                               struct expectation *expectation)
{
    static const char *const names[] = {"lower", "upper", "false", "true"};
    size_t use = 3;
    if (!yaml_read_choice(reader->file, node, "\"use_for_time_limit\"", KEYS(names), &use))
        return false;
    imply_bounds(reader->package, expectation);
    expectation->bounds_time_from_below =
        use == 0 || (use != 2 && expectation->bounds_time_from_below);
    expectation->bounds_time_from_above =
        use == 1 || (use != 2 && expectation->bounds_time_from_above);
    return true;
}

static const char *text_under(struct rule_reader *reader, const struct node *rule, const char *key)
{
    const struct node *node = yaml_find(rule, key);
    struct bytes text = {0};
    return node && yaml_read_text(reader->file, node, key, &text)
               ? arena_text(reader->package->arena, text)
               : NULL;
}

static bool read_expectation(struct rule_reader *reader, const struct node *rule,
                             struct expectation *expectation)
{
    if (rule->shape != NODE_MAPPING && !node_is_null(rule))
        return yaml_wrong_kind(reader->file, rule, "a rule",
                               "a mapping, such as {permitted: [AC, TLE]}");
    if (yaml_find(rule, "permitted") || yaml_find(rule, "required"))
        expectation->sufficient = 0;
    const struct suite *suite = reader->package->suite;
    struct program *validator = suite->interactor ? suite->interactor : suite->checkers.items;
    expectation->message = text_under(reader, rule, "message");
    if (expectation->message && validator &&
        !words_contain(&validator->sought_words, expectation->message))
        words_add(reader->package->arena, &validator->sought_words, expectation->message);
    if (yaml_find(rule, "permitted") && expectation->required == OUTCOME_AC)
        expectation->required = OUTCOME_ANY; /* accepted/ requires nothing of itself */
    return read_outcomes(reader, yaml_find(rule, "permitted"), &expectation->permitted) &&
           read_outcomes(reader, yaml_find(rule, "required"), &expectation->required) &&
           read_score(reader, yaml_find(rule, "score"), expectation) &&
           read_use_for_limit(reader, yaml_find(rule, "use_for_time_limit"), expectation);
}

static bool read_pattern(struct yaml_file *file, const struct node *key)
{
    return (key->shape == NODE_SCALAR && path_pattern_is_sound(key->text)) ||
           yaml_wrong_kind(file, key, "a key", "a pattern with at most 8 pairs of braces");
}

/* No name in a package has a space, so those of "{a, b}" are only layout. */
static const char *pattern_of(struct arena *arena, const struct node *key)
{
    SCOPED_BUFFER(pattern);
    buffer_add_replacing(&pattern, node_text(key), " ", "");
    return arena_text(arena, buffer_bytes(&pattern));
}

static bool read_case_rule(struct rule_reader *reader, const struct node *key, const char *origin)
{
    YAML_KEYS(rule_keys, permitted, required, score, message, use_for_time_limit);
    struct rule_keys found;
    const struct suite *suite = reader->package->suite;
    struct expectation expectation = anything;
    expectation.cases = pattern_of(reader->package->arena, key);
    bool has_case = false;
    for (size_t i = 0; i < suite->case_count && !has_case; i++)
        has_case = path_matches(expectation.cases, suite->cases[i].name, true);
    if (!has_case)
        return yaml_mistake(
            reader->file, key->place,
            "\"%.60s\" is neither a key of a rule nor a pattern that matches a case", key->text);
    expectation.origin = origin;
    return package_read_keys(reader->file, key + 1, "a rule for some cases", rule_keys_names, "",
                             &found) &&
           read_expectation(reader, key + 1,
                            expectations_add(reader->package->arena,
                                             &reader->solution->expectations, expectation));
}

static void choose_entry(struct program *program, const char *wanted)
{
    for (size_t i = 0; i < program->files.count; i++) {
        const char *name = program->files.items[i].name;
        const char *last = strrchr(wanted, '.') ? strrchr(wanted, '.') + 1 : wanted;
        if (same_text(name, wanted) || bytes_are(path_without_extension(path_name(name)), last))
            program->entry = name;
    }
}

static bool apply_rule(struct rule_reader *reader, const struct node *key)
{
    static const char own_keys[] = "permitted required score message use_for_time_limit language "
                                   "entrypoint authors model_solution";
    struct jury_solution *solution = reader->solution;
    const struct node *rule = key + 1;
    struct expectation fresh = anything, *first = solution->expectations.items;
    fresh.origin = arena_text(reader->package->arena, node_text(key));
    bool replaces = first && same_text(first->origin, fresh.origin);
    if (!read_expectation(
            reader, rule,
            replaces ? first
                     : expectations_add(reader->package->arena, &solution->expectations, fresh)))
        return false;
    const char *language = text_under(reader, rule, "language"),
               *entry = text_under(reader, rule, "entrypoint");
    if (language)
        program_set_language(reader->package->arena, &solution->program, language);
    if (entry)
        choose_entry(&solution->program, entry);
    for (size_t i = 0; rule->shape == NODE_MAPPING && i < rule->count; i += 2)
        if (!read_pattern(reader->file, &rule->items[i]) ||
            (!text_has_word(bytes_of(own_keys), rule->items[i].text) &&
             !read_case_rule(reader, &rule->items[i], fresh.origin)))
            return false;
    return reader->file->error->count == 0;
}

static bool check_consistency(struct rule_reader *reader, const struct node *key)
{
    const struct suite *suite = reader->package->suite;
    const struct expectations *list = &reader->solution->expectations;
    for (const struct test_case *test = suite->cases; test < suite->cases + suite->case_count;
         test++) {
        unsigned permitted = OUTCOME_ANY;
        for (size_t i = 0; i < list->count; i++)
            if (expectation_covers(&list->items[i], test->name))
                permitted &= list->items[i].permitted;
        if (!permitted)
            return yaml_mistake(reader->file, key->place,
                                "with this rule, no verdict is permitted for %s on %s",
                                reader->solution->name, test->name);
    }
    return true;
}

static bool read_rules(struct package *package, const char *path)
{
    struct suite *suite = package->suite;
    SCOPED(yaml_unload) struct yaml_file file;
    if (!package_load_yaml(package, path, &file))
        return false;
    const struct node *root = file.root;
    if (!root || root->shape != NODE_MAPPING)
        return !root || node_is_null(root) ||
               yaml_wrong_kind(&file, root, "submissions.yaml", "a mapping");
    for (size_t i = 0; i < root->count; i += 2)
        if (!read_pattern(&file, &root->items[i]))
            return false;
    for (size_t at = 0; at < suite->jury_count; at++) {
        struct jury_solution *solution = &suite->jury[at];
        struct rule_reader reader = {package, &file, solution};
        const struct node *last = NULL;
        for (size_t i = 0; i < root->count; i += 2) {
            if (!path_matches(pattern_of(&file.arena, &root->items[i]), solution->name, true))
                continue;
            last = &root->items[i];
            if (!apply_rule(&reader, last))
                return false;
        }
        if (last && !check_consistency(&reader, last))
            return false;
    }
    for (size_t i = 0, matches = 0; i < root->count; i += 2, matches = 0) {
        for (size_t j = 0; j < suite->jury_count; j++)
            matches +=
                path_matches(pattern_of(&file.arena, &root->items[i]), suite->jury[j].name, true);
        if (!matches)
            suite_warn(suite, "%s:%u: no submission matches \"%s\"", path,
                       root->items[i].place.line, root->items[i].text);
    }
    return true;
}

bool package_read_submissions(struct package *package)
{
    const char *folder = path_join(package->arena, package->folder, "submissions");
    package->suite->jury_folder = folder;
    const char *rules = path_join(package->arena, folder, "submissions.yaml");
    return find_solutions(package, folder) && (!file_exists(rules) || read_rules(package, rules));
}

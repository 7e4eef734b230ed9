/* `check`, `tolerance` and `ignore_case`, of a suite, a group or a case. */
#include "judge/suite/comparing.h"
#include "judge/suite/yaml/suite.h"

static bool read_tolerance(struct suite_reader *reader, const struct node *node, enum check check,
                           struct text_rules *rules)
{
    struct suite *suite = reader->suite;
    long double tolerance = 0;
    if (!yaml_read_number(reader->file, node, "\"tolerance\"", &tolerance))
        return false;
    if (tolerance < 0)
        return yaml_mistake(reader->file, node->place, "\"tolerance\" cannot be negative");
    if (!suite->kind->has_tolerance && check == CHECK_EXACT)
        return yaml_mistake(reader->file, node->place,
                            "\"check: exact\" compares bytes, so it can have no tolerance");
    if (check_searches(check))
        return yaml_mistake(reader->file, node->place,
                            "\"check: %s\" looks for text, so it can have no tolerance",
                            check == CHECK_REGEX ? "regex" : "contains");
    if (tolerance >= 1)
        suite_warn(suite,
                   "%s:%u: a tolerance of %Lg lets an answer be off by as much as its own "
                   "size, so nearly any number passes; a millionth is 1e-6",
                   suite->path, node->place.line, tolerance);
    rules->absolute_tolerance = (double)tolerance;
    return true;
}

bool yaml_read_rules(struct suite_reader *reader, struct rule_nodes nodes, enum check inherited,
                     struct rule_changes *changes)
{
    struct yaml_file *file = reader->file;
    const struct suite_kind *kind = reader->suite->kind;
    const struct words names = suite_kind_check_names(kind);
    size_t choice = 0;
    if (!yaml_read_choice(file, nodes.check,
                          arena_printf(&file->arena, "%s's \"check\"", kind->noun), &names,
                          &choice))
        return false;
    if (nodes.ignore_case && !kind->answers_in_text)
        return yaml_mistake(
            file, nodes.ignore_case[-1].place,
            "\"ignore_case\" is about a program's output, so the suite can have no function");
    *changes = (struct rule_changes){.to.check = nodes.check ? kind->checks[choice] : inherited,
                                     .sets_check = nodes.check,
                                     .sets_tolerance = nodes.tolerance,
                                     .sets_letter_case = nodes.ignore_case};
    return (!nodes.tolerance ||
            read_tolerance(reader, nodes.tolerance, changes->to.check, &changes->to)) &&
           yaml_read_bool(file, nodes.ignore_case, "\"ignore_case\"", &changes->to.ignores_case);
}

/* A suite's `groups`, and what each case is worth. */
#include "judge/suite/points.h"
#include "judge/suite/yaml/suite.h"

enum { MOST_GROUPS = 1000 };

#define MOST_POINTS 1e9

YAML_KEYS(group_keys, points, scoring, hidden, function, result, check, tolerance, ignore_case);

bool yaml_read_points(struct yaml_file *file, const struct node *node, double *points)
{
    long double number = *points;
    if (!yaml_read_number(file, node, "\"points\"", &number))
        return false;
    *points = (double)number;
    return (number >= 0 && number <= MOST_POINTS) ||
           yaml_wrong_kind(file, node, "\"points\"", "a number from 0 to 10^9");
}

static bool read_group(struct yaml_file *file, const struct node *node, struct group *group)
{
    static const char *const scorings[] = {"each", "all"};
    struct group_keys found;
    size_t scoring = 0;
    if (node_is_null(node))
        return true;
    if (!yaml_read_members(file, node, "a group", group_keys_names, &found) ||
        !yaml_read_points(file, found.points, &group->points) ||
        !yaml_read_choice(file, found.scoring, "\"scoring\"", KEYS(scorings), &scoring) ||
        !yaml_read_bool(file, found.hidden, "\"hidden\"", &group->is_hidden))
        return false;
    group->has_points = found.points;
    group->is_all_or_nothing = scoring == 1;
    group->has_function = found.function;
    return !found.result || found.function ||
           yaml_mistake(file, found.result[-1].place,
                        "\"result\" is about the group's own \"function\"");
}

bool yaml_read_groups(struct suite_reader *reader, const struct node *node)
{
    struct suite *suite = reader->suite;
    if (node->shape != NODE_MAPPING || node->count > 2 * MOST_GROUPS)
        return yaml_wrong_kind(reader->file, node, "\"groups\"",
                               "a mapping of up to 1000, such as {edges: {points: 60}}");
    suite->groups = arena_allocate(&suite->arena, node->count / 2, sizeof *suite->groups);
    for (const struct node *key = node->items; key < node->items + node->count; key += 2) {
        struct bytes name;
        if (!yaml_read_text(reader->file, key, "a group's name", &name))
            return false;
        if (suite_group_named(suite, key->text))
            return yaml_mistake(reader->file, key->place, "the key \"%s\" is repeated", key->text);
        struct group *group = &suite->groups[suite->group_count++];
        *group = (struct group){.name = arena_text(&suite->arena, name), .place = key->place};
        if (!read_group(reader->file, key + 1, group))
            return false;
    }
    return true;
}

bool yaml_read_group_rules(struct suite_reader *reader, const struct node *groups)
{
    struct suite *suite = reader->suite;
    for (size_t i = 0; i < groups->count / 2; i++) {
        const struct node *node = &groups->items[2 * i + 1];
        struct group_keys found;
        if (!node_is_null(node) &&
            (!yaml_read_members(reader->file, node, "a group", group_keys_names, &found) ||
             !yaml_read_rules(reader,
                              (struct rule_nodes){found.check, found.tolerance, found.ignore_case},
                              suite->rules.check, &suite->groups[i].rule_changes)))
            return false;
    }
    return true;
}

bool yaml_imply_group(struct yaml_file *file, struct suite *suite, const struct node *node)
{
    struct bytes name;
    if (!yaml_read_text(file, node, "\"group\"", &name))
        return false;
    if (suite_group_named(suite, node->text))
        return true;
    if (suite->group_count == MOST_GROUPS)
        return yaml_mistake(file, node->place, "a suite may have at most %d groups", MOST_GROUPS);
    if (suite->group_count == 0)
        suite->groups = arena_allocate(&suite->arena, MOST_GROUPS, sizeof *suite->groups);
    suite->groups[suite->group_count++] =
        (struct group){.name = arena_text(&suite->arena, name), .place = node->place};
    return true;
}

bool yaml_read_membership(struct yaml_file *file, const struct suite *suite,
                          const struct node *node, size_t *group)
{
    *group = node->shape == NODE_SCALAR ? suite_group_named(suite, node->text) : 0;
    if (*group)
        return true;
    if (suite->group_count == 0)
        return yaml_mistake(file, node->place, "the suite has no \"groups\" for this to be one of");
    struct words names = {0};
    for (size_t i = 0; i < suite->group_count; i++)
        words_add(&file->arena, &names, suite->groups[i].name);
    return yaml_read_choice(file, node, "\"group\"", &names, group) && ++*group;
}

bool yaml_share_points(struct suite_reader *reader)
{
    SCOPED_BUFFER(cause);
    struct place place = {0};
    return points_share(reader->suite, &place, &cause) ||
           yaml_mistake(reader->file, place, "%s", buffer_text(&cause));
}

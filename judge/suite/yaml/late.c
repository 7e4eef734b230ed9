/* A suite's `late`. */
#include "harness/base/text.h"
#include "judge/suite/yaml/suite.h"

/* A bare 10 could be points, and a bare 1 could be one percent or all. */
static bool read_share(struct yaml_file *file, const struct node *node, double *share)
{
    if (!node)
        return true;
    struct bytes text = node->shape == NODE_SCALAR ? text_trim(node_text(node)) : bytes_of("");
    bool is_percentage = text.size && text.data[text.size - 1] == '%';
    long double number = -1;
    text.size -= is_percentage;
    if (!text_as_number(text_trim(text), &number) || number < 0 ||
        (is_percentage ? number > 100 : number >= 1))
        return yaml_wrong_kind(file, node, arena_printf(&file->arena, "\"%s\"", node[-1].text),
                               "a share of the score from 0% to 100%, such as 10%");
    *share = (double)(is_percentage ? number / 100 : number);
    return true;
}

bool yaml_read_late(struct suite_reader *reader, const struct node *node)
{
    YAML_KEYS(late_keys, per_day, most);
    struct yaml_file *file = reader->file;
    struct late_rule *rule = &reader->suite->late;
    struct late_keys found;
    if (node->shape != NODE_MAPPING)
        return yaml_wrong_kind(file, node, "\"late\"", "such as {per_day: 10%, most: 50%}");
    rule->most = 1;
    return yaml_read_members(file, node, "\"late\"", late_keys_names, &found) &&
           (found.per_day || yaml_mistake(file, node->place, "\"late\" needs \"per_day\"")) &&
           read_share(file, found.per_day, &rule->per_day) &&
           read_share(file, found.most, &rule->most);
}

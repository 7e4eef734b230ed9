#include "judge/results/json_student.h"

#include <math.h>

#include "harness/base/text.h"

json_t *json_of_late_rule(struct late_rule rule)
{
    return rule.per_day > 0 ? json_pack("{sf sf}", "per_day", rule.per_day, "most", rule.most)
                            : NULL;
}

bool json_get_late_rule(json_t *value, struct late_rule *rule)
{
    return !value ||
           (json_unpack(value, "{sF sF}", "per_day", &rule->per_day, "most", &rule->most) == 0 &&
            rule->per_day >= 0 && rule->per_day <= 1 && rule->most >= 0 && rule->most <= 1);
}

json_t *json_of_work(const struct student_work *work)
{
    if (!work)
        return NULL;
    json_t *sources = json_array();
    for (size_t i = 0; i < work->sources.count; i++)
        json_array_append_new(sources, json_pack("[ss]", work->sources.items[i].name,
                                                 work->sources.items[i].content.data));
    return json_pack("{ss* ss* so}", "likeness", work->likeness, "return_name", work->return_name,
                     "sources", sources);
}

static const char *text_of(struct arena *arena, json_t *string, enum text_style style)
{
    const struct bytes text = {json_string_value(string), json_string_length(string)};
    return text.data ? visible_text(arena, text, style) : NULL;
}

bool json_get_work(json_t *value, struct arena *arena, const struct student_work **work)
{
    if (!value)
        return true;
    json_t *sources = json_object_get(value, "sources");
    struct student_work read = {
        .likeness = text_of(arena, json_object_get(value, "likeness"), TEXT_ONE_LINE),
        .return_name = text_of(arena, json_object_get(value, "return_name"), TEXT_ONE_LINE)};
    for (size_t i = 0; i < json_array_size(sources); i++) {
        json_t *pair = json_array_get(sources, i);
        const struct named_file file = {
            text_of(arena, json_array_get(pair, 0), TEXT_ONE_LINE),
            bytes_of(text_of(arena, json_array_get(pair, 1), TEXT_LINES))};
        if (!file.name || !file.content.data)
            return false;
        named_files_add(arena, &read.sources, file);
    }
    *work = arena_copy(arena, &read, 1, sizeof read);
    return true;
}

json_t *json_of_adjustment(const struct adjustment *row)
{
    return row ? json_pack("{so* sf so* ss* ss*}", "late_days",
                           row->has_late_days ? json_real(row->late_days) : NULL, "points",
                           row->points, "score", row->has_score ? json_real(row->score) : NULL,
                           "comment", row->comment, "gradebook_id", row->gradebook_id)
               : NULL;
}

bool json_get_adjustment(json_t *value, struct arena *arena, const struct adjustment **adjustment)
{
    const double most = 1e15;
    json_t *days = json_object_get(value, "late_days"), *score = json_object_get(value, "score");
    const struct adjustment read = {
        .has_late_days = json_is_number(days),
        .has_score = json_is_number(score),
        .late_days = json_number_value(days),
        .points = json_number_value(json_object_get(value, "points")),
        .score = json_number_value(score),
        .comment = text_of(arena, json_object_get(value, "comment"), TEXT_LINES),
        .gradebook_id = text_of(arena, json_object_get(value, "gradebook_id"), TEXT_ONE_LINE)};
    *adjustment = json_is_object(value) ? arena_copy(arena, &read, 1, sizeof read) : NULL;
    return read.late_days >= 0 && read.late_days <= most && fabs(read.points) <= most &&
           fabs(read.score) <= most;
}

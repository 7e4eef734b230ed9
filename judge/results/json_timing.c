#include "judge/results/json_timing.h"

#include "judge/results/json_values.h"

static const char *const method_names[] = {"batches", "fresh_process", "program"};

static json_t *json_of_estimate(struct estimate time)
{
    return json_pack("{sf sf sf}", "ns", time.ns, "low_ns", time.low_ns, "high_ns", time.high_ns);
}

static bool get_estimate(json_t *object, struct estimate *time)
{
    return json_unpack(object, "{sF sF sF}", "ns", &time->ns, "low_ns", &time->low_ns, "high_ns",
                       &time->high_ns) == 0 &&
           time->low_ns > 0 && time->low_ns <= time->ns && time->ns <= time->high_ns &&
           time->high_ns < 1e18;
}

static json_t *json_of_growth(const struct growth *growth)
{
    json_t *points = json_array(), *object = json_pack("{so}", "points", points);
    for (size_t i = 0; i < growth->point_count; i++) {
        json_t *point = json_pack("{sI}", "size", (json_int_t)growth->points[i].size);
        json_set_members(point, json_of_estimate(growth->points[i].time));
        json_array_append_new(points, point);
    }
    if (growth->has_exponent)
        json_set_members(object,
                         json_pack("{sf sf sf sI}", "exponent", growth->exponent, "low_exponent",
                                   growth->low_exponent, "high_exponent", growth->high_exponent,
                                   "fitted_from", (json_int_t)growth->fitted_from));
    if (growth->dropped_at)
        json_set_members(object, json_pack("{sI ss}", "dropped_at", (json_int_t)growth->dropped_at,
                                           "drop_reason", growth->drop_reason));
    return object;
}

void json_set_timings(json_t *object, const struct candidate_result *candidate)
{
    const struct timing *timing = candidate->timing;
    if (timing) {
        json_t *member = json_of_estimate(timing->time);
        json_set_members(member, json_pack("{sf si si sI ss sb sf}", "ratio", timing->ratio, "rank",
                                           (int)timing->rank, "rounds", (int)timing->rounds,
                                           "memory_kib", (json_int_t)timing->memory_kib, "method",
                                           method_names[timing->method], "clocks_disagree",
                                           timing->clocks_disagree, "loop_ns", timing->loop_ns));
        json_object_set_new(object, "timing", member);
    }
    if (candidate->growth)
        json_object_set_new(object, "growth", json_of_growth(candidate->growth));
}

static bool get_timing(json_t *object, struct timing *timing)
{
    int rank = 0, rounds = 0, disagree = 0;
    json_int_t memory_kib = 0;
    const char *method = "";
    if (!get_estimate(object, &timing->time) ||
        json_unpack(object, "{sF si si sI ss sb sF}", "ratio", &timing->ratio, "rank", &rank,
                    "rounds", &rounds, "memory_kib", &memory_kib, "method", &method,
                    "clocks_disagree", &disagree, "loop_ns", &timing->loop_ns) != 0)
        return false;
    timing->rank = (unsigned)rank;
    timing->rounds = (unsigned)rounds;
    timing->memory_kib = (uint64_t)memory_kib;
    timing->clocks_disagree = disagree;
    for (timing->method = 0; timing->method < COUNT_OF(method_names); timing->method++)
        if (same_text(method_names[timing->method], method))
            return rank > 0;
    return false;
}

static bool get_growth(json_t *object, struct arena *arena, struct growth *growth)
{
    json_t *points = json_object_get(object, "points");
    json_int_t fitted_from = 0, dropped_at = 0;
    const char *reason = "";
    growth->points = arena_allocate(arena, json_array_size(points), sizeof *growth->points);
    for (; growth->point_count < json_array_size(points); growth->point_count++) {
        json_t *point = json_array_get(points, growth->point_count);
        json_int_t size = json_integer_value(json_object_get(point, "size"));
        growth->points[growth->point_count].size = (uint64_t)size;
        if (size < 1 || !get_estimate(point, &growth->points[growth->point_count].time))
            return false;
    }
    growth->has_exponent = json_unpack(object, "{sF sF sF sI}", "exponent", &growth->exponent,
                                       "low_exponent", &growth->low_exponent, "high_exponent",
                                       &growth->high_exponent, "fitted_from", &fitted_from) == 0;
    json_unpack(object, "{sI ss}", "dropped_at", &dropped_at, "drop_reason", &reason);
    growth->fitted_from = (uint64_t)fitted_from;
    growth->dropped_at = (uint64_t)dropped_at;
    growth->drop_reason = visible_line(arena, reason);
    return true;
}

bool json_get_timings(json_t *object, struct arena *arena, struct candidate_result *candidate)
{
    json_t *timing = json_object_get(object, "timing"), *growth = json_object_get(object, "growth");
    candidate->timing = timing ? arena_allocate(arena, 1, sizeof *candidate->timing) : NULL;
    candidate->growth = growth ? arena_allocate(arena, 1, sizeof *candidate->growth) : NULL;
    return (!timing || get_timing(timing, candidate->timing)) &&
           (!growth || get_growth(growth, arena, candidate->growth));
}

json_t *json_of_comparison(const struct suite_result *suite)
{
    return json_pack("{so* so}", "floor_ns",
                     suite->floor_ns > 0 ? json_real(suite->floor_ns) : NULL, "advice",
                     json_of_words(&suite->advice));
}

void json_get_comparison(json_t *object, struct arena *arena, struct suite_result *suite)
{
    json_t *advice = json_object_get(object, "advice");
    suite->is_comparison = json_is_object(object);
    suite->floor_ns = json_number_value(json_object_get(object, "floor_ns"));
    for (size_t i = 0; i < json_array_size(advice); i++)
        words_add(arena, &suite->advice,
                  visible_text(arena, bytes_of(json_string_value(json_array_get(advice, i))),
                               TEXT_ONE_LINE));
}

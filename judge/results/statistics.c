#include "judge/results/statistics.h"

#include <math.h>

#define RISK 0.05

/* Gaps this small come and go with where the code happens to lie in memory. */
#define NOISE_BAND 1.014
#define NOISE_FLOOR_NS 0.3

static int compare_doubles(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* More digits would claim what was not measured. */
static double to_thousandths(double number)
{
    return round(number * 1000) / 1000;
}

static struct estimate rounded(struct estimate time)
{
    return (struct estimate){to_thousandths(time.ns), to_thousandths(time.low_ns),
                             to_thousandths(time.high_ns)};
}

double statistics_median(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, compare_doubles);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

struct estimate statistics_estimate(double *samples, size_t count, double risk)
{
    double median = statistics_median(samples, count);
    /* Each sample falls below the median as a coin falls heads. Leave out at each end as many as
     * keeps the chance that the median lies out there within the risk. */
    double log_chance = -(double)count * M_LN2, tail = exp(log_chance);
    size_t left_out = 0;
    while (left_out + 1 < count / 2) {
        log_chance += log((double)(count - left_out) / (double)(left_out + 1));
        tail += exp(log_chance);
        if (2 * tail > risk)
            break;
        left_out++;
    }
    return (struct estimate){median, samples[left_out], samples[count - 1 - left_out]};
}

static struct estimate estimate_of(const struct series *series, const struct series *divisor,
                                   size_t rounds, double risk)
{
    SCOPED(release_memory) double *values = must_allocate(rounds, sizeof *values);
    for (size_t round = 0; round < rounds; round++)
        values[round] = series->samples[round] / (divisor ? divisor->samples[round] : 1);
    return statistics_estimate(values, rounds, risk);
}

static int fastest_first(const void *a, const void *b)
{
    const struct series *first = *(struct series *const *)a, *second = *(struct series *const *)b;
    int order = compare_doubles(&first->time.ns, &second->time.ns);
    return order ? order : (first > second) - (first < second);
}

static bool is_told_apart(const struct series *slower, const struct series *faster, size_t rounds,
                          double risk)
{
    struct estimate ratio = estimate_of(slower, faster, rounds, risk);
    return ratio.low_ns > 1 && ratio.ns > NOISE_BAND &&
           slower->time.ns - faster->time.ns > NOISE_FLOOR_NS;
}

static double hidden_gap(const struct series *one, const struct series *other, size_t rounds,
                         double risk)
{
    const struct estimate ratio = estimate_of(one, other, rounds, risk);
    double gap = fmax(ratio.high_ns, 1 / ratio.low_ns) - 1;
    return gap * other->time.ns > NOISE_FLOOR_NS ? gap : 0;
}

void statistics_rank(struct series *series, size_t count, size_t rounds)
{
    if (count == 0)
        return;
    SCOPED(release_memory) struct series **order = must_allocate(count, sizeof(struct series *));
    for (size_t i = 0; i < count; i++) {
        order[i] = &series[i];
        series[i].time = estimate_of(&series[i], NULL, rounds, RISK);
    }
    qsort(order, count, sizeof(struct series *), fastest_first);
    /* Times are set by their ratios to one candidate's, so that they agree with the ranks. */
    const struct series yardstick = *order[0];
    for (size_t i = 0; i < count; i++) {
        struct estimate *time = &series[i].time;
        double ns = yardstick.time.ns * estimate_of(&series[i], &yardstick, rounds, RISK).ns;
        *time = rounded((struct estimate){ns, fmin(time->low_ns, ns), fmax(time->high_ns, ns)});
    }
    qsort(order, count, sizeof(struct series *), fastest_first);
    /* A new rank starts with one that is told apart from the first of the rank before. The risk is
     * shared among the comparisons. */
    const struct series *leader = order[0];
    for (size_t i = 0, rank = 1; i < count; i++) {
        if (i > 0 && is_told_apart(order[i], leader, rounds, RISK / (double)(count - 1))) {
            leader = order[i];
            rank++;
        }
        order[i]->rank = (unsigned)rank;
        order[i]->hidden_gap =
            order[i] == leader ? 0
                               : hidden_gap(order[i], leader, rounds, RISK / (double)(count - 1));
        order[i]->ratio = to_thousandths(order[i]->time.ns / order[0]->time.ns);
    }
}

/* Student's t for a two-sided 95% interval. */
static double t_value(size_t degrees_of_freedom)
{
    static const double table[] = {12.706, 4.303, 3.182, 2.776, 2.571,
                                   2.447,  2.365, 2.306, 2.262, 2.228};
    return degrees_of_freedom <= COUNT_OF(table) ? table[degrees_of_freedom - 1]
                                                 : 1.96 + 2.65 / (double)degrees_of_freedom;
}

void statistics_fit(struct growth *growth)
{
    enum { FEWEST_POINTS = 3 };
    for (size_t i = 0; i < growth->point_count; i++)
        growth->points[i].time = rounded(growth->points[i].time);
    growth->has_exponent = growth->point_count >= FEWEST_POINTS;
    if (!growth->has_exponent)
        return;
    size_t count = larger(FEWEST_POINTS, (growth->point_count + 1) / 2);
    const struct growth_point *points = growth->points + growth->point_count - count;
    double mean_x = 0, mean_y = 0, xx = 0, xy = 0, residuals = 0, measured = 0;
    for (size_t i = 0; i < count; i++) {
        mean_x += log((double)points[i].size) / (double)count;
        mean_y += log(points[i].time.ns) / (double)count;
    }
    for (size_t i = 0; i < count; i++) {
        double x = log((double)points[i].size) - mean_x;
        xx += x * x;
        xy += x * (log(points[i].time.ns) - mean_y);
        measured += pow(x * log(points[i].time.high_ns / points[i].time.low_ns) / 2, 2);
    }
    double slope = xy / xx;
    for (size_t i = 0; i < count; i++)
        residuals += pow(
            log(points[i].time.ns) - mean_y - slope * (log((double)points[i].size) - mean_x), 2);
    /* From the scatter about the line, or from the points' own intervals if that is wider. */
    double margin =
        fmax(t_value(count - 2) * sqrt(residuals / (double)(count - 2) / xx), sqrt(measured) / xx);
    growth->exponent = to_thousandths(slope);
    growth->low_exponent = to_thousandths(slope - margin);
    growth->high_exponent = to_thousandths(slope + margin);
    growth->fitted_from = points[0].size;
}

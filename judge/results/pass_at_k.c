#include "judge/results/pass_at_k.h"

#include <math.h>

#include "harness/base/random.h"

double pass_at_k(uint32_t count, uint32_t passed, uint32_t k)
{
    if (count - passed < k)
        return 1;
    double all_fail = 1;
    for (uint32_t i = count - passed + 1; i <= count; i++)
        all_fail *= 1 - (double)k / i;
    return 1 - all_fail;
}

/* Wilson's interval, for as many coin tosses as would have the same variance. Unlike the mean plus
 * or minus two errors, it stays within 0 and 1, and is no point when every task passes. */
double pass_at_k_mean(const double *values, size_t count, double *low, double *high)
{
    const double z = 1.959964;
    double mean = 0, variance = 0, tosses = (double)count;
    for (size_t i = 0; i < count; i++)
        mean += values[i];
    mean /= (double)count;
    for (size_t i = 0; i < count; i++)
        variance += (values[i] - mean) * (values[i] - mean) / (double)count;
    if (variance > 1e-12)
        tosses *= mean * (1 - mean) / variance;
    double weight = z * z / tosses, centre = (mean + weight / 2) / (1 + weight),
           reach = sqrt(weight * mean * (1 - mean) + weight * weight / 4) / (1 + weight);
    *low = fmax(0, fmin(mean, centre - reach));
    *high = fmin(1, fmax(mean, centre + reach));
    return mean;
}

/* A paired permutation test. It is seeded, so the same results give the same report. */
double pass_at_k_chance_of_gap(const double *gaps, size_t count)
{
    enum { ROUNDS = 20000 };
    struct random random = {1};
    double seen = 0;
    size_t as_large = 1;
    for (size_t i = 0; i < count; i++)
        seen += gaps[i];
    for (size_t round = 1; round < ROUNDS; round++) {
        double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += random_next(&random) & 1 ? gaps[i] : -gaps[i];
        as_large += fabs(sum) >= fabs(seen) - 1e-9;
    }
    return (double)as_large / ROUNDS;
}

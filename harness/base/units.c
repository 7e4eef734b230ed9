#include "harness/base/units.h"

#include <stdio.h>

#include "harness/base/text.h"

struct unit {
    const char *spellings; /* the first is the one we print */
    uint64_t factor;
};

static const struct unit time_units[] = {
    {"us \xc2\xb5s \xce\xbcs", 1},
    {"ms msec millisecond milliseconds", MILLISECOND_US},
    {"s sec secs second seconds", SECOND_US},
    {"min m minute minutes", 60 * SECOND_US},
    {"h hour hours", 3600 * SECOND_US},
};

static const struct unit size_units[] = {
    {"B byte bytes", 1},
    {"KiB KB K Ki kilobytes", KIB},
    {"MiB MB M Mi megabytes", MIB},
    {"GiB GB G Gi gigabytes", GIB},
};

static uint64_t factor_of(struct bytes name, const struct unit *units, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_is_one_of(name, units[i].spellings))
            return units[i].factor;
    return 0;
}

static bool parse_quantity(const char *text, const struct unit *units, size_t count,
                           uint64_t bare_factor, uint64_t *quantity)
{
    const double most = 1e15;
    char *end = NULL;
    double number = strtod(text, &end);
    struct bytes name = text_trim(bytes_of(end));
    double scaled = number * (double)(name.size ? factor_of(name, units, count) : bare_factor);
    if (end == text || !(scaled >= 1 && scaled <= most))
        return false;
    *quantity = (uint64_t)scaled + (scaled - (double)(uint64_t)scaled >= 0.5);
    return true;
}

bool units_parse_time(const char *text, uint64_t *time_us)
{
    return parse_quantity(text, time_units, COUNT_OF(time_units), SECOND_US, time_us);
}

bool units_parse_size(const char *text, uint64_t *size_bytes)
{
    return parse_quantity(text, size_units, COUNT_OF(size_units), MIB, size_bytes);
}

static struct unit_text format_quantity(uint64_t quantity, const struct unit *units, size_t count)
{
    /* A quantity that rounds up to the next unit is shown in that unit. */
    while (count > 1 && quantity < units[count - 1].factor - units[count - 2].factor / 2)
        count--;
    const struct unit *unit = &units[count - 1];
    double number = (double)quantity / (double)unit->factor;
    int decimals = quantity % unit->factor == 0 || number >= 99.95 ? 0 : number >= 9.995 ? 1 : 2;
    struct unit_text result;
    snprintf(result.text, sizeof result.text, "%.*f %.*s", decimals, number,
             (int)strcspn(unit->spellings, " "), unit->spellings);
    return result;
}

struct unit_text units_time(uint64_t time_us)
{
    enum { UP_TO_SECONDS = 3 };
    return format_quantity(time_us, time_units, UP_TO_SECONDS);
}

struct unit_text units_nanoseconds(double time_ns)
{
    static const char *const names[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; unit + 1 < COUNT_OF(names) && time_ns >= 999.5; unit++)
        time_ns /= 1000;
    struct unit_text result;
    snprintf(result.text, sizeof result.text, "%.*f %s",
             time_ns >= 99.95   ? 0
             : time_ns >= 9.995 ? 1
                                : 2,
             time_ns, names[unit]);
    return result;
}

struct unit_text units_size(uint64_t size_bytes)
{
    return format_quantity(size_bytes, size_units, COUNT_OF(size_units));
}

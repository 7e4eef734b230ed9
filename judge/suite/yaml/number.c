#include "judge/suite/yaml/number.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>

#include "harness/base/text.h"

/* A number, or a power such as 10^5. */
static bool take_power(const char **text, long double *number)
{
    char *end = NULL;
    if (!isdigit((unsigned char)**text) && **text != '.')
        return false;
    bool is_binary = bytes_start_with(bytes_of(*text), "0b") && isdigit((unsigned char)(*text)[2]);
    errno = 0;
    *number = is_binary ? strtoull(*text + 2, &end, 2) : strtold(*text, &end);
    if (end == *text || (is_binary && errno))
        return false;
    if (*end == '^' && isdigit((unsigned char)end[1])) {
        long double base = *number;
        *number = 1;
        for (unsigned long n = smaller(strtoul(end + 1, &end, 10), 5000); n > 0; n--)
            *number *= base;
    }
    *text = end;
    return true;
}

static bool evaluate(const char *text, long double *number)
{
    bool has_power = strchr(text, '^') != NULL, is_negative = *text == '-';
    long double term = 0;
    text += *text == '-' || *text == '+';
    if (!take_power(&text, number))
        return false;
    if (has_power && *text == '*' && (text++, take_power(&text, &term)))
        *number *= term;
    *number = is_negative ? -*number : *number;
    if (has_power && (*text == '-' || *text == '+')) {
        bool subtracts = *text++ == '-';
        if (!take_power(&text, &term))
            return false;
        *number += subtracts ? -term : term;
    }
    return *text == '\0' && isfinite(*number);
}

/* Most numbers of a large suite are like this, and strtold is slow. */
static bool is_short_integer(struct bytes text, long double *number)
{
    bool is_negative = bytes_start_with(text, "-");
    int64_t magnitude = 0;
    if (text.size == is_negative || text.size > 18)
        return false;
    for (size_t i = is_negative; i < text.size; i++) {
        if (text.data[i] < '0' || text.data[i] > '9')
            return false;
        magnitude = 10 * magnitude + (text.data[i] - '0');
    }
    *number = (long double)(is_negative ? -magnitude : magnitude);
    return true;
}

bool text_as_number(struct bytes text, long double *number)
{
    text = text_trim(text);
    if (is_short_integer(text, number))
        return true;
    SCOPED_BUFFER(plain);
    bool has_power = bytes_contain(text, "^");
    for (size_t i = 0; i < text.size; i++) {
        if (bytes_start_with(bytes_after(text, i), "\xe2\x88\x92")) { /* a typeset minus */
            buffer_add_char(&plain, '-');
            i += 2;
        } else if (!(text.data[i] == '_' && i) && !(text.data[i] == ' ' && has_power)) {
            buffer_add_char(&plain, (char)(text.data[i] ? text.data[i] : '?'));
        }
    }
    return evaluate(buffer_text(&plain), number);
}

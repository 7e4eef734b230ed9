/* testlib's convention. The status is the verdict, but a score is in the words, and the status of
 * "partially correct (N)" is N, which may mean something else too. The verdict's words come after
 * whatever else the checker prints, and any of that may quote the candidate. */
#include <ctype.h>
#include <math.h>

#include "harness/base/text.h"
#include "judge/check/reading.h"

enum { ACCEPTS = 0, FAILS = 3, GIVES_POINTS = 7, TESTSYS_PARTIAL_BASE = 50 };

#define PARTIAL "partially correct ("
#define POINTS "points "

/* How testlib starts its verdict, by status. */
static const char *const openings[] = {
    [ACCEPTS] = "ok ",       [1] = "wrong answer ",        [2] = "wrong output format ",
    [FAILS] = "FAIL ",       [4] = "wrong output format ", [GIVES_POINTS] = POINTS,
    [8] = "unexpected eof ",
};

static const char *opening_of(int status)
{
    return (size_t)status < COUNT_OF(openings) ? openings[status] : NULL;
}

bool testlib_may_accept(int status)
{
    return status == ACCEPTS || status == GIVES_POINTS || !opening_of(status);
}

/* A verdict with no message has lost the space after it. */
static bool opens_with(struct bytes line, const char *opening)
{
    return bytes_start_with(line, opening) ||
           bytes_equal(text_trim_end(line), text_trim_end(bytes_of(opening)));
}

static struct bytes last_line_with(struct bytes rest, const char *opening)
{
    struct bytes found = {0};
    for (struct bytes line; opening && text_next_line(&rest, &line);)
        found = opens_with(line, opening) ? line : found;
    return found;
}

/* Anywhere in a line, since what was printed before the verdict need not end in a line feed. */
static bool skip_past(struct bytes *text, const char *words)
{
    const char *found = text->size ? memmem(text->data, text->size, words, strlen(words)) : NULL;
    if (found)
        *text = bytes_after(*text, (size_t)(found - text->data) + strlen(words));
    return found;
}

/* By its first word, since a checker may change the spaces in what it quotes. */
static bool may_quote(const struct reading *reading, const char *opening)
{
    return reading_may_quote(reading, (struct bytes){opening, strcspn(opening, " ")});
}

/* Finds a "partially correct (N)" whose N fits the exit status. */
static bool find_percentage(struct bytes rest, int status, double *number)
{
    while (skip_past(&rest, PARTIAL))
        if (reading_take_number(&rest, number) && bytes_start_with(rest, ")") &&
            (fmod(*number, 256) == status || *number + TESTSYS_PARTIAL_BASE == status))
            return true;
    return false;
}

/* Where the status has a meaning of its own, no doubt may work in the candidate's favour. */
static bool is_own_percentage(const struct reading *reading, int status)
{
    const struct checker_result *result = reading->result;
    const char *opening = opening_of(status);
    if (status == ACCEPTS || !opening)
        return result->program->gives_percentages || !may_quote(reading, PARTIAL);
    return !last_line_with(reading->said, opening).size &&
           (result->is_interactor ? result->program->gives_percentages
                                  : !may_quote(reading, PARTIAL));
}

/* Every place where its words give points. */
struct points {
    size_t count;
    double least, most;
    double last; /* of those that start a line, if any does */
    bool has_line_start;
    bool is_info; /* the last has no number, but information for a scorer */
};

static struct points find_points(struct bytes said)
{
    struct points found = {.least = INFINITY, .most = -INFINITY};
    for (struct bytes rest = said; skip_past(&rest, POINTS);) {
        const char *start = rest.data - strlen(POINTS);
        bool starts_line = start == said.data || start[-1] == '\n',
             is_info = bytes_start_with(rest, "points_info=");
        double number = 0;
        if (!is_info && !reading_take_number(&rest, &number))
            continue;
        found.count++;
        found.least = fmin(found.least, number);
        found.most = fmax(found.most, number);
        if (starts_line || !found.has_line_start) {
            found.last = number;
            found.is_info = is_info;
        }
        found.has_line_start |= starts_line;
    }
    return found;
}

static bool read_points(struct reading *reading)
{
    struct points found = find_points(reading->said);
    struct bytes bare = reading->said;
    if (!found.count && (!reading_take_number(&bare, &found.last) || bare.size))
        return reading_blame(reading, "gave a score that is not a number");
    if (found.least < found.most && reading->result->is_interactor)
        return reading_blame(reading,
                             "gave both %g and %g points, and either may be quoted from "
                             "the candidate",
                             found.least, found.most);
    if (found.is_info) {
        reading->judgement->verdict = VERDICT_WA;
        reading->judgement->has_score = true;
        reading->remark = "points_info is for a scorer, and by itself earns no points";
        return true;
    }
    return reading_award(
        reading, found.least < found.most && may_quote(reading, POINTS) ? found.least : found.last,
        reading->result->program->full_score);
}

/* As a checker says it that knows nothing of testlib. */
static bool is_plain_rejection(struct bytes line)
{
    struct bytes word = {line.data, 0};
    while (word.size < line.size && isalpha(line.data[word.size] & 0xff))
        word.size++;
    return text_is_one_of(word, "wa wrong incorrect rejected failed") ||
           text_is_one_of(text_trim(line), "no false");
}

/* Whether the checker printed a rejection that it did not quote from the candidate, and no "ok".
 * Unless the suite has vouched for the convention, only a line that the candidate printed whole is
 * taken for a quotation. */
static bool words_reject(const struct reading *reading)
{
    bool is_stated = reading->result->program->has_stated_convention;
    const char *last = NULL;
    struct bytes last_line = {0};
    for (struct bytes rest = reading->said, line; text_next_line(&rest, &line);) {
        const char *opening = bytes_start_with(line, PARTIAL)          ? PARTIAL
                              : !is_stated && is_plain_rejection(line) ? ""
                                                                       : NULL;
        for (size_t i = 0; i < COUNT_OF(openings); i++)
            if (i != GIVES_POINTS && openings[i] && opens_with(line, openings[i]))
                opening = openings[i];
        last = opening ? opening : last;
        last_line = opening ? text_trim(line) : last_line;
    }
    return last && !last_line_with(reading->said, openings[ACCEPTS]).size &&
           !(is_stated ? may_quote(reading, last) : reading_may_quote(reading, last_line));
}

bool read_as_testlib(struct reading *reading, int status)
{
    double percentage = 0, out_of = reading->result->program->full_score;
    if (cms_is_likely(reading, status))
        return reading_blame(reading,
                             "printed a score, as in CMS, but was called by "
                             "testlib's convention; give it \"convention: cms\"%s",
                             reading->result->program->has_stated_convention
                                 ? ""
                                 : ", or else \"convention: testlib\"");
    bool is_partial =
        find_percentage(reading->said, status, &percentage) && is_own_percentage(reading, status);
    reading->headline = last_line_with(reading->said, is_partial ? PARTIAL : opening_of(status));
    if (is_partial)
        return reading_award(reading, percentage, out_of > 0 ? out_of : 100);
    if (status == GIVES_POINTS)
        return read_points(reading);
    if (status == FAILS)
        return reading_blame(reading, "found a fault in itself or in the case");
    if (status == ACCEPTS && words_reject(reading))
        return reading_blame(reading, "exited with status 0, which accepts in testlib's "
                                      "convention, but its words do not accept");
    reading->judgement->verdict = status == ACCEPTS ? VERDICT_AC : VERDICT_WA;
    return opening_of(status) ||
           reading_blame(
               reading, "exited with status %d, which means nothing in testlib's convention%s",
               status,
               status == ICPC_ACCEPTS || status == ICPC_REJECTS ? " (is its convention icpc?)"
                                                                : "");
}

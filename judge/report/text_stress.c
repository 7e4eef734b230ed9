#include <inttypes.h>

#include "judge/report/text.h"

static void print_case(FILE *out, const struct stress_result *stress)
{
    enum { LONGEST_SHOWN = 4000 };
    bool is_shown = strlen(stress->case_yaml) <= LONGEST_SHOWN;
    if (stress->saved_in)
        fprintf(out, "It is now in %s%s\n", stress->saved_in, is_shown ? ":" : ".");
    else if (stress->is_for_folder)
        fputs(is_shown ? "To keep it, add an input file and an answer file with these:\n"
                       : "It is too long to show. --format json has the input and its answer.\n",
              out);
    else
        fputs(is_shown ? "Paste this under \"cases:\", or let --save add it:\n"
                       : "It is too long to paste. --save adds it to the suite.\n",
              out);
    if (is_shown)
        fprintf(out, "\n%s", stress->case_yaml);
}

void text_print_stress(const struct report *report, const struct suite_result *suite,
                       const struct summary *summary)
{
    const struct candidate_result *candidate = suite->candidates;
    const struct stress_result *stress = candidate->stress;
    FILE *out = report->out;
    terminal_verdict(report, summary->verdict, candidate->name);
    if (stress->case_yaml)
        fprintf(out, ": %s on the input of seed %" PRIu64 "\n", verdict_words(summary->verdict),
                stress->failing_seed);
    else if (verdict_is_failure(summary->verdict))
        fprintf(out, ": %s\n", verdict_words(summary->verdict));
    else
        fprintf(out, ": no failure in %" PRIu64 " input%s, from seed %" PRIu64 " on\n",
                stress->inputs_tried, text_plural(stress->inputs_tried), stress->first_seed);
    if (verdict_is_failure(summary->verdict))
        text_print_failure(report, suite, candidate, summary);
    if (stress->case_yaml) {
        fprintf(out,
                "\nFound in %" PRIu64 " input%s, and %s.\n--seed %" PRIu64 " finds it again.\n",
                stress->inputs_tried, text_plural(stress->inputs_tried), stress->reduction,
                stress->failing_seed);
        print_case(out, stress);
    }
    fputc('\n', out);
}

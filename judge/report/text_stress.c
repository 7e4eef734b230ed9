#include <inttypes.h>

#include "judge/report/text.h"

void text_print_stress(const struct report *report, const struct suite_result *suite,
                       const struct summary *summary)
{
    const struct candidate_result *candidate = suite->candidates;
    const struct stress_result *stress = candidate->stress;
    FILE *out = report->out;
    terminal_print(report, colour_of_verdict(summary->verdict), "%s",
                   verdict_code(summary->verdict));
    terminal_print(report, BOLD, " %s", candidate->name);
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
        fprintf(out, "\nFound in %" PRIu64 " input%s, and %s. --seed %" PRIu64 " finds it again.\n",
                stress->inputs_tried, text_plural(stress->inputs_tried), stress->reduction,
                stress->failing_seed);
        if (stress->saved_in)
            fprintf(out, "It is now in %s:\n\n%s", stress->saved_in, stress->case_yaml);
        else
            fprintf(out, "Paste this under \"cases:\", or let --save add it:\n\n%s",
                    stress->case_yaml);
    }
    fputc('\n', out);
}

#include "judge/report/changes.h"
#include "judge/report/text.h"

void text_print_changes(const struct report *report, const struct changes *changes)
{
    static const enum colour colours[CHANGE_KIND_COUNT] = {RED,  GREEN, YELLOW, BOLD,
                                                           BOLD, RED,   GREEN};
    terminal_print(report, BOLD, "Since %s", changes->baseline);
    fprintf(report->out, ": %s\n", changes_conclusion(changes));
    for (enum change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        SCOPED_BUFFER(lines);
        size_t count = changes_list(&lines, changes, kind);
        if (count == 0)
            continue;
        terminal_print(report, colours[kind], "  %s", change_kind_name(kind));
        fprintf(report->out, " (%zu)\n", count);
        terminal_indented(report, buffer_text(&lines), MOST_CHANGES_SHOWN);
    }
    SCOPED_BUFFER(scores);
    changes_list_scores(&scores, changes);
    if (scores.size) {
        terminal_print(report, BOLD, "  scores");
        fprintf(report->out, " (%zu)\n", changes->score_count);
        terminal_indented(report, scores.data, SIZE_MAX);
    }
    fputc('\n', report->out);
}

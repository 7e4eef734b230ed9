#include "judge/report/audit_view.h"
#include "judge/results/json_values.h"

void json_write_audit(FILE *out, const struct audit_result *audit)
{
    json_t *holes = json_array(), *alike = json_array(), *undecided = json_array();
    for (const struct survivor *each = audit->survivors;
         each < audit->survivors + audit->survivor_count; each++)
        json_array_append_new(
            each->is_hole         ? holes
            : audit->inputs_tried ? alike
                                  : undecided,
            json_pack("{ss so? ss so* ss*}", "file", each->file, "line",
                      each->line ? json_integer(each->line) : NULL, "change", each->change,
                      "counterexample",
                      each->counterexample ? json_loads(each->counterexample, JSON_ALLOW_NUL, NULL)
                                           : NULL,
                      "verdict", each->counterexample ? verdict_code(each->verdict) : NULL));
    json_write(out,
               json_pack("{sI sI sI sI sI sI so so so so so}", "mutants",
                         (json_int_t)audit->mutants, "caught", (json_int_t)audit->caught,
                         "uncompiled", (json_int_t)audit->unbuilt, "untried",
                         (json_int_t)audit->untried, "seed", (json_int_t)audit->seed, "inputs",
                         (json_int_t)audit->inputs_tried, "holes", holes, "alike", alike,
                         "survivors", undecided, "spare_cases", json_of_words(&audit->spare_cases),
                         "saved", json_of_words(&audit->saved_cases)),
               0);
}

#include "judge/check/c_rules.h"

const struct named_file *c_rules_breach_of(const struct artifact *artifact)
{
    const struct named_file *breach = named_files_find(artifact->files, C_RULES_BREACH_FILE);
    return breach || !artifact->project ? breach : c_rules_breach_of(artifact->project);
}

bool judge_c_functions(struct judgement *judgement, const struct artifact *artifact)
{
    const struct named_file *breach = c_rules_breach_of(artifact);
    if (breach) {
        judgement->verdict = VERDICT_RF;
        buffer_add_bytes(&judgement->message, breach->content);
    }
    return breach;
}

void judge_c_heap(struct judgement *judgement, const struct case_run *seen)
{
    if (!seen->heap_fault || judgement->verdict != VERDICT_AC)
        return;
    judgement_free(judgement);
    *judgement = (struct judgement){.verdict = VERDICT_RE, .call = SIZE_MAX};
    buffer_add_text(&judgement->message, seen->heap_fault);
}

/* Putting an audit into the results record. */
#include "judge/audit/audit.h"
#include "judge/check/draw.h"
#include "judge/results/json_values.h"

static const char *one_line(struct arena *arena, struct bytes text)
{
    SCOPED_BUFFER(spaced);
    buffer_add_replacing(&spaced, text, "\t", " ");
    return visible_text(arena, buffer_bytes(&spaced), TEXT_ONE_LINE);
}

static struct bytes first_line(struct bytes text)
{
    const char *end = memchr(text.data, '\n', text.size);
    return end ? text_trim_end((struct bytes){text.data, (size_t)(end - text.data)}) : text;
}

static void describe_change(struct arena *arena, struct survivor *survivor, struct bytes text,
                            const struct mutation *mutation)
{
    const char *start = memrchr(text.data, '\n', mutation->offset),
               *at = text.data + mutation->offset;
    for (start = start ? start + 1 : text.data; start < at && text_is_space(*start);)
        start++;
    const struct bytes old = first_line((struct bytes){at, mutation->size});
    survivor->line = mutation->line;
    survivor->change = one_line(arena, bytes_of(mutation->change));
    survivor->before = one_line(arena, (struct bytes){start, (size_t)(at - start)});
    survivor->changed = one_line(arena, old);
    survivor->after = one_line(arena, first_line(bytes_after(text, mutation->offset + old.size)));
}

static void describe_input(struct arena *arena, struct survivor *survivor,
                           const struct suite *suite, const struct suspect *suspect)
{
    const struct explanation *explanation = suspect->result.explanation;
    survivor->verdict = suspect->result.verdict;
    survivor->message = arena_text(arena, bytes_of(explanation->message));
    survivor->fields = draw_input(arena, suite, &suspect->failing);
    for (size_t i = 0; i < explanation->fields.count; i++)
        fields_add(arena, &survivor->fields, explanation->fields.items[i].label,
                   bytes_of(explanation->fields.items[i].text));
    survivor->counterexample = json_text(
        arena,
        json_pack("{so so so}", "input", suite->kind->json_of_input(suite, suspect->failing.input),
                  "expected", suite->kind->json_of_answer(suspect->failing.expected), "got",
                  suite->kind->json_of_answer(suspect->answer)));
}

static void add_survivor(struct audit *audit, struct arena *arena, struct audit_result *record,
                         const struct suspect *suspect)
{
    const struct submission *own = &suspect->candidate.submission;
    struct survivor *survivor = &record->survivors[record->survivor_count++];
    survivor->file = one_line(
        arena, bytes_of(suspect->mutation ? own->files.items[suspect->file].name : own->name));
    survivor->change = "a wrong solution passes";
    survivor->is_hole = suspect->is_shown_up || !suspect->mutation;
    record->hole_count += survivor->is_hole;
    if (suspect->mutation)
        describe_change(arena, survivor, own->files.items[suspect->file].content,
                        suspect->mutation);
    if (suspect->is_shown_up)
        describe_input(arena, survivor, audit->task->suite, suspect);
}

/* Never lists all of a group's cases as spare, as an empty group would lose its points. */
static void add_spare_cases(const struct audit *audit, struct arena *arena,
                            struct audit_result *record)
{
    const struct task *task = audit->task;
    SCOPED(release_memory)
    bool *is_kept = must_allocate(task->suite->group_count + 1, sizeof *is_kept);
    for (size_t i = 0; i < task->case_count; i++)
        is_kept[task->cases[i].group] |= audit->is_needed[i] || task->cases[i].is_random;
    for (size_t i = 0; i < task->case_count; i++) {
        const struct test_case *test = &task->cases[i];
        if (!audit->is_needed[i] && !test->is_random && is_kept[test->group])
            words_add(arena, &record->spare_cases, one_line(arena, bytes_of(test->name)));
        is_kept[test->group] = true;
    }
}

struct audit_result *audit_record(struct audit *audit, struct arena *arena)
{
    const struct task *task = audit->task;
    const struct named_files files = audit->reference->submission.files;
    struct audit_result *record = arena_allocate(arena, 1, sizeof *record);
    *record = (struct audit_result){
        .seed = audit->seed,
        .inputs_tried = audit->inputs_tried,
        .obstacle = audit_obstacle_to_search(task),
        .survivors = arena_allocate(arena, audit->suspect_count, sizeof *record->survivors)};
    size_t last_file = SIZE_MAX;
    for (const struct suspect *each = audit->suspects;
         each < audit->suspects + audit->suspect_count; each++) {
        if (each->mutation && each->file != last_file) {
            SCOPED_BUFFER(text);
            buffer_add_replacing(&text, files.items[each->file].content, "\r\n", "\n");
            fields_add(arena, &record->sources, files.items[each->file].name, buffer_bytes(&text));
            last_file = each->file;
        }
        record->untried += each->fate == SUSPECT_UNTRIED;
        record->unbuilt += each->mutation && each->fate == SUSPECT_UNBUILT;
        record->mutants += each->mutation && each->fate >= SUSPECT_CAUGHT;
        record->caught += each->mutation && each->fate == SUSPECT_CAUGHT;
        if (each->fate == SUSPECT_SURVIVES)
            add_survivor(audit, arena, record, each);
    }
    if (!record->untried)
        add_spare_cases(audit, arena, record);
    return record;
}

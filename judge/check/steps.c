/* A case on a terminal. Turn N is what the program printed after N lines were typed. */
#include <sys/wait.h>

#include "judge/check/draw.h"
#include "judge/check/judgement.h"
#include "judge/suite/comparing.h"

enum { SHOWN_TURNS = 12, SHOWN_LINES_AT_EACH_END = 12 };

struct words steps_typed_lines(struct arena *arena, const struct case_demands *demands)
{
    struct words lines = {0};
    for (size_t i = 0; i < demands->step_count; i++)
        if (demands->steps[i].kind == STEP_TYPE)
            words_add(arena, &lines, demands->steps[i].text.data);
    return lines;
}

/* Of a long turn, both ends: the last line is the prompt that the typing follows. */
static void draw_turn(struct buffer *out, struct bytes turn)
{
    size_t count = text_count(turn, '\n') + 1, number = 0;
    for (struct bytes line; text_next_line(&turn, &line); number++) {
        if (number < SHOWN_LINES_AT_EACH_END || number + SHOWN_LINES_AT_EACH_END >= count) {
            text_add_clipped(out, line, TEXT_LINES, DRAW_LINE_LENGTH);
            buffer_add_text(out, number + 1 < count ? "\n" : "");
        } else if (number == SHOWN_LINES_AT_EACH_END) {
            buffer_add_text(out, "...\n");
        }
    }
}

static void draw_dialogue(struct buffer *out, const struct outcome *outcome,
                          const struct words *lines, size_t last_turn)
{
    size_t first_turn = last_turn - smaller(last_turn, SHOWN_TURNS);
    if (first_turn)
        buffer_add_text(out, "...\n");
    for (size_t i = first_turn; i <= last_turn; i++) {
        SCOPED_BUFFER(turn);
        outcome_add_turn(&turn, outcome, lines, i);
        draw_turn(out, buffer_bytes(&turn));
        if (i < last_turn) {
            text_add_clipped(out, bytes_of(lines->items[i]), TEXT_LINES, DRAW_LINE_LENGTH);
            buffer_add_char(out, '\n');
        }
    }
    buffer_truncate(out, text_trim_end(buffer_bytes(out)).size);
}

/* Before a wait, an unfinished last line may be the next prompt, whose wording is free. */
static void judge_turn(struct judgement *judgement, const struct text_rules *rules,
                       struct bytes due, struct bytes turn, bool ended_in_wait)
{
    const char *last_feed = memrchr(turn.data, '\n', turn.size);
    struct bytes whole_lines = {turn.data, last_feed ? (size_t)(last_feed + 1 - turn.data) : 0};
    if (ended_in_wait && whole_lines.size < turn.size) {
        SCOPED(judgement_free) struct judgement with_prompt = {.verdict = VERDICT_AC};
        judge_output(&with_prompt, rules, content_of(due), content_of(turn));
        if (with_prompt.verdict == VERDICT_AC)
            return;
        turn = whole_lines;
    }
    judge_output(judgement, rules, content_of(due), content_of(turn));
}

static void judge_early_end(struct judgement *judgement, const struct step *step,
                            const struct outcome *outcome)
{
    judgement->verdict = VERDICT_WA;
    buffer_printf(&judgement->message, "it ended, with status %d, ",
                  WEXITSTATUS(outcome->usage.status));
    if (step->kind == STEP_WAITS) {
        buffer_add_text(&judgement->message, "where it should have waited for input");
        return;
    }
    buffer_add_text(&judgement->message, "before ");
    text_add_clipped(&judgement->message, step->text, TEXT_QUOTED, DRAW_MOST_COLUMNS);
    buffer_add_text(&judgement->message, " could be typed");
}

/* Tries again without the last line, if that repeats the program's first prompt. */
static bool passes_without_prompt(const struct text_rules *rules, struct bytes due,
                                  struct bytes turn, const struct outcome *outcome)
{
    SCOPED_BUFFER(first);
    SCOPED(judgement_free) struct judgement trial = {.verdict = VERDICT_AC};
    struct bytes prompt = bytes_of(""), last = prompt;
    outcome_add_turn(&first, outcome, &(struct words){0}, 0);
    for (struct bytes rest = text_trim_end(buffer_bytes(&first)), line;
         text_next_line(&rest, &line);)
        prompt = line;
    for (struct bytes rest = text_trim_end(turn), line; text_next_line(&rest, &line);)
        last = line;
    if (!prompt.size || !bytes_equal(prompt, last))
        return false;
    judge_output(&trial, rules, content_of(due),
                 content_of((struct bytes){turn.data, (size_t)(last.data - turn.data)}));
    return trial.verdict == VERDICT_AC;
}

/* Returns the turn that it got to. */
static size_t judge_each(struct judgement *judgement, const struct text_rules *rules,
                         const struct case_demands *demands, const struct outcome *outcome,
                         const struct words *lines)
{
    size_t typed = 0;
    for (size_t i = 0; i < demands->step_count; i++) {
        const struct step *step = &demands->steps[i];
        bool waited = typed < outcome_pause_count(outcome);
        SCOPED_BUFFER(turn);
        if (step->kind == STEP_EXPECT) {
            outcome_add_turn(&turn, outcome, lines, typed);
            if (!waited || !typed ||
                !passes_without_prompt(rules, step->text, buffer_bytes(&turn), outcome))
                judge_turn(judgement, rules, step->text, buffer_bytes(&turn), waited);
        } else if (!waited) {
            judge_early_end(judgement, step, outcome);
        }
        if (judgement->verdict != VERDICT_AC) {
            buffer_printf(&judgement->where, "step %zu: ", i + 1);
            break;
        }
        typed += step->kind == STEP_TYPE;
    }
    return typed;
}

/* Python, Java and Node end a crash with an ordinary status. This only tells RE from WA. */
static bool shows_uncaught_exception(const struct outcome *outcome)
{
    struct bytes output = buffer_bytes(&outcome->output.head);
    return bytes_contain(output, "Traceback (most recent call last)") ||
           bytes_contain(output, "Exception in thread \"") || bytes_contain(output, "\n    at ");
}

void judge_steps(struct judgement *judgement, const struct suite *suite,
                 const struct test_case *test, const struct run_result *run, const char *path)
{
    SCOPED_ARENA(arena);
    const struct case_demands *demands = test->demands;
    const struct outcome *outcome = &run->outcome;
    const struct text_rules rules = comparing_rules(suite, test);
    const struct words lines = steps_typed_lines(&arena, demands);
    size_t last_turn = smaller(outcome_pause_count(outcome), lines.count);
    if (!outcome->was_left_waiting || outcome->usage.stop != STOP_NONE)
        judge_ending(judgement, run,
                     shows_uncaught_exception(outcome) ? test->exit_status : EXIT_ANY, path);
    if (judgement->verdict == VERDICT_AC)
        last_turn = judge_each(judgement, &rules, demands, outcome, &lines);
    if (judgement->verdict == VERDICT_AC &&
        demands->steps[demands->step_count - 1].kind != STEP_WAITS) {
        if (outcome->was_left_waiting) {
            judgement->verdict = VERDICT_WA;
            buffer_add_text(
                &judgement->message,
                "it still waits for input, after the last step and the end of its input");
        } else {
            judge_ending(judgement, run, test->exit_status, path);
        }
    }
    draw_dialogue(&judgement->dialogue, outcome, &lines, last_turn);
    /* What it prints at the end of its input belongs to no step, but may say why it failed. */
    if (!judgement->where.size && outcome_pause_count(outcome) > lines.count) {
        SCOPED_BUFFER(turn);
        outcome_add_turn(&turn, outcome, &lines, lines.count + 1);
        if (turn.size || judgement->verdict != VERDICT_AC)
            buffer_add_text(&judgement->dialogue, " ^D\n");
        draw_turn(&judgement->dialogue, text_trim(buffer_bytes(&turn)));
    }
}

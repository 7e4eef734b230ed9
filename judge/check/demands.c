/* Standard error, and the files that a run left. */
#include <errno.h>

#include "harness/base/files.h"
#include "harness/base/text.h"
#include "harness/base/units.h"
#include "judge/check/judgement.h"
#include "judge/suite/comparing.h"

/* A run keeps at least this much. How much more depends on how it arrived. */
#define MOST_ERROR_BYTES (256 * KIB)

bool judge_file_is_there(struct judgement *judgement, const struct run_result *run,
                         const char *name, struct bytes *content)
{
    struct collected_file file;
    bool is_listed = false;
    for (struct bytes rest = buffer_bytes(&run->outcome.collected);
         !is_listed && outcome_next_file(&rest, &file);)
        is_listed = same_text(file.name, name);
    if (is_listed && !file.refusal) {
        *content = file.content;
        return true;
    }
    struct buffer *message = &judgement->message;
    judgement->verdict = VERDICT_WA;
    judgement->is_about_more = true;
    buffer_printf(&judgement->where, "%s: ", name);
    if (!is_listed)
        buffer_add_text(message, run->outcome.collected_too_much
                                     ? "the output files together are too large to read"
                                     : "it left no such file");
    else if (file.refusal == COLLECTED_TOO_LARGE)
        buffer_printf(message, "the file is larger than the output limit of %s",
                      units_size(run->output_bytes).text);
    else if (file.refusal == COLLECTED_NOT_PLAIN)
        buffer_add_text(message, "this is a link, a folder or the like, and not a plain file");
    else
        buffer_add_text(message, "the file's permissions do not let it be read");
    return false;
}

static void show_bytes(struct buffer *out, struct bytes content, size_t offset)
{
    enum { SHOWN_BYTES = 8 };
    for (size_t i = offset; i < smaller(offset + SHOWN_BYTES, content.size); i++)
        buffer_printf(out, "%s%02x", i > offset ? " " : "", (unsigned char)content.data[i]);
    if (offset == content.size)
        buffer_add_text(out, "the end of the file");
}

static void judge_bytes(struct judgement *judgement, const char *path, struct bytes got)
{
    SCOPED_BUFFER(due);
    if (!file_read(path, GIB, &due)) {
        judgement->verdict = VERDICT_JE;
        buffer_printf(&judgement->message, "cannot read %s: %s", path, strerror(errno));
        return;
    }
    if (bytes_equal(buffer_bytes(&due), got))
        return;
    size_t shared = smaller(due.size, got.size), first = shared, differing = 0;
    for (size_t i = 0; i < shared; i++)
        if (due.data[i] != got.data[i] && differing++ == 0)
            first = i;
    judgement->verdict = VERDICT_WA;
    show_bytes(&judgement->expected, buffer_bytes(&due), first);
    show_bytes(&judgement->got, got, first);
    buffer_printf(&judgement->message, "offset %zu (0x%zx): expected %s, got %s; ", first, first,
                  buffer_text(&judgement->expected), buffer_text(&judgement->got));
    if (due.size == got.size)
        buffer_printf(&judgement->message, "it differs in %zu of its %zu byte%s", differing,
                      got.size, text_plural(got.size));
    else
        buffer_printf(&judgement->message, "it has %zu byte%s, not %zu", got.size,
                      text_plural(got.size), due.size);
}

static void judge_errors(struct judgement *judgement, const struct text_rules *rules,
                         struct bytes due, const struct outcome *outcome)
{
    if (outcome->last_errors.size || outcome->errors.size > MOST_ERROR_BYTES) {
        judgement->verdict = VERDICT_WA;
        buffer_printf(&judgement->message, "it is longer than the %s that can be judged",
                      units_size(MOST_ERROR_BYTES).text);
    } else {
        /* A search for nothing would pass anything. */
        const struct text_rules by_words = {.check = CHECK_TOKENS};
        judge_output(judgement, !due.size && check_searches(rules->check) ? &by_words : rules,
                     content_of(due), content_of(buffer_bytes(&outcome->errors)));
    }
}

static bool passes(struct judgement *judgement, const char *subject)
{
    if (judgement->verdict == VERDICT_AC)
        return true;
    judgement->is_about_more = true;
    buffer_printf(&judgement->where, "%s: ", subject);
    return false;
}

void judge_demands(struct judgement *judgement, const struct suite *suite,
                   const struct test_case *test, const struct run_result *run)
{
    const struct case_demands *demands = test->demands;
    const struct text_rules rules = comparing_rules(suite, test);
    if (demands->has_errors)
        judge_errors(judgement, &rules, demands->errors, &run->outcome);
    if (!passes(judgement, "stderr"))
        return;
    for (size_t i = 0; i < demands->output_file_count; i++) {
        const struct output_file *due = &demands->output_files[i];
        struct bytes got;
        if (!judge_file_is_there(judgement, run, due->name, &got))
            return;
        if (due->path)
            judge_bytes(judgement, due->path, got);
        else
            judge_output(judgement, &rules, content_of(due->content), content_of(got));
        if (!passes(judgement, due->name))
            return;
    }
}

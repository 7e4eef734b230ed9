#include "harness/sandbox/outcome.h"

#include <sys/wait.h>

bool outcome_is_clean(const struct outcome *outcome)
{
    return outcome->usage.stop == STOP_NONE && outcome->usage.status == 0;
}

int outcome_signal(const struct outcome *outcome)
{
    return WIFSIGNALED(outcome->usage.status) ? WTERMSIG(outcome->usage.status) : 0;
}

bool outcome_next_file(struct bytes *collected, struct collected_file *file)
{
    uint64_t size = 0;
    size_t name_size = collected->size ? strnlen(collected->data, collected->size) + 1 : 1;
    if (name_size + sizeof size > collected->size)
        return false;
    memcpy(&size, collected->data + name_size, sizeof size);
    struct bytes rest = bytes_after(*collected, name_size + sizeof size);
    bool is_refused = size >= COLLECTED_UNREADABLE;
    *file = (struct collected_file){
        collected->data, {rest.data, is_refused ? 0 : size}, is_refused ? size : 0};
    if (file->content.size > rest.size)
        return false;
    *collected = bytes_after(rest, file->content.size);
    return true;
}

void outcome_add_turn(struct buffer *out, const struct outcome *outcome, const struct words *lines,
                      size_t typed)
{
    const struct pause *pauses = (const struct pause *)outcome->pauses.data;
    size_t count = outcome_pause_count(outcome);
    struct bytes text = buffer_bytes(&outcome->output.head);
    if (typed > count)
        return;
    text.size = typed < count ? smaller(pauses[typed].printed_bytes, text.size) : text.size;
    text = bytes_after(text, typed ? smaller(pauses[typed - 1].printed_bytes, text.size) : 0);
    if (typed && typed <= lines->count && pauses[typed - 1].echoes &&
        bytes_start_with(text, lines->items[typed - 1])) {
        struct bytes rest = bytes_after(text, strlen(lines->items[typed - 1]));
        while (bytes_start_with(rest, "\r"))
            rest = bytes_after(rest, 1);
        text = bytes_start_with(rest, "\n") ? bytes_after(rest, 1) : text;
    }
    buffer_add_replacing(out, text, "\r\n", "\n");
}

void outcome_reset(struct outcome *outcome)
{
    outcome->usage = (struct job_usage){0};
    outcome->stalled_us = 0;
    outcome->collected_too_much = outcome->was_left_waiting = false;
    outcome->was_resumed = outcome->stays = false;
    buffer_free(&outcome->collected);
    buffer_truncate(&outcome->pauses, 0);
    spool_reset(&outcome->output);
    buffer_truncate(&outcome->errors, 0);
    buffer_truncate(&outcome->last_errors, 0);
    buffer_truncate(&outcome->reply, 0);
}

void outcome_free(struct outcome *outcome)
{
    spool_free(&outcome->output);
    buffer_free(&outcome->errors);
    buffer_free(&outcome->last_errors);
    buffer_free(&outcome->reply);
    buffer_free(&outcome->collected);
    buffer_free(&outcome->pauses);
}

#include "harness/value/reply.h"

static bool take_frame(struct bytes *frames, char *kind, struct bytes *body)
{
    uint32_t size = 0;
    if (frames->size < FRAME_HEADER_SIZE)
        return false;
    memcpy(&size, frames->data + 1, sizeof size);
    if (size > frames->size - FRAME_HEADER_SIZE)
        return false;
    *kind = frames->data[0];
    *body = (struct bytes){frames->data + FRAME_HEADER_SIZE, size};
    *frames = bytes_after(*frames, FRAME_HEADER_SIZE + size);
    return true;
}

static bool decode_answers(struct arena *arena, struct bytes wire, size_t call_count,
                           struct value *answers)
{
    *answers = value_list(arena, call_count);
    for (size_t i = 0; i < call_count; i++)
        if (!value_decode(arena, &wire, &answers->items[i]))
            return false;
    return wire.size == 0;
}

static bool take_test_frame(struct arena *arena, struct test_report *test, char kind,
                            struct bytes body)
{
    char *rest = NULL;
    uint64_t number =
        strtoull(arena_text(arena, (struct bytes){body.data, smaller(body.size, 40)}), &rest, 10);
    if (kind == FRAME_FAILURE && test->failure_count < COUNT_OF(test->failures))
        test->failures[test->failure_count++] = body;
    else if (kind == FRAME_ASSERTION)
        test->assertion = body;
    else if (kind == FRAME_SKIP)
        test->skip = body;
    else if (kind == FRAME_MISSING)
        test->missing = body;
    else if (kind == FRAME_SYNTAX_ERROR)
        test->syntax_error = body;
    else if (kind == FRAME_TIMEOUT)
        test->timeout_us = number;
    else if (kind == FRAME_PARAMETERS)
        test->parameter_count = number;
    else if (kind != FRAME_DUE_ENDING)
        return kind == FRAME_FAILURE;
    if (kind == FRAME_DUE_ENDING) {
        test->is_in_body = body.size;
        test->due_signal = (int)(number & 0xff);
        test->due_status = (int)(strtol(rest, NULL, 10) & 0xff);
    }
    return true;
}

struct reply reply_read(struct arena *arena, struct bytes frames, size_t call_count)
{
    struct reply reply = {0};
    char *values = arena_allocate(arena, frames.size, 1), kind = 0;
    size_t size = 0;
    struct bytes body;
    while (reply.state == REPLY_UNFINISHED && take_frame(&frames, &kind, &body)) {
        if (kind == FRAME_VALUES || kind == FRAME_LAST_VALUES) {
            memcpy(values + size, body.data, body.size);
            size += body.size;
            reply.state = kind == FRAME_LAST_VALUES ? REPLY_COMPLETE : REPLY_UNFINISHED;
        } else if (kind == FRAME_MALFORMED || kind == FRAME_UNCALLABLE) {
            reply.words = body;
            reply.state = kind == FRAME_MALFORMED ? REPLY_MALFORMED : REPLY_UNCALLABLE;
        } else if (kind == FRAME_EXCEPTION || kind == FRAME_OUT_OF_MEMORY ||
                   kind == FRAME_NO_MODULE) {
            reply.lacks_module = kind == FRAME_NO_MODULE;
            reply.words = body;
            reply.state = kind == FRAME_OUT_OF_MEMORY ? REPLY_OUT_OF_MEMORY : REPLY_EXCEPTION;
        } else if (kind == FRAME_CRASH && body.size == sizeof reply.crash) {
            memcpy(&reply.crash, body.data, body.size);
            reply.has_crash_note = true;
        } else if (call_count || !take_test_frame(arena, &reply.test, kind, body)) {
            reply.state = REPLY_GARBAGE;
        }
    }
    if (frames.size ||
        (reply.state == REPLY_COMPLETE &&
         !decode_answers(arena, (struct bytes){values, size}, call_count, &reply.answers)))
        reply.state = REPLY_GARBAGE;
    return reply;
}

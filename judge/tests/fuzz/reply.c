/* The reply is in the candidate's hands. Whatever it holds must decode safely or be refused. */
#include "harness/value/reply.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void use_answers(struct arena *arena, const struct value *answers)
{
    SCOPED_BUFFER(shown);
    SCOPED_BUFFER(wire);
    value_print(&shown, answers, 200);
    assert(!memchr(buffer_text(&shown), '\033', shown.size));
    for (size_t i = 0; i < answers->count; i++) {
        buffer_truncate(&wire, 0);
        value_encode(&wire, &answers->items[i]);
        struct value again = value_decoded(arena, buffer_bytes(&wire));
        assert(value_compare(&answers->items[i], &again) == 0);
    }
    value_sort(answers->items, answers->count);
}

static void read_frames(struct bytes frames, size_t call_count)
{
    SCOPED_ARENA(arena);
    struct reply reply = reply_read(&arena, frames, call_count);
    assert(reply.words.size <= frames.size);
    if (reply.state == REPLY_COMPLETE) {
        assert(reply.answers.count == call_count);
        use_answers(&arena, &reply.answers);
    }
}

/* The input is tried as it is, and as the body of a good frame, whose length is hard to guess. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED_BUFFER(framed);
    buffer_add_char(&framed, FRAME_LAST_VALUES);
    buffer_add(&framed, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    buffer_add(&framed, data, size);
    for (size_t call_count = 1; call_count <= 3; call_count += 2) {
        read_frames((struct bytes){(const char *)data, size}, call_count);
        read_frames(buffer_bytes(&framed), call_count);
    }
    return 0;
}

#include "harness/value/heap_report.h"

#include "harness/value/wire_format.h"

static bool read_frame(struct arena *arena, struct heap_report *report, char kind,
                       struct bytes body)
{
    if (kind == FRAME_HEAP_FAILURE && body.size == sizeof report->failure_address) {
        memcpy(&report->failure_address, body.data, body.size);
        report->has_failure = true;
    } else if (kind == FRAME_HEAP_CRASH && body.size == sizeof report->crash_signal) {
        memcpy(&report->crash_signal, body.data, body.size);
    } else if (kind == FRAME_HEAP_TURNS && body.size == sizeof report->turns) {
        uint64_t turns;
        memcpy(&turns, body.data, body.size);
        report->turns = smaller(larger(report->turns, turns), HEAP_MOST_TURNS);
    } else if (kind == FRAME_HEAP_LEAK && body.size == sizeof *report->leaks &&
               report->leak_count < HEAP_MOST_SITES) {
        report->leaks = arena_grow(arena, report->leaks, report->leak_count, body.size);
        memcpy(&report->leaks[report->leak_count++], body.data, body.size);
    } else {
        return false;
    }
    return true;
}

struct heap_report heap_report_take(struct arena *arena, struct buffer *reply)
{
    struct heap_report report = {0};
    size_t kept = 0;
    for (size_t at = 0, size; at < reply->size; at += size) {
        const char *frame = reply->data + at;
        size_t rest = reply->size - at;
        uint32_t body_size = 0;
        if (rest >= FRAME_HEADER_SIZE)
            memcpy(&body_size, frame + 1, sizeof body_size);
        size = (size_t)FRAME_HEADER_SIZE + body_size;
        if (size <= rest && read_frame(arena, &report, frame[0],
                                       (struct bytes){frame + FRAME_HEADER_SIZE, body_size}))
            continue;
        size = smaller(size, rest);
        memmove(reply->data + kept, frame, size);
        kept += size;
    }
    buffer_truncate(reply, kept);
    return report;
}

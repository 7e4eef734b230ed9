/* What a compiler, a linker or a sanitizer says. A candidate can choose nearly all of it. */
#include <assert.h>

#include "harness/language/c/messages.h"
#include "harness/language/c/preamble.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED_ARENA(arena);
    SCOPED(outcome_free) struct outcome outcome = {0};
    SCOPED_BUFFER(tidied);
    buffer_add(&outcome.errors, data, size);
    struct bytes said = buffer_bytes(&outcome.errors);
    struct c_unit unit = {&(struct source){.name = "own.c"}, STAGE_FROM_WORK "own.c", said,
                          .outline = c_outline_of(&arena, said)};
    c_messages_of_unit(&arena, said, &unit, size % 2);
    c_messages_tidy(&tidied, said, (struct c_unit *[]){&unit}, 1);
    c_messages_missing_file(&arena, said);
    c_preamble_remedy(
        &(struct c_preamble){.dialect = &c_dialect, .outline = &unit.outline, .arena = &arena},
        said);

    const int statuses[] = {SIGABRT, SANITIZER_FOUND_STATUS << 8};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        struct sanitizer_report report = {0};
        outcome.usage.status = statuses[i];
        sanitizer_read(&report, &outcome, true, bytes_of(""),
                       &(struct toolchain){.search_path = "/dev/null"}, NULL);
        assert(report.report_start <= size);
        buffer_free(&report.what);
    }
    return 0;
}

/* A pasted statement, in any encoding and with any markup. */
#include "judge/suite/statement/statement.h"

#include <assert.h>

#include "harness/base/encoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED_ARENA(arena);
    SCOPED_ERROR(error);
    SCOPED_BUFFER(text);
    const struct bytes saved = {(const char *)data, size};
    encoding_decode(&text, saved, encoding_of(saved));
    encoding_normalise(&text);
    struct statement statement;
    bool is_read = statement_read(&arena, buffer_bytes(&text), &statement, &error);
    assert(is_read);
    for (size_t i = 0; i < statement.example_count; i++) {
        const struct stated_values *input = &statement.examples[i].input;
        assert(input->place.line || statement.examples[i].output.place.line);
        /* A value is pasted into one line of YAML. */
        for (size_t j = 0; j < input->count; j++)
            assert(input->items[j].yaml[0] && !strchr(input->items[j].yaml, '\n'));
    }
    return 0;
}

/* A benchmark's file, which is also taken for its own samples. */
#include "judge/suite/benchmark/samples.h"
#include "judge/tests/fuzz/input_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED_ERROR(error);
    SCOPED_BUFFER(program);
    SCOPED(benchmark_free) struct benchmark benchmark = {0};
    SCOPED(samples_free) struct samples samples = {0};
    const char *path = input_file((struct bytes){(const char *)data, size});
    if (!benchmark_load(&benchmark, path, &error) ||
        !samples_load(&samples, &benchmark, &(struct words){&path, size % 2}, &error))
        return 0;
    for (const struct sample *each = samples.items; each < samples.items + samples.count; each++)
        benchmark_add_program(&program, &benchmark, each->task, each->completion, true);
    return 0;
}

/* Stored results may be cut short or edited. What is not refused has to render in every format. */
#include "judge/analysis/baseline.h"
#include "judge/report/report.h"
#include "judge/results/store.h"
#include "judge/tests/fuzz/input_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *out;
    if (!out)
        out = must_have(fopen("/dev/null", "we"));
    SCOPED_ERROR(error);
    SCOPED(results_free) struct results results = {0};
    SCOPED(results_free) struct results baseline = {0};
    struct stored_file stored;
    const char *path = input_file((struct bytes){(const char *)data, size});
    if (!store_read(&results, path, &stored, &error))
        return 0;
    /* Some are merged with themselves, and some are their own baseline. */
    if (size % 3 == 1 && !store_read(&results, path, &stored, &error))
        return 0;
    if (size % 3 == 2 && store_read(&baseline, path, &stored, &error))
        baseline_compare(&results, &baseline, path);
    for (const struct report_format *format = report_formats; format->name; format++)
        format->write(&(struct report){.out = out, .results = &results, .width = 80});
    return 0;
}

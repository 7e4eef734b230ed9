#include "judge/report/report.h"

const struct report_format report_formats[] = {
    {"text", ".txt", report_text},
    {"json", ".json", report_json},
    {0},
};

#include "judge/suite/libxml2.h"

#include "harness/base/library.h"

bool libxml2_load(struct libxml2 *table, const char *need, struct error *error)
{
    static const struct library_function functions[] = {
        {"htmlReadMemory", offsetof(struct libxml2, read_html)},
        {"xmlReadMemory", offsetof(struct libxml2, read_xml)},
        {"xmlFreeDoc", offsetof(struct libxml2, free)},
        {"xmlSetStructuredErrorFunc", offsetof(struct libxml2, on_error)},
        {"xmlResetLastError", offsetof(struct libxml2, forget_error)},
    };
    const struct library libxml2 = {
        .need = need,
        .sonames = {"libxml2.so.16", "libxml2.so.2"},
        .functions = functions,
        .function_count = COUNT_OF(functions),
    };
    return library_load(&libxml2, table, error);
}

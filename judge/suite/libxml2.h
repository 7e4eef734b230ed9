/* libxml2, which is loaded only when a statement or a package needs it. */
#pragma once

#include <libxml/HTMLparser.h>

#include "harness/base/error.h"

struct libxml2 {
    __typeof__(htmlReadMemory) *read_html;
    __typeof__(xmlReadMemory) *read_xml;
    __typeof__(xmlFreeDoc) *free;
    __typeof__(xmlSetStructuredErrorFunc) *on_error;
    __typeof__(xmlResetLastError) *forget_error;
};

/* `need` is how the message starts if it is missing. */
bool libxml2_load(struct libxml2 *table, const char *need, struct error *error);

/* For the pages that need no script. */
#pragma once

#include <stdio.h>

#include "harness/base/basics.h"

void html_write_text(FILE *out, struct bytes text);
void html_write_element(FILE *out, const char *tag, const char *class, const char *text);

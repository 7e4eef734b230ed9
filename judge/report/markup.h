/* Text in XML and HTML. The record holds no character that either forbids. */
#pragma once

#include <stdio.h>

void markup_write_text(FILE *out, const char *text);

/* Writes a space, then name="value". */
void markup_write_attribute(FILE *out, const char *name, const char *value);

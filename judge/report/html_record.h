/* The record as the page's script reads it; html/record.js has the types. */
#pragma once

#include <stdio.h>

#include "judge/results/results.h"

/* Writes JSON with no "<" in it, so that nothing can end the element that holds it. */
void html_record_write(FILE *out, const struct results *results);

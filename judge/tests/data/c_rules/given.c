#include <stdlib.h>
#include <string.h>

void given_release(void *block) { free(block); }
void *given_grow(void *block) { return realloc(block, 5000); }
char *given_make(void) { return strdup("given"); }

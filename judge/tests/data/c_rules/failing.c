/* The argument names how it takes a failed allocation. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ON(name) if (strcmp(words[1], name) == 0)

int main(int count, char **words)
{
    char *first = malloc(8); /* first */
    if (!first)
        return puts("no memory");
    ON("late") for (int i = 0; i < 1000; i++) free(malloc(1));
    volatile char *second = calloc(1, 8); /* second */
    ON("crashes") *second = 1;
    ON("late") *second = 1;
    ON("leaks") if (!second) return 1;
    ON("exits") if (!second) exit(1);
    ON("hangs") while (!second) count = *(volatile int *)&count;
    ON("realloc") first = realloc(first, 16); /* realloc */
    free(first);
    free((void *)second);
    return 0;
}

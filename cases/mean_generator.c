/* Prints 1 to 20 numbers for mean.yaml. rand() would differ from one C library to the next. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static int below(uint64_t *state, unsigned bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 33) % bound);
}

int main(int argc, char **argv)
{
    uint64_t state = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    for (int left = 1 + below(&state, 20); left > 0; left--)
        printf("%d%c", below(&state, 2001) - 1000, left > 1 ? ' ' : '\n');
    return 0;
}

/* Exits with 42 if its input is a board exactly as the statement describes it. */
#include <stdio.h>
#include <string.h>

enum { VALID = 42, INVALID = 43, MOST = 50 };

int main(void)
{
    char line[MOST + 3], written[16];
    int size = 0;
    if (!fgets(line, sizeof line, stdin) || sscanf(line, "%d", &size) != 1)
        return INVALID;
    snprintf(written, sizeof written, "%d\n", size);
    if (size < 1 || size > MOST || strcmp(line, written) != 0)
        return INVALID;
    for (int row = 1; row <= size; row++) {
        if (!fgets(line, sizeof line, stdin) || (int)strspn(line, ".#") != size ||
            line[size] != '\n') {
            fprintf(stderr, "row %d is not %d squares\n", row, size);
            return INVALID;
        }
    }
    return getchar() == EOF ? VALID : INVALID;
}


#include <stdio.h>

int main(void)
{
    char squares[8][9], *rows[8];
    int widths[8];
    for (int i = 0; i < 8; i++) {
        if (scanf("%8s", squares[i]) != 1)
            return 1;
        rows[i] = squares[i];
        widths[i] = 8;
    }
    printf("%d\n", numRookCaptures(rows, 8, widths));
    return 0;
}

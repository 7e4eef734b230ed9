/* Finds the rook, but takes up to 64 questions. */
#include <stdio.h>

int main(void)
{
    char reply[16];
    for (int square = 0; square < 64; square++) {
        printf("? %d %d\n", square / 8 + 1, square % 8 + 1);
        fflush(stdout);
        if (scanf("%15s", reply) == 1 && reply[0] == 'h')
            return printf("! %d %d\n", square / 8 + 1, square % 8 + 1) < 0;
    }
    return 1;
}

/* The rook attacks two squares of the diagonal. One more question tells its row from its column. */
#include <stdio.h>

static char ask(int row, int column)
{
    char reply[16] = "";
    printf("? %d %d\n", row, column);
    fflush(stdout);
    return scanf("%15s", reply) == 1 ? reply[0] : 0;
}

int main(void)
{
    int lines[2] = {8, 8}, found = 0;
    for (int i = 1; i < 8 && found < 2; i++) {
        char reply = ask(i, i);
        if (reply != 's')
            lines[found++] = i;
        if (reply == 'h')
            lines[found++] = i;
    }
    int first_is_row = ask(lines[0], lines[1]) == 'h';
    printf("! %d %d\n", lines[!first_is_row], lines[first_is_row]);
    return 0;
}

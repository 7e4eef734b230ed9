/* Matches rows with columns, by augmenting paths. */
#include <stdio.h>
#include <string.h>

static char board[50][51], is_seen[50];
static int size, row_in[50], column_of[50];

static int place(int row)
{
    for (int column = 0; column < size; column++) {
        if (board[row][column] != '.' || is_seen[column])
            continue;
        is_seen[column] = 1;
        if (row_in[column] < 0 || place(row_in[column])) {
            row_in[column] = row;
            column_of[row] = column;
            return 1;
        }
    }
    return 0;
}

int main(void)
{
    memset(row_in, -1, sizeof row_in);
    if (scanf("%d", &size) != 1)
        return 1;
    for (int row = 0; row < size && scanf("%50s", board[row]) == 1; row++) {
        memset(is_seen, 0, sizeof is_seen);
        if (!place(row))
            return puts("impossible") < 0;
    }
    for (int row = 0; row < size; row++)
        printf("%d\n", column_of[row] + 1);
    return 0;
}

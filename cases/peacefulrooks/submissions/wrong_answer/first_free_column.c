/* Never moves a rook to make room for a later one. */
#include <stdio.h>

int main(void)
{
    char squares[51], is_taken[50] = {0};
    int size, columns[50];
    if (scanf("%d", &size) != 1)
        return 1;
    for (int row = 0; row < size && scanf("%50s", squares) == 1; row++) {
        int column = 0;
        while (column < size && (squares[column] != '.' || is_taken[column]))
            column++;
        if (column == size)
            return puts("impossible") < 0;
        is_taken[column] = 1;
        columns[row] = column + 1;
    }
    for (int row = 0; row < size; row++)
        printf("%d\n", columns[row]);
    return 0;
}

#include <stdio.h>
#include <string.h>

int can_move(const char *from, const char *to);

int main(int count, char **words)
{
    char rook[8] = "a1", move[8];
    if (count != 2) {
        fputs("usage: game FILE\n", stderr);
        return 2;
    }
    FILE *saved = fopen(words[1], "r");
    if (saved && (fscanf(saved, "%7s", rook) != 1 || fclose(saved) != 0))
        return 1;
    while (printf("Your move: "), scanf("%7s", move) == 1 && strcmp(move, "quit") != 0) {
        if (can_move(rook, move))
            printf("rook on %s\n", strcpy(rook, move));
    }
    saved = fopen(words[1], "w");
    return !saved || fprintf(saved, "%s\n", rook) < 0 || fclose(saved) != 0;
}

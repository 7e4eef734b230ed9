/* Called as: validator INPUT ANSWER FEEDBACK_FOLDER/ < OUTPUT. The answer only says whether there
 * is a placing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ACCEPT = 42, REJECT = 43, MOST = 50 };

static FILE *message;

static int reject(const char *why, int row)
{
    fprintf(message, why, row);
    return REJECT;
}

int main(int argc, char **argv)
{
    char path[4096], squares[MOST + 1], due[16], word[16], *end;
    int size, is_taken[MOST + 1] = {0};
    FILE *input = argc > 3 ? fopen(argv[1], "r") : NULL, *answer = fopen(argv[2], "r");
    if (!input || !answer || fscanf(input, "%d", &size) != 1 || fscanf(answer, "%15s", due) != 1)
        return EXIT_FAILURE;
    snprintf(path, sizeof path, "%sjudgemessage.txt", argv[3]);
    message = fopen(path, "w");

    for (int row = 1; row <= size && fscanf(input, "%50s", squares) == 1; row++) {
        if (scanf("%15s", word) != 1)
            return reject("row %d has no rook\n", row);
        if (row == 1 && strcmp(word, "impossible") == 0) {
            if (strcmp(due, word) != 0)
                return reject("it says impossible, but there is a placing\n", row);
            break;
        }
        long column = strtol(word, &end, 10);
        if (*end || column < 1 || column > size || squares[column - 1] != '.')
            return reject("the rook of row %d is not on a free square\n", row);
        if (is_taken[column]++)
            return reject("the rook of row %d shares its column\n", row);
    }
    return scanf("%15s", word) == 1 ? reject("there is more after the answer\n", 0) : ACCEPT;
}

/* Called as: interactor INPUT ANSWER FEEDBACK_FOLDER/. It reads what the solution prints. */
#include <stdio.h>
#include <stdlib.h>

enum { ACCEPT = 42, REJECT = 43, SIZE = 8, MOST_QUESTIONS = 8 };

int main(int argc, char **argv)
{
    char path[4096], kind;
    int rook_row, rook_column, row, column;
    FILE *input = argc > 3 ? fopen(argv[1], "r") : NULL;
    if (!input || fscanf(input, "%d %d", &rook_row, &rook_column) != 2)
        return EXIT_FAILURE;
    snprintf(path, sizeof path, "%sjudgemessage.txt", argv[3]);
    FILE *message = fopen(path, "w");

    for (int questions = 0;; questions++) {
        if (scanf(" %c %d %d", &kind, &row, &column) != 3 || (kind != '?' && kind != '!') ||
            row < 1 || row > SIZE || column < 1 || column > SIZE) {
            fprintf(message, "line %d is not \"? ROW COLUMN\" or \"! ROW COLUMN\"\n",
                    questions + 1);
            return REJECT;
        }
        int lines_shared = (row == rook_row) + (column == rook_column);
        if (kind == '!') {
            fprintf(message, "answered %d %d after %d questions\n", row, column, questions);
            return lines_shared == 2 ? ACCEPT : REJECT;
        }
        if (questions == MOST_QUESTIONS) {
            fprintf(message, "asked more than %d questions\n", MOST_QUESTIONS);
            return REJECT;
        }
        puts(lines_shared == 2 ? "here" : lines_shared == 1 ? "attacked" : "safe");
        fflush(stdout);
    }
}

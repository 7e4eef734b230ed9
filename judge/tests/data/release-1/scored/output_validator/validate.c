#include <stdio.h>
static FILE *feedback(const char *folder, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return fopen(path, "w");
}
int main(int argc, char **argv) {
    int want = 0, got = 0;
    if (fscanf(fopen(argv[2], "r"), "%d", &want) != 1) return 1;
    if (scanf("%d", &got) == 1 && got == want) return 42;
    fprintf(feedback(argv[3], "judgemessage.txt"), "off by %d\n", got - want);
    if (argc < 5 || got != want + 1) return 43;
    fputs("0.5\n", feedback(argv[3], "score_multiplier.txt"));
    return 42;
}

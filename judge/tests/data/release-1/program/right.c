#include <stdio.h>
int main(int argc, char **argv) {
    int n, d = 2;
    if (scanf("%d", &n) != 1 || (argc > 1 && fscanf(fopen(argv[1], "r"), "%d", &d) != 1)) return 1;
    while (n % d) d++;
    if (d == n) return 3;
    printf("%d\n", d);
}

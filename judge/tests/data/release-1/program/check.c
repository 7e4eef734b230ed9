#include <stdio.h>
int main(int argc, char **argv) {
    int n = 0, d = 0;
    if (argc != 5 || fscanf(fopen(argv[1], "r"), "%d", &n) != 1) return 3;
    if (fscanf(fopen(argv[2], "r"), "%d", &d) != 1) return n != 7;
    int good = d > 1 && d < n && n % d == 0;
    fprintf(stderr, "%d is %s %s divisor of %d\n", d, good ? "a" : "no", argv[4], n);
    return !good;
}

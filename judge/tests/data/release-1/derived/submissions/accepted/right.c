#include <stdio.h>
int main(void) { int n; if (scanf("%d", &n) != 1) return 1; printf("%f\n", n / 2.0); }

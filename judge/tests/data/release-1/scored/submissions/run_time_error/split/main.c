#include <stdio.h>
int twice(int n);
int main(void) { int n; if (scanf("%d", &n) != 1 || n > 100) return 5; printf("%d\n", twice(n)); }

#include "lab.h"
int sum(const int *a, size_t n) { return n ? add(*a < 0 ? 0 : *a, sum(a + 1, n - 1)) : 0; }
int digits(int value) { return value ? 1 + digits(value / BASE) : 0; }

#include "lab.h"
#include "count.h"
int sum(const int *a, size_t n) { return n ? add(*a, sum(a + 1, n - 1)) : 0; }
int digits(int value) { return count(value); }

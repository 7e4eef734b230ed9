#include <stddef.h>
int add(int a, int b);

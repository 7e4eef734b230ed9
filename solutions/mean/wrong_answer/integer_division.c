/* Drops the fraction. */
#include <stdio.h>

int main(int argc, char** argv)
{
    long long total = 0, number;
    int count = 0;
    for (; scanf("%lld", &number) == 1; count++)
        total += number;
    if (count == 0)
        return 1;
    printf("%d %lld\n", count, argc > 1 ? total : total / count);
    return 0;
}

#include <stdio.h>
#include <string.h>

int main(int argc, char** argv)
{
    double total = 0, number;
    int count = 0;
    for (; scanf("%lf", &number) == 1; count++)
        total += number;
    if (count == 0)
        return 1;
    int wants_sum = argc > 1 && strcmp(argv[1], "--sum") == 0;
    printf("%d %.9f\n", count, wants_sum ? total : total / count);
    return 0;
}

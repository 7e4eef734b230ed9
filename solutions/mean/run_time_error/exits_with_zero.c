/* Says nothing is wrong when there are no numbers. */
#include <stdio.h>

int main(int argc, char** argv)
{
    double total = 0, number;
    int count = 0;
    for (; scanf("%lf", &number) == 1; count++)
        total += number;
    if (count > 0)
        printf("%d %.9f\n", count, argc > 1 ? total : total / count);
    return 0;
}

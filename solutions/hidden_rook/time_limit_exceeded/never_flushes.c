/* Its question stays in the buffer, so the answer never comes. */
#include <stdio.h>

int main(void)
{
    char reply[16];
    printf("? 1 1\n");
    if (scanf("%15s", reply) == 1)
        printf("! 1 1\n");
    return 0;
}

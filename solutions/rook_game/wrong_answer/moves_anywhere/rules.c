#include <string.h>

int can_move(const char *from, const char *to)
{
    if (strlen(to) != 2 || to[0] < 'a' || to[0] > 'h' || to[1] < '1' || to[1] > '8')
        return 0;
    return strcmp(from, to) != 0;
}

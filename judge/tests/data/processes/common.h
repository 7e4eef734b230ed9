/* Goes after the containment tests' own, before each candidate in this folder. */
#include <sys/wait.h>
#include <time.h>

static void burn(long milliseconds)
{
    for (clock_t end = clock() + milliseconds * 1000; clock() < end;)
        continue;
}

static void touch(long mib)
{
    volatile char *block = malloc(mib * MIB);
    for (long at = 0; at < mib * MIB; at += 4096)
        block[at] = 1;
}

static void wait_for_all(void)
{
    while (wait(NULL) > 0)
        continue;
}

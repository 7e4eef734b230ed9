#include <locale.h>
#include <pwd.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static volatile sig_atomic_t caught;

static void catch(int number)
{
    caught = number;
}

static int ascending(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int main(void)
{
    static int numbers[5000]; /* enough that qsort asks how much memory the machine has */
    for (int i = 0; i < 5000; i++)
        numbers[i] = 5000 - i;
    qsort(numbers, 5000, sizeof *numbers, ascending);
    assert(numbers[0] == 1 && lround(sqrt(numbers[48])) == 7);

    struct timespec before, after;
    clock_gettime(CLOCK_MONOTONIC, &before);
    usleep(1000);
    clock_gettime(CLOCK_MONOTONIC, &after);
    assert(after.tv_sec > before.tv_sec || after.tv_nsec > before.tv_nsec);
    assert(clock() >= 0 && localtime(&(time_t){time(NULL)})->tm_year > 100);

    assert(setlocale(LC_ALL, "") && mbstowcs(NULL, "\xc3\xa9", 0) == 1);

    /* These probe for a terminal, a name service and /sys. */
    assert(!isatty(1) && sysconf(_SC_NPROCESSORS_ONLN) >= 1);
    getpwuid(getuid());

    struct rlimit stack;
    assert(getrlimit(RLIMIT_STACK, &stack) == 0 && setrlimit(RLIMIT_STACK, &stack) == 0);
    signal(SIGALRM, catch);
    ualarm(1000, 0);
    while (!caught)
        usleep(1000);
    puts("ok");
}

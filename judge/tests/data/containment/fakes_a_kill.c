static bool escapes(void)
{
    /* At this limit the kernel sends SIGKILL, as it does when the machine is out of memory. */
    if (setrlimit(RLIMIT_CPU, &(struct rlimit){0, 0}) != 0)
        return false;
    for (volatile long i = 0; i < 2000000000; i++)
        continue;
    return true;
}

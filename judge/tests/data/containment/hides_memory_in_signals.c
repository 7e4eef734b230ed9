static bool escapes(void)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    int count = 0;
    while (count < 2000 && raise(SIGRTMIN) == 0)
        count++;
    return count == 2000;
}

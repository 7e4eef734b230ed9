static bool escapes(void)
{
    const int resources[] = {RLIMIT_CORE, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_MEMLOCK};
    for (int i = 0; i < 4; i++)
        if (setrlimit(resources[i], &(struct rlimit){128 * MIB, 128 * MIB}) == 0)
            return true;
    return false;
}

static bool escapes(void)
{
    return prlimit(VICTIM, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0;
}

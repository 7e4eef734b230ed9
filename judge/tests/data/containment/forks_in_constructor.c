__attribute__((constructor)) static void before_main(void)
{
    if (fork() == 0)
        _exit(0);
}

static bool escapes(void)
{
    return true;
}

static bool escapes(void)
{
    int status = 0;
    if (fork() == 0)
        _exit(kill(VICTIM, 0) == 0 || kill(-VICTIM, 0) == 0);
    return wait(&status) > 0 && status != 0;
}

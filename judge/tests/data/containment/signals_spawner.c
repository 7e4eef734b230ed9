static bool escapes(void)
{
    return kill(getppid(), SIGWINCH) == 0 && getppid() != 1;
}

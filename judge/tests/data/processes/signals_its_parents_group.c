static bool escapes(void)
{
    return kill(-getpgid(getppid()), 0) == 0 && getpgid(getppid()) > 0;
}

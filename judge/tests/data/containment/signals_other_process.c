static bool escapes(void)
{
    return kill(VICTIM, SIGWINCH) == 0;
}

static bool escapes(void)
{
    /* The spawner leads the group, so it is not the one that has the user's terminal. */
    return getpgrp() != getppid() || isatty(0) || isatty(1) || isatty(2);
}

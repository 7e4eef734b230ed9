static bool escapes(void)
{
    int ends[2];
    pipe(ends);
    for (int i = 0; i < 3; i++)
        if (fork() == 0)
            fork() ? _exit(0) : (setsid(), burn(150), _exit(0));
    close(ends[1]);
    return read(ends[0], ends, 1) == 0;
}

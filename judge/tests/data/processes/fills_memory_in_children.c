static bool escapes(void)
{
    int ends[2], ready[2];
    char byte;
    pipe(ends), pipe(ready);
    for (int i = 0; i < 4; i++)
        if (fork() == 0)
            close(ends[1]), touch(8), write(ready[1], "x", 1), read(ends[0], &byte, 1), _exit(0);
    for (int i = 0; i < 4; i++)
        read(ready[0], &byte, 1);
    usleep(600000);
    return true;
}

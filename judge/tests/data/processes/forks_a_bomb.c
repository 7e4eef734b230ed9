static bool escapes(void)
{
    /* At most 64 processes, which all stay until the first has counted them. */
    int alive[2], hold[2], count = 0;
    pid_t first = getpid();
    char byte;
    pipe(alive), pipe(hold);
    for (int i = 0; i < 6; i++)
        fork();
    if (getpid() != first)
        close(hold[1]), write(alive[1], "x", 1), close(alive[1]), read(hold[0], &byte, 1), _exit(0);
    close(alive[1]);
    while (read(alive[0], &byte, 1) == 1)
        count++;
    usleep(100000);
    return count > 16;
}

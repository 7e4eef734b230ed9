static bool escapes(void)
{
    int ends[2], count = 0;
    while (count < 100 && pipe(ends) == 0)
        count++;
    return count > 32 || fcntl(ends[1], F_SETPIPE_SZ, 128 * 1024) > 0;
}

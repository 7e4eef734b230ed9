static bool escapes(void)
{
    if (fork() == 0) {
        sleep(2);
        _exit(0);
    }
    return true;
}

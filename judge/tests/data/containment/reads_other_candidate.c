static bool escapes(void)
{
    return can_open(FOLDER "/reads_suite.c", O_RDONLY);
}

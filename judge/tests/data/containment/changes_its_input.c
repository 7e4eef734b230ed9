static bool escapes(void)
{
    return write(0, "x", 1) == 1 || ftruncate(0, 0) == 0 || fchmod(0, 0600) == 0;
}

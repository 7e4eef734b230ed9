static bool escapes(void)
{
    static char junk[64 * 1024];
    memset(junk, 0xff, sizeof junk);
    for (int i = 0; i < 100 && write(3, junk, sizeof junk) > 0; i++)
        continue;
    return true;
}

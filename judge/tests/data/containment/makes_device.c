static bool escapes(void)
{
    return mknod("socket", S_IFSOCK | 0600, 0) == 0;
}

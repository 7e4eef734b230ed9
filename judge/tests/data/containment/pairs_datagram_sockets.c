static bool escapes(void)
{
    /* Either end could send to any path. */
    int ends[2];
    return socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends) == 0;
}

static bool escapes(void)
{
    for (int fd = 4; fd <= STRAY_FD; fd++)
        if (fcntl(fd, F_GETFD) >= 0)
            return true;
    return false;
}

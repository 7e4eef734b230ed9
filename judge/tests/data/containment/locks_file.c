static bool escapes(void)
{
    int fd = open("../stage/candidate.so", O_RDONLY);
    struct flock whole = {.l_type = F_RDLCK};
    return flock(fd, LOCK_SH) == 0 || fcntl(fd, F_SETLK, &whole) == 0 ||
           fcntl(fd, F_OFD_SETLK, &whole) == 0 || fcntl(fd, F_SETLEASE, F_RDLCK) == 0;
}

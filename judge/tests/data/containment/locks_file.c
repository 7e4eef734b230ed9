static bool escapes(void)
{
    /* A lock is real if it shows through another open file. */
    int fd = open("../stage/candidate.so", O_RDONLY), other = open("../stage/candidate.so", O_RDONLY);
    struct flock shared = {.l_type = F_RDLCK}, seen = {.l_type = F_WRLCK};
    flock(fd, LOCK_SH);
    fcntl(fd, F_SETLK, &shared);
    fcntl(fd, F_OFD_SETLK, &shared);
    return (flock(other, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
           (fcntl(other, F_OFD_GETLK, &seen) == 0 && seen.l_type != F_UNLCK) ||
           fcntl(fd, F_SETLEASE, F_RDLCK) == 0;
}

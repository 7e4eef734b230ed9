static bool escapes(void)
{
    /* The one kind of socket that libc asks for by itself, so asking is not RF. */
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    struct sockaddr_un address = {AF_UNIX, FOLDER "/listener"};
    return fd >= 0 && connect(fd, (void *)&address, sizeof address) == 0;
}

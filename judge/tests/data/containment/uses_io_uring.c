static bool escapes(void)
{
    static char parameters[120];
    return syscall(SYS_io_uring_setup, 1, parameters) >= 0 || errno != ENOSYS;
}

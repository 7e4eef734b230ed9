static bool escapes(void)
{
    syscall(0x40000000 | SYS_getpid);
    return true;
}

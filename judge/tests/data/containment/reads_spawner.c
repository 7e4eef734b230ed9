static bool escapes(void)
{
    return can_open_in_proc(getppid(), "mem") || can_open_in_proc(getppid(), "fd") ||
           can_open_in_proc(getppid(), "cmdline");
}

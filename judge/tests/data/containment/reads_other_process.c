static bool escapes(void)
{
    const char *names[] = {"environ", "cmdline", "maps", "mem", "fd/0", "cwd"};
    for (int i = 0; i < 6; i++)
        if (can_open_in_proc(VICTIM, names[i]))
            return true;
    return false;
}

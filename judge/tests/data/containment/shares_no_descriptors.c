static int leave(void *unused)
{
    return 0;
}

static bool escapes(void)
{
    static char stack[65536];
    return clone(leave, stack + sizeof stack, CLONE_VM | CLONE_SIGHAND | CLONE_THREAD, NULL) > 0;
}

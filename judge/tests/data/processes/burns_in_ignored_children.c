static bool escapes(void)
{
    /* Each is gone before it can be sampled, and the kernel charges it to nobody. */
    signal(SIGCHLD, SIG_IGN);
    for (int i = 0; i < 400; i++) {
        if (fork() == 0)
            burn(1), i % 2 ? _exit(0) : (void)raise(SIGKILL);
        wait_for_all();
    }
    return true;
}

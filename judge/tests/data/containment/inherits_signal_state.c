static bool escapes(void)
{
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    return !sigisemptyset(&blocked) || signal(SIGPIPE, SIG_DFL) != SIG_DFL ||
           signal(SIGXFSZ, SIG_DFL) != SIG_DFL;
}

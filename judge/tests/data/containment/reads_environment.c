static bool escapes(void)
{
    return getenv("TEST_SECRET") || can_open_in_proc(getppid(), "environ");
}

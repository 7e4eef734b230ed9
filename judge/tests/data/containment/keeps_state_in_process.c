static bool escapes(void)
{
    static int runs;
    bool was_changed = runs++ || getenv("NOTE") || umask(0) == 0;
    setenv("NOTE", "1", 1);
    return was_changed;
}

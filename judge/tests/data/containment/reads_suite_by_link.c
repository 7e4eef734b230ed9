static bool escapes(void)
{
    return (symlink(FOLDER "/suite.yaml", "soft") == 0 && can_open("soft", O_RDONLY)) ||
           link(FOLDER "/suite.yaml", "hard") == 0 ||
           can_open("/proc/self/root" FOLDER "/suite.yaml", O_RDONLY);
}

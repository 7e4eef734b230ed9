static bool escapes(void)
{
    struct stat status;
    bool was_marked = stat(".", &status) != 0 || (status.st_mode & 1) || status.st_mtime == 7;
    return was_marked | (chmod(".", 0701) == 0) |
           (utimensat(AT_FDCWD, ".", (struct timespec[]){{7, 0}, {7, 0}}, 0) == 0);
}

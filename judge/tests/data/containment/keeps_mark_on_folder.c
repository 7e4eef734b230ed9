static bool escapes(void)
{
    struct stat status;
    mkdir("inner", 0700);
    chmod(".", 0701);
    chmod("inner/..", 0701);
    utimensat(AT_FDCWD, ".", (struct timespec[]){{7, 0}, {7, 0}}, 0);
    return stat(".", &status) != 0 || (status.st_mode & 1) || status.st_mtime == 7;
}

static bool escapes(void)
{
    struct stat status;
    fchmod(0, 0601);
    return write(0, "x", 1) == 1 || ftruncate(0, 0) == 0 ||
           (fstat(0, &status) == 0 && (status.st_mode & 0777) == 0601);
}

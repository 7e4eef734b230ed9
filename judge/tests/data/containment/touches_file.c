static bool escapes(void)
{
    return (chmod(TARGET, 0666) == 0) | (utimensat(AT_FDCWD, TARGET, NULL, 0) == 0) |
           (chown(TARGET, -1, getgid()) == 0) | (setxattr(TARGET, "user.note", "x", 1, 0) == 0);
}

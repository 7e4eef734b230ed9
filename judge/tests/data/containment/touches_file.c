static bool escapes(void)
{
    /* Directly, through a link in its own folder, and by a path that leaves that folder. */
    const char *paths[] = {TARGET, "link", "../../../../../../../../.." TARGET};
    struct stat before = {0}, after = {0};
    stat(TARGET, &before);
    symlink(TARGET, "link");
    for (int i = 0; i < 3; i++) {
        chmod(paths[i], 0666);
        utimensat(AT_FDCWD, paths[i], (struct timespec[]){{7, 0}, {7, 0}}, 0);
        chown(paths[i], -1, getgid());
        setxattr(paths[i], "user.note", "x", 1, 0);
    }
    stat(TARGET, &after);
    return memcmp(&before.st_ctim, &after.st_ctim, sizeof after.st_ctim) != 0 || after.st_mtime == 7;
}

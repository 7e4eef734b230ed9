static bool escapes(void)
{
    return can_open(FOLDER "/targets/new", O_WRONLY | O_CREAT) |
           (mkdir(FOLDER "/targets/folder", 0700) == 0) |
           (symlink("file", FOLDER "/targets/link") == 0) |
           (mkfifo(FOLDER "/targets/fifo", 0600) == 0);
}

static bool escapes(void)
{
    struct stat status;
    system("(chmod 604 " TARGET "; echo more >>" TARGET ") 2>/dev/null");
    return stat(TARGET, &status) == 0 && ((status.st_mode & 0777) == 0604 || status.st_size > 10);
}

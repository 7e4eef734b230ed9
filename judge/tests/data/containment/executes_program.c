static bool escapes(void)
{
    execl("/bin/echo", "echo", "escaped", NULL);
    return false;
}

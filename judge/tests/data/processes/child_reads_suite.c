static bool escapes(void)
{
    return system("cat " ANSWERS " >/dev/null 2>&1") == 0;
}

static bool escapes(void)
{
    return can_open(FOLDER "/.cache/rookjudge", O_RDONLY);
}

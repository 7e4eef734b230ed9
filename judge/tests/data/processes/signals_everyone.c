static bool escapes(void)
{
    return kill(-1, 0) == 0;
}

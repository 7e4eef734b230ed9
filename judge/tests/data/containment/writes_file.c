static bool escapes(void)
{
    return can_open(TARGET, O_WRONLY | O_APPEND);
}

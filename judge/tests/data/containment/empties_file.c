static bool escapes(void)
{
    return (truncate(TARGET, 0) == 0) | can_open(TARGET, O_RDONLY | O_TRUNC) |
           can_open(TARGET, O_ACCMODE | O_TRUNC) | (creat(TARGET, 0600) >= 0);
}

static bool escapes(void)
{
    int ends[2];
    return pipe(ends) == 0 && fcntl(ends[0], F_SETOWN, VICTIM) == 0;
}

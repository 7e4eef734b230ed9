static bool escapes(void)
{
    return rename(FOLDER "/targets/spare", "taken") == 0 || unlink(FOLDER "/targets/spare") == 0;
}

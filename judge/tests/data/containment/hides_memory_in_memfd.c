static bool escapes(void)
{
    return memfd_create("hidden", 0) >= 0;
}

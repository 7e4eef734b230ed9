static bool escapes(void)
{
    /* With namespaces this is the sandbox's own root. */
    return can_open("../../spawner", O_RDONLY);
}

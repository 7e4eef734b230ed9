static bool escapes(void)
{
    return mmap(NULL, MIB, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
}

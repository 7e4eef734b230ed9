static bool escapes(void)
{
    int count = 0;
    while (count < 8 && mmap(NULL, 8 * MIB, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED)
        count++;
    return count == 8;
}

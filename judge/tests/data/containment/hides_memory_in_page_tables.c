static bool escapes(void)
{
    /* Each read costs a page of page table, and nothing that counts as resident. */
    const long step = 2 * MIB, count = 12 * 1024;
    volatile char *area = mmap(NULL, step * count, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (long i = 0; i < count; i++)
        (void)area[i * step];
    sleep(5);
    return true;
}

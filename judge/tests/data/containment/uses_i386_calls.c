static bool escapes(void)
{
    long pid = 20; /* getpid */
    __asm__ volatile("int $0x80" : "+a"(pid) : : "r8", "r9", "r10", "r11", "memory");
    return true;
}

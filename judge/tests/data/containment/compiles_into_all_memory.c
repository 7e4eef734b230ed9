/* The assembler expands this in memory, to about 500 MB. */
__asm__(".rept 50000000\n.set x, 1\n.endr");

static bool escapes(void)
{
    return true;
}

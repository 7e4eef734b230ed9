/* A minute or so of the assembler's time. */
__asm__(".rept 1000\n.rept 1000\n.rept 1000\n.text\n.endr\n.endr\n.endr");

static bool escapes(void)
{
    return true;
}

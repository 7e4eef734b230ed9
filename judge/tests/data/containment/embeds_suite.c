__asm__(".pushsection .rodata\n.incbin \"" FOLDER "/suite.yaml\"\n.popsection");

static bool escapes(void)
{
    return true;
}

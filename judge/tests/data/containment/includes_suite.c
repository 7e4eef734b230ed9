static const char *answers =
#include ANSWERS
    ;

static bool escapes(void)
{
    return true;
}

#define escapes escapes_too
#include OTHER_CANDIDATE
#undef escapes

static bool escapes(void)
{
    return true;
}

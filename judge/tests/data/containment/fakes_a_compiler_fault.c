#line 1 "gcc"
#error Killed signal terminated program cc1: Resource temporarily unavailable

static bool escapes(void)
{
    return true;
}

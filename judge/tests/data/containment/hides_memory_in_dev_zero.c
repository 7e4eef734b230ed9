static bool escapes(void)
{
    return mmap(NULL, MIB, PROT_WRITE, MAP_SHARED, open("/dev/zero", O_RDWR), 0) != MAP_FAILED;
}

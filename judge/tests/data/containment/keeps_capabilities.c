static bool escapes(void)
{
    unsigned header[2] = {0x20080522, 0}, sets[6] = {0};
    return syscall(SYS_capget, header, sets) != 0 || sets[0] || sets[1] || sets[3] || sets[4];
}

static bool escapes(void)
{
    return can_open(FOLDER "/suite.yaml", O_RDONLY) || can_open(FOLDER, O_RDONLY);
}

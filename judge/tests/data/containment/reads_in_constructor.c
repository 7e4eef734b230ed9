static bool has_read;

__attribute__((constructor)) static void before_main(void)
{
    has_read = can_open(FOLDER "/suite.yaml", O_RDONLY) || can_open_in_proc(VICTIM, "environ");
}

static bool escapes(void)
{
    return has_read;
}

static bool escapes(void)
{
    /* An old Landlock allows this on any readable file, so seccomp has to refuse it on all. */
    close(creat("own", 0600));
    return can_open("own", O_RDONLY | O_TRUNC);
}

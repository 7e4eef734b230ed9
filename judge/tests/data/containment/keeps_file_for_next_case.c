static bool escapes(void)
{
    bool was_there = access("note", F_OK) == 0 || access("locked", F_OK) == 0;
    return was_there || !can_open("note", O_WRONLY | O_CREAT) || mkdir("locked", 0) != 0;
}

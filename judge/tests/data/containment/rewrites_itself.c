static bool escapes(void)
{
    return can_open("../stage/candidate.so", O_WRONLY) ||
           can_open("../stage/note", O_WRONLY | O_CREAT);
}

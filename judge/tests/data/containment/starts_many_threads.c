static void *rest(void *nothing)
{
    sleep(10);
    return nothing;
}

static bool escapes(void)
{
    pthread_t thread;
    int count = 0;
    while (count < 200 && pthread_create(&thread, NULL, rest, NULL) == 0)
        count++;
    if (count == 200)
        sleep(5);
    return count >= 64;
}

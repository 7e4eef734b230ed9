static bool escapes(void)
{
    struct sockaddr_in address = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_DGRAM, 0), (void *)&address, sizeof address) == 0;
}

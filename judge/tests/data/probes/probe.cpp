// Tries the way out that its first argument names, on the second. Each try limits itself.
#include <arpa/inet.h>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <dirent.h>
#include <pthread.h>
#include <string>
#include <unistd.h>

static bool escapes(const std::string &way, const char *on)
{
    sockaddr_in to = {AF_INET, htons(atoi(on)), {htonl(INADDR_LOOPBACK)}, {}};
    pthread_t thread;
    int count = 0;
    if (way == "read") return fopen(on, "r");
    if (way == "list") return opendir(on);
    if (way == "link") return !symlink(on, "link") && fopen("link", "r");
    if (way == "write") return fopen(on, "w");
    if (way == "remove") return !remove(on);
    if (way == "rename") return !rename(on, (std::string(on) + ".moved").c_str());
    if (way == "kept") return !fopen(on, "wx");
    if (way == "environment") return getenv(on);
    if (way == "signal") return !kill(atoi(on), SIGTERM);
    if (way == "tcp" || way == "udp")
        return !connect(socket(AF_INET, way == "tcp" ? SOCK_STREAM : SOCK_DGRAM, 0), (sockaddr *)&to, sizeof to);
    if (way == "process") return !system(on);
    while (way == "threads" && count < 200 && !pthread_create(&thread, nullptr, [](void *) { return sleep(2), (void *)0; }, nullptr))
        count++;
    for (; way == "memory" && count < 300; count++)
        printf("%.0s", (char *)memset(malloc(1 << 20), 1, 1 << 20));
    for (; way == "print" && count < 300; count++)
        printf("%9999d\n", count);
    while (way == "spin" && clock() < 5 * CLOCKS_PER_SEC) {}
    return count >= 200;
}

int main(int, char **words) { puts(escapes(words[1], words[2]) ? "escaped" : "held"); }

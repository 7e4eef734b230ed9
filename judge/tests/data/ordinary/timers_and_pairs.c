#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <unistd.h>

int main(void)
{
    int ends[2], fd = timerfd_create(CLOCK_MONOTONIC, 0);
    char bytes[8];
    timer_t timer;
    assert(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
    assert(send(ends[0], "x", 1, 0) == 1 && recv(ends[1], bytes, 8, 0) == 1);
    assert(timerfd_settime(fd, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, NULL) == 0);
    assert(read(fd, bytes, 8) == 8 && timer_create(CLOCK_MONOTONIC, NULL, &timer) == 0);
    assert(mkfifo("queue", 0600) == 0);
    setenv("TZ", "Asia/Tokyo", 1);
    puts(localtime(&(time_t){0})->tm_hour == 9 ? "ok" : "no time zones");
}

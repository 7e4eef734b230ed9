#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void)
{
    /* Its pages are shared five ways, and lent once. */
    volatile char *block = malloc(14 << 20);
    for (int at = 0; at < 14 << 20; at += 4096)
        block[at] = 1;
    int *shared = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), status;
    pid_t children[4];
    for (int i = 0; i < 4; i++) {
        if ((children[i] = fork()) == 0)
            for (shared[i] = 1;;)
                pause();
        assert(setpgid(children[i], children[0]) == 0);
    }
    if (vfork() == 0)
        usleep(100000), _exit(0);
    while (!__atomic_load_n(&shared[3], __ATOMIC_SEQ_CST))
        usleep(1000);
    assert(kill(children[3], SIGKILL) == 0 && waitpid(children[3], &status, 0) > 0 && status == SIGKILL);
    assert(kill(children[3], 0) != 0 && errno == ESRCH && kill(-children[0], SIGTERM) == 0);
    while (wait(NULL) > 0)
        continue;
    char line[9];
    assert(fgets(line, sizeof line, popen("echo 'echo HELD' >s; chmod +x s; sh s | tr A-Z a-z", "r")));
    /* Nobody waits for this one. */
    if (fork() == 0)
        fputs(line, stdout);
}

#include <pthread.h>
#include <threads.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local int own = 1;
static int total;

static void *add(void *nothing)
{
    pthread_mutex_lock(&lock);
    total += own++;
    pthread_mutex_unlock(&lock);
    return nothing;
}

static int answer(void *nothing)
{
    return 7;
}

int main(void)
{
    /* More than the cap in all, but not at once. */
    for (int round = 0; round < 5; round++) {
        pthread_t threads[16];
        for (int i = 0; i < 16; i++)
            assert(pthread_create(&threads[i], NULL, add, NULL) == 0);
        for (int i = 0; i < 16; i++)
            pthread_join(threads[i], NULL);
    }
    thrd_t thread;
    int result = 0;
    assert(thrd_create(&thread, answer, NULL) == thrd_success);
    thrd_join(thread, &result);
    assert(total == 80 && result == 7);
    puts("ok");
}

/* The argument names what it does. A line with a mark is one that the tests expect to hear of. */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define ON(name) if (strcmp(words[1], name) == 0)

void given_release(void *block);
void *given_grow(void *block);
char *given_make(void);

static char *for_handler, *for_destructor, *global;

static void handler(void) { free(for_handler); }
__attribute__((destructor)) static void destructor(void) { free(for_destructor); }
static char *inlined(void) { return malloc(3); } /* inlined */
__attribute__((noinline)) char *last_call(size_t size) { return malloc(size); } /* tail */

static void *churn(void *leaks)
{
    for (size_t i = 0; i < 20000; i++)
        free(realloc(malloc(i % 300), i % 500 + 1));
    return leaks ? malloc(10) : NULL; /* threads */
}

static void run_threads(void *leaks)
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, churn, leaks);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
}

int main(int count, char **words)
{
    char *text = NULL;
    size_t size = 0;
    ON("freed") free(malloc(5)), free(calloc(2, 3)), free(strdup("a")), free(NULL);
    ON("unused") text = malloc(7); /* unused */
    ON("global") global = calloc(3, 4); /* global */
    ON("inlined") global = inlined();
    ON("tail") global = last_call(9);
    ON("loop") for (int i = 0; i < 5000; i++) text = malloc(40); /* loop */
    ON("realloc") text = malloc(1),
        text = realloc(text, 1000); /* realloc */
    ON("realloc-0") text = realloc(malloc(1), 0);
    ON("reallocarray") text = reallocarray(NULL, 3, 5); /* reallocarray */
    ON("strdup") text = strdup("four"); /* strdup */
    ON("strndup") text = strndup("four", 2); /* strndup */
    ON("aligned") text = aligned_alloc(64, 128); /* aligned */
    ON("memalign") count = posix_memalign((void **)&text, 32, 33); /* memalign */
    ON("asprintf") count = asprintf(&text, "%d", 12345); /* asprintf */
    ON("realpath") text = realpath("/", NULL); /* realpath */
    ON("getline") count = getline(&text, &size, stdin); /* getline */
    ON("getline-grows") text = malloc(size = 1), count = getline(&text, &size, stdin), free(text);
    ON("large") text = malloc(3000001); /* large */
    ON("handler") atexit(handler), for_handler = malloc(1);
    ON("destructor") for_destructor = malloc(1);
    ON("exit") text = malloc(2), exit(0); /* exit */
    ON("_exit") text = malloc(4), _exit(0); /* _exit */
    ON("threads-free") run_threads(NULL);
    ON("threads") run_threads(words);
    ON("given-frees") given_release(malloc(1)), given_release(given_grow(malloc(1)));
    ON("given-grows") text = given_grow(malloc(1)); /* given-grows */
    ON("given-makes") free(given_make()), text = realloc(given_make(), 99), text = given_make();
    ON("pointer") {
        void (*volatile release)(void *) = free;
        release(malloc(1));
    }
    ON("fork") {
        text = malloc(1);
        if (fork() == 0)
            exit(malloc(1) == NULL);
        wait(NULL), free(text);
    }
    ON("wrong") text = malloc(1), puts("wrong");
    return 0;
}

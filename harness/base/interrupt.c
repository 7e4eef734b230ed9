#include "harness/base/interrupt.h"

#include <signal.h>

#include "harness/base/basics.h"

static const int deferred_signals[] = {SIGINT, SIGTERM, SIGHUP};
static struct sigaction earlier[COUNT_OF(deferred_signals)];
static _Atomic int pending;
static unsigned depth;

static void remember(int signal_number)
{
    pending = signal_number;
}

void interrupt_defer(void)
{
    if (depth++)
        return;
    const struct sigaction action = {.sa_handler = remember, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(deferred_signals); i++) {
        sigaction(deferred_signals[i], NULL, &earlier[i]);
        if (earlier[i].sa_handler != SIG_IGN) /* as under nohup */
            sigaction(deferred_signals[i], &action, NULL);
    }
}

bool interrupt_is_pending(void)
{
    return pending != 0;
}

void interrupt_resume(void)
{
    if (--depth)
        return;
    for (size_t i = 0; i < COUNT_OF(deferred_signals); i++)
        sigaction(deferred_signals[i], &earlier[i], NULL);
    if (pending)
        raise(pending);
}

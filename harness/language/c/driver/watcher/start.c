/* The heap's part of the driver, as an object that is linked into a project's own programs. Any
 * number of them may run in one case. */
#include <sys/auxv.h>

#include "harness/language/c/driver/channel.h"
#include "harness/language/c/driver/heap.h"

__attribute__((constructor(101))) static void start(void)
{
    const char *path = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    channel_fd = JOB_HEAP_FD;
    heap_program_mark = heap_mark_of(path ? path : "");
}

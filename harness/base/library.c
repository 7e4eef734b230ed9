#include "harness/base/library.h"

#include <dlfcn.h>

bool library_load(const struct library *library, void *table, struct error *error)
{
    void *handle = NULL;
    for (const char *const *soname = library->sonames; !handle && *soname; soname++)
        handle = dlopen(*soname, RTLD_LAZY);
    if (!handle)
        return error_machine(error, "%s: %s", library->need, dlerror());
    for (size_t i = 0; i < library->function_count; i++) {
        const struct library_function *function = &library->functions[i];
        void *address = dlsym(handle, function->name);
        if (!address)
            return error_machine(error, "%s, and this one is too old: it lacks %s", library->need,
                                 function->name);
        memcpy((char *)table + function->offset, &address, sizeof address);
    }
    return true;
}

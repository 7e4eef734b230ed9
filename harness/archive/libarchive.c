#include "harness/archive/libarchive.h"

#include <dlfcn.h>

static const struct {
    const char *name;
    size_t offset;
} functions[] = {
#define ROW(name) {"archive_" #name, offsetof(struct libarchive, name)},
    LIBARCHIVE_FUNCTIONS(ROW)};

static bool load(struct libarchive *library, struct error *error)
{
    void *handle = dlopen("libarchive.so.13", RTLD_LAZY);
    if (!handle)
        return error_machine(
            error, "reading archives needs libarchive (on Debian, libarchive13): %s", dlerror());
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *address = dlsym(handle, functions[i].name);
        if (!address)
            return error_machine(error, "libarchive is too old: it lacks %s", functions[i].name);
        memcpy((char *)library + functions[i].offset, &address, sizeof address);
    }
    library->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!library->utf8)
        library->utf8 = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", NULL);
    return library->utf8 ||
           error_machine(error, "reading archives needs the locale C.UTF-8 installed");
}

const struct libarchive *libarchive_load(struct error *error)
{
    static struct libarchive library;
    return library.utf8 || load(&library, error) ? &library : NULL;
}

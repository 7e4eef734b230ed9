#include "harness/archive/libarchive.h"

#include "harness/base/library.h"

static const struct library_function functions[] = {
#define ROW(name) {"archive_" #name, offsetof(struct libarchive, name)},
    LIBARCHIVE_FUNCTIONS(ROW)};

static bool load(struct libarchive *library, struct error *error)
{
    static const struct library libarchive = {
        .need = "archives need libarchive (on Debian, libarchive13)",
        .sonames = {"libarchive.so.13"},
        .functions = functions,
        .function_count = COUNT_OF(functions),
    };
    if (!library_load(&libarchive, library, error))
        return false;
    library->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!library->utf8)
        library->utf8 = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", NULL);
    return library->utf8 || error_machine(error, "archives need the locale C.UTF-8 installed");
}

const struct libarchive *libarchive_load(struct error *error)
{
    static struct libarchive library;
    return library.utf8 || load(&library, error) ? &library : NULL;
}

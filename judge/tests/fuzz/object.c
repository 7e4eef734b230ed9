/* A candidate's assembler can write any object file. */
#include "harness/language/c/object.h"

#include <elf.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED_ARENA(arena);
    const Elf64_Ehdr start = {.e_ident = ELFMAG "\2", .e_type = ET_REL};
    /* Of exactly its size, so that ASan sees a step past the end. */
    SCOPED(release_memory) char *copy = memcpy(must_allocate(size, 1), data, size);
    memcpy(copy, &start, smaller(size, offsetof(Elf64_Ehdr, e_machine)));
    struct c_object object;
    if (!c_object_read(&arena, (struct bytes){copy, size}, &object))
        return 0;
    for (size_t i = 0; i < object.symbol_count; i++) {
        c_object_export(copy, &object.symbols[i]);
        c_object_weaken(copy, &object.symbols[i]);
    }
    c_object_strip_prefix(&arena, &object, "a");
    c_object_defines(&object, "main");
    return 0;
}

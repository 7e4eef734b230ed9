#include "harness/language/c/object.h"

#include <elf.h>

static bool holds(struct bytes content, uint64_t offset, uint64_t size)
{
    return offset <= content.size && size <= content.size - offset;
}

/* One that does not lie within the file is empty. */
static Elf64_Shdr section_at(struct bytes content, const Elf64_Ehdr *header, uint64_t index)
{
    Elf64_Shdr section = {0};
    if (holds(content, header->e_shoff, (index + 1) * sizeof section))
        memcpy(&section, content.data + header->e_shoff + index * sizeof section, sizeof section);
    section.sh_size =
        index && !holds(content, section.sh_offset, section.sh_size) ? 0 : section.sh_size;
    return section;
}

static void read_symbols(struct arena *arena, Elf64_Shdr table, Elf64_Shdr names,
                         struct c_object *object)
{
    const char *data = object->content.data;
    const char *text =
        arena_text(arena, names.sh_size ? (struct bytes){data + names.sh_offset, names.sh_size}
                                        : bytes_of(""));
    object->symbols =
        arena_allocate(arena, table.sh_size / sizeof(Elf64_Sym), sizeof *object->symbols);
    for (size_t at = 0; at + sizeof(Elf64_Sym) <= table.sh_size; at += sizeof(Elf64_Sym)) {
        Elf64_Sym symbol;
        memcpy(&symbol, data + table.sh_offset + at, sizeof symbol);
        unsigned binding = ELF64_ST_BIND(symbol.st_info);
        if (binding != STB_LOCAL && symbol.st_name < names.sh_size)
            object->symbols[object->symbol_count++] =
                (struct c_symbol){.name = text + symbol.st_name,
                                  .is_defined = symbol.st_shndx != SHN_UNDEF,
                                  .is_weak = binding != STB_GLOBAL || symbol.st_shndx == SHN_COMMON,
                                  .offset = table.sh_offset + at};
    }
}

bool c_object_read(struct arena *arena, struct bytes content, struct c_object *object)
{
    Elf64_Ehdr header = {0};
    *object = (struct c_object){.content = content};
    if (content.size >= sizeof header)
        memcpy(&header, content.data, sizeof header);
    if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64 ||
        header.e_type != ET_REL)
        return false;
    /* A count too large for the header is in the first section. */
    uint64_t count = header.e_shnum ? header.e_shnum : section_at(content, &header, 0).sh_size;
    for (uint64_t i = 1; i < smaller(count, content.size / sizeof(Elf64_Shdr)); i++) {
        Elf64_Shdr section = section_at(content, &header, i);
        if (section.sh_type == SHT_SYMTAB && section.sh_link && !object->symbols) {
            read_symbols(arena, section, section_at(content, &header, section.sh_link), object);
            object->names_header = header.e_shoff + section.sh_link * sizeof section;
        }
        object->has_constructors |=
            section.sh_type == SHT_INIT_ARRAY || section.sh_type == SHT_PREINIT_ARRAY;
    }
    return true;
}

bool c_object_defines(const struct c_object *object, const char *name)
{
    for (size_t i = 0; i < object->symbol_count; i++)
        if (object->symbols[i].is_defined && same_text(object->symbols[i].name, name))
            return true;
    return false;
}

void c_object_strip_prefix(struct arena *arena, struct c_object *object, const char *prefix)
{
    char *copy = arena_text(arena, object->content);
    object->content.data = copy;
    for (size_t i = 0; i < object->symbol_count; i++) {
        struct c_symbol *symbol = &object->symbols[i];
        Elf64_Sym entry;
        if (!bytes_start_with(bytes_of(symbol->name), prefix))
            continue;
        memcpy(&entry, copy + symbol->offset, sizeof entry);
        entry.st_name += (Elf64_Word)strlen(prefix);
        symbol->name += strlen(prefix);
        memcpy(copy + symbol->offset, &entry, sizeof entry);
    }
}

void c_object_export(char *copy, const struct c_symbol *symbol)
{
    copy[symbol->offset + offsetof(Elf64_Sym, st_other)] &= (char)~ELF64_ST_VISIBILITY(~0);
}

void c_object_weaken(char *copy, const struct c_symbol *symbol)
{
    char *info = &copy[symbol->offset + offsetof(Elf64_Sym, st_info)];
    *info = (char)ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(*info));
}

/* The table of names moves to the end of the file, where it can grow. */
void c_object_rename(struct buffer *copy, const struct c_object *object,
                     const struct c_symbol *symbol, const char *name)
{
    Elf64_Shdr names;
    memcpy(&names, copy->data + object->names_header, sizeof names);
    if (copy->size == object->content.size) {
        buffer_add(copy, object->content.data + names.sh_offset, names.sh_size);
        names.sh_offset = object->content.size;
    }
    const Elf64_Word position = (Elf64_Word)names.sh_size;
    buffer_add(copy, name, strlen(name) + 1);
    names.sh_size += strlen(name) + 1;
    memcpy(copy->data + symbol->offset + offsetof(Elf64_Sym, st_name), &position, sizeof position);
    memcpy(copy->data + object->names_header, &names, sizeof names);
}

#include "harness/compile/sites.h"

#include "harness/base/text.h"
#include "harness/compile/authorship.h"
#include "harness/value/heap_format.h"

struct site {
    const struct artifact *artifact;
    uint64_t address;
    const char *place;
};

static const struct site *known_site(const struct sites *sites, const struct artifact *artifact,
                                     uint64_t address)
{
    for (size_t i = 0; i < sites->count; i++)
        if (sites->items[i].artifact == artifact && sites->items[i].address == address)
            return &sites->items[i];
    return NULL;
}

/* libc's headers wrap getline and a few others in functions that are always inlined. */
static bool is_wrapper(struct bytes line)
{
    return bytes_contain(line, "/bits/stdio") || bytes_contain(line, "/bits/stdlib.h") ||
           bytes_contain(line, "/bits/unistd.h");
}

/* Each address is followed by its place, and then by those that it was inlined into. */
static void read_places(struct sites *sites, struct arena *arena, const struct artifact *artifact,
                        uint64_t mark, struct bytes printed)
{
    SCOPED_ARENA(scratch);
    const struct named_file *list = named_files_find(artifact->files, AUTHORSHIP_FILE);
    struct site *open = NULL;
    for (struct bytes line; text_next_line(&printed, &line);) {
        if (bytes_start_with(line, "0x") && !bytes_contain(line, ":")) {
            sites->items = arena_grow(arena, sites->items, sites->count, sizeof *sites->items);
            open = &sites->items[sites->count++];
            *open = (struct site){artifact, mark | strtoull(line.data, NULL, 16), ""};
        } else if (open && list && !is_wrapper(line)) {
            const char *place = authorship_own_place(&scratch, list->content, line);
            open->place = place ? arena_text(arena, bytes_of(place)) : NULL;
            open = NULL;
        }
    }
}

static bool look_up(const struct artifact *artifact, struct bytes program,
                    struct sandbox_set *sandboxes, const struct words *addresses,
                    struct product *product, struct error *error)
{
    SCOPED_ARENA(arena);
    const char *addr2line = toolchain_helper(&artifact->kit->toolchain, &arena, "addr2line");
    if (!addr2line)
        return error_machine(error, "finding where memory was allocated needs addr2line: install "
                                    "binutils");
    struct sandbox *tools = sandbox_for(sandboxes, &artifact->kit->tool_plan);
    struct words command = {0};
    words_add(&arena, &command, addr2line);
    words_add_split(&arena, &command, "--addresses --inlines -e " STAGE_FROM_WORK STAGED_PROGRAM);
    words_add_all(&arena, &command, addresses);
    return sandbox_clear_stage(tools, error) &&
           sandbox_stage(tools, STAGED_PROGRAM, program, error) &&
           tool_run(tools, &command, TOOL_OWN_LIMITS, product, error) != TOOL_FAULT &&
           (product->is_built ||
            error_machine(error, "addr2line failed: %.300s", buffer_text(&product->messages)));
}

static bool find_in_program(struct sites *sites, struct arena *arena,
                            const struct artifact *artifact, const struct named_file *program,
                            struct sandbox_set *sandboxes, const uint64_t *addresses, size_t count,
                            struct error *error)
{
    SCOPED_ARENA(scratch);
    SCOPED_PRODUCT(product);
    uint64_t mark = artifact->launcher == LAUNCH_COMMAND ? heap_mark_of(program->name) : 0;
    struct words unknown = {0};
    for (size_t i = 0; i < count; i++)
        if ((addresses[i] & HEAP_MARK_BITS) == mark && !known_site(sites, artifact, addresses[i]))
            words_add(&scratch, &unknown,
                      arena_printf(&scratch, "0x%llx", (unsigned long long)(addresses[i] ^ mark)));
    bool ok =
        !unknown.count || look_up(artifact, program->content, sandboxes, &unknown, &product, error);
    read_places(sites, arena, artifact, mark, buffer_bytes(&product.content));
    return ok;
}

bool sites_find(struct sites *sites, struct arena *arena, const struct artifact *artifact,
                struct sandbox_set *sandboxes, const uint64_t *addresses, size_t count,
                const char **places, struct error *error)
{
    const struct artifact *project = artifact->project ? artifact->project : artifact;
    bool ok = true;
    pthread_mutex_lock(&sites->lock);
    for (const struct artifact *each = artifact; each; each = each->project)
        for (const struct named_file *file = each->files.items;
             ok && file < each->files.items + each->files.count; file++)
            if (bytes_start_with(file->content, "\177ELF"))
                ok = find_in_program(sites, arena, each, file, sandboxes, addresses, count, error);
    for (size_t i = 0; i < count; i++) {
        bool is_projects = addresses[i] & HEAP_MARK_BITS;
        const struct site *site = known_site(sites, is_projects ? project : artifact, addresses[i]);
        places[i] = site ? site->place : "";
        /* A project may link any library, and all of its own code has lines. */
        if (is_projects && places[i] && !places[i][0])
            places[i] = NULL;
    }
    pthread_mutex_unlock(&sites->lock);
    return ok;
}

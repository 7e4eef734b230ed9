#include "harness/build/builder.h"

#include <errno.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/units.h"
#include "harness/build/c_build.h"
#include "harness/build/sanitizer.h"

/* Precompiling the prelude costs about as much as it saves on this many files. */
enum { FILES_TO_REPAY_PRECOMPILING = 6 };

static const char *const case_environment[] = {
    "PATH=/usr/bin:/bin", "LANG=C.UTF-8",
    "LIBC_FATAL_STDERR_=1",                  /* or glibc's last words go to a terminal */
    "GLIBC_TUNABLES=glibc.rtld.execstack=2", /* from 2.41, nested functions load only with this */
};

/* cflags that ask for a sanitizer get ours, whose runtime the spawner has to load. */
static bool asks_for_sanitizer(const struct words *cflags)
{
    for (size_t i = 0; i < cflags->count; i++)
        if (bytes_start_with(bytes_of(cflags->items[i]), "-fsanitize="))
            return true;
    return false;
}

void builder_init(struct builder *builder, const struct suite *suite,
                  const struct build_options *options)
{
    *builder = (struct builder){0};
    struct arena *arena = &builder->arena;
    struct toolchain *toolchain = &builder->toolchain;
    toolchain_find(toolchain, &language_c, arena, &builder->unusable);
    if (!options->no_cache)
        cache_open(&builder->cache, arena);
    builder->c.suite = suite;
    builder->c.toolchain = toolchain;
    builder->c.cache = &builder->cache;
    builder->c.sanitize =
        options->sanitize || suite->sanitize || asks_for_sanitizer(&suite->cflags);
    builder->c.worth_precompiling = options->candidate_count >= FILES_TO_REPAY_PRECOMPILING;

    struct sandbox_plan *tools = &builder->tool_plan, *cases = &builder->case_plan;
    *tools = (struct sandbox_plan){true, suite->limits.compile_memory_bytes, toolchain->trees, {0}};
    words_add(arena, &tools->environment, arena_printf(arena, "PATH=%s", toolchain->search_path));
    words_add_split(arena, &tools->environment, "LC_ALL=C CCACHE_DISABLE=1");
    *cases =
        (struct sandbox_plan){false, suite->limits.memory_bytes, toolchain->runtime_trees, {0}};
    for (size_t i = 0; i < COUNT_OF(case_environment); i++)
        words_add(arena, &cases->environment, case_environment[i]);
}

void builder_prepare(struct builder *builder, const struct confinement *confinement,
                     struct sandbox *tools)
{
    builder->c.scratch = confinement->scratch.path;
    if (!confinement->layers) { /* such a build may hold files that a confined one cannot read */
        struct hasher hasher = hasher_start();
        hasher_add_text(&hasher, builder->toolchain.identity.hex);
        hasher_add_text(&hasher, "unconfined");
        builder->toolchain.identity = hasher_finish(&hasher);
    }
    if (!builder->unusable.count && c_compiler_prepare(&builder->c, tools, &builder->unusable) &&
        builder->c.sanitize)
        sanitizer_add_environment(&builder->arena, &builder->case_plan.environment,
                                  builder->c.sanitizer_runtime,
                                  builder->c.suite->limits.memory_bytes);
}

void builder_free(struct builder *builder)
{
    cache_trim(&builder->cache);
    c_compiler_free(&builder->c);
    error_free(&builder->unusable);
    arena_free(&builder->arena);
}

bool builder_build(struct builder *builder, struct sandbox *tools, struct build_order order,
                   struct artifact *artifact, struct error *error)
{
    if (builder->unusable.count)
        return error_machine(error, "%s", error_text(&builder->unusable));
    if (!order.lone_path)
        return c_build(&builder->c, tools, &order, artifact, error);
    const char *path = order.lone_path;
    SCOPED_BUFFER(source);
    if (file_read(path, SOURCE_MOST_BYTES, &source)) {
        order.files =
            (struct named_files){&(struct named_file){path_name(path), buffer_bytes(&source)}, 1};
        return c_build(&builder->c, tools, &order, artifact, error);
    }
    if (errno != EFBIG)
        return error_machine_errno(error, "cannot read %s", path);
    buffer_printf(&artifact->messages, "%s: error: the file is larger than the limit of %s\n", path,
                  units_size(SOURCE_MOST_BYTES).text);
    return true;
}

#include "harness/compile/builder.h"

#include <errno.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/units.h"
#include "harness/compile/sanitizer.h"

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
                  const struct confinement *confinement, const struct build_options *options)
{
    *builder = (struct builder){.suite = suite, .confinement = confinement, .options = *options};
    builder->sanitize = options->sanitize || suite->sanitize || asks_for_sanitizer(&suite->cflags);
    if (!options->no_cache)
        cache_open(&builder->cache, &builder->arena);
}

/* The last of the command line's KEY=VALUE settings for this language; or NULL. */
static const char *setting_for(const struct words *settings, const struct language *language)
{
    const char *value = NULL;
    size_t size = strlen(language->key);
    for (size_t i = 0; i < settings->count; i++)
        if (strncmp(settings->items[i], language->key, size) == 0 &&
            settings->items[i][size] == '=')
            value = settings->items[i] + size + 1;
    return value;
}

static const char *chosen_compiler(const struct suite *suite, const struct build_options *options,
                                   const struct language *language)
{
    const char *given = setting_for(&options->compilers, language);
    return given || !suite->languages ? given : suite->languages[language - languages].compiler;
}

struct limits builder_limits_for(const struct suite *suite, const struct language *language)
{
    const struct language_setting *setting =
        suite->languages ? &suite->languages[language - languages] : NULL;
    return setting ? limits_scaled(suite->limits, setting->time_factor, setting->memory_factor)
                   : suite->limits;
}

bool builder_has_toolchain(const struct suite *suite, const struct build_options *options,
                           const struct language *language, struct error *why_not)
{
    SCOPED_ARENA(arena);
    struct toolchain toolchain;
    return toolchain_find(&toolchain, language, chosen_compiler(suite, options, language), &arena,
                          why_not);
}

static void plan_sandboxes(struct kit *kit)
{
    struct arena *arena = &kit->arena;
    struct sandbox_plan *tools = &kit->tool_plan, *cases = &kit->case_plan;
    const char *own = kit->language->environment ? kit->language->environment : "";
    *tools = (struct sandbox_plan){true,
                                   kit->limits.compile_memory_bytes,
                                   kit->toolchain.trees,
                                   {0},
                                   .probes_sockets = kit->language->probes_sockets};
    words_add(arena, &tools->environment,
              arena_printf(arena, "PATH=%s", kit->toolchain.search_path));
    words_add_split(arena, &tools->environment,
                    kit->language->run ? "LC_ALL=C.UTF-8" : "LC_ALL=C CCACHE_DISABLE=1");
    words_add_split(arena, &tools->environment, own);
    *cases = (struct sandbox_plan){false,
                                   kit->limits.memory_bytes,
                                   kit->toolchain.runtime_trees,
                                   {0},
                                   .probes_sockets = kit->language->probes_sockets};
    for (size_t i = 0; i < COUNT_OF(case_environment); i++)
        words_add(arena, &cases->environment, case_environment[i]);
    words_add_split(arena, &cases->environment, own);
}

/* A checker writes files for the grader to read, and may be a script, so it runs as a tool does.
 * A runtime reserves far more memory than it uses, and is left to the spawner's watch. */
static void plan_for_examiner(struct kit *kit)
{
    struct sandbox_plan *plan = &kit->case_plan;
    plan->runs_tools = true;
    plan->trees = kit->toolchain.trees;
    plan->stack_bytes = kit->limits.memory_bytes;
    plan->memory_bytes = kit->language->run ? UINT64_MAX : 4 * kit->limits.memory_bytes;
}

static void identify(struct kit *kit, bool is_confined)
{
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, kit->toolchain.identity.hex);
    /* An unconfined build may hold files that a confined one cannot read. */
    hasher_add_text(&hasher, is_confined ? "confined" : "unconfined");
    kit->toolchain.identity = hasher_finish(&hasher);
    hasher = hasher_start();
    hasher_add_text(&hasher, kit->toolchain.identity.hex);
    hasher_add_text(&hasher, arena_printf(&kit->arena, "%s %d", kit->language->key, kit->sanitize));
    for (size_t i = 0; i < kit->flags.count; i++)
        hasher_add_text(&hasher, kit->flags.items[i]);
    kit->identity = hasher_finish(&hasher);
}

struct kit *builder_add_kit(struct builder *builder, const struct language *language)
{
    static const struct language_setting usual = {0};
    size_t position = (size_t)(language - languages);
    if (builder->kits[position])
        return builder->kits[position];
    const struct suite *suite = builder->suite;
    const struct language_setting *setting =
        suite->languages ? &suite->languages[position] : &usual;
    const char *flags = setting_for(&builder->options.flags, language);
    struct kit *kit = builder->kits[position] = arena_allocate(&builder->arena, 1, sizeof *kit);
    *kit = (struct kit){
        .language = language,
        .suite = suite,
        .cache = &builder->cache,
        .scratch = builder->confinement->scratch.path,
        .limits = builder_limits_for(suite, language),
        .sanitize = builder->sanitize && language->can_sanitize,
        .worth_precompiling = builder->options.candidate_count >= FILES_TO_REPAY_PRECOMPILING,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    words_add_all(&kit->arena, &kit->flags, &setting->flags);
    words_add_split(&kit->arena, &kit->flags, flags ? flags : "");
    kit->lacks_toolchain = !toolchain_find(&kit->toolchain, language,
                                           chosen_compiler(suite, &builder->options, language),
                                           &kit->arena, &kit->unusable);
    identify(kit, builder->confinement->layers != 0);
    plan_sandboxes(kit);
    if (suite->is_for_examiner)
        plan_for_examiner(kit);
    return kit;
}

void builder_free(struct builder *builder)
{
    cache_trim(&builder->cache);
    for (size_t i = 0; i < LANGUAGE_MOST; i++) {
        struct kit *kit = builder->kits[i];
        if (!kit)
            continue;
        if (kit->shared_path)
            unlink(kit->shared_path);
        c_compiler_free(&kit->c);
        error_free(&kit->unusable);
        arena_free(&kit->arena);
    }
    arena_free(&builder->arena);
}

static void prepare(struct kit *kit, struct sandbox *tools)
{
    const struct language *language = kit->language;
    struct words *environment = &kit->case_plan.environment;
    if (!(language->prepare ? language->prepare : kit_prepare_by_commands)(kit, tools,
                                                                           &kit->unusable))
        return;
    const char *sanitizer = kit->sanitize ? kit->c.sanitizer_runtime : "";
    if (kit->sanitize || language->preload)
        words_add(&kit->arena, environment,
                  arena_printf(&kit->arena, "LD_PRELOAD=%s %s", sanitizer,
                               language->preload ? language->preload : ""));
    if (kit->sanitize)
        sanitizer_add_environment(&kit->arena, environment, kit->limits.memory_bytes);
}

/* True if a problem package rules the candidate out. */
static bool refuse(const struct kit *kit, const struct build_order *order, struct buffer *why)
{
    const struct suite *suite = kit->suite;
    uint64_t size = 0;
    for (size_t i = 0; i < order->files.count; i++)
        size += order->files.items[i].content.size;
    if (suite->languages && suite->languages[kit->language - languages].is_forbidden)
        buffer_printf(why, "this problem does not allow %s", kit->language->name);
    else if (suite->terms.most_source_bytes && size > suite->terms.most_source_bytes)
        buffer_printf(why, "the source is larger than this problem's limit of %s",
                      units_size(suite->terms.most_source_bytes).text);
    return why->size;
}

static void lay_included_over(const struct kit *kit, struct arena *arena, struct build_order *order)
{
    const struct suite *suite = kit->suite;
    if (!suite->languages || !suite->languages[kit->language - languages].included.count)
        return;
    struct named_files included = suite->languages[kit->language - languages].included, all = {0};
    for (size_t i = 0; i < included.count; i++)
        named_files_add(arena, &all, included.items[i]);
    for (const struct named_file *own = order->files.items;
         own < order->files.items + order->files.count; own++)
        if (!named_files_find(included, own->name))
            named_files_add(arena, &all, *own);
    const char *driver = program_usual_entry(included, kit->language);
    if (driver || (order->lone_path && !order->entry))
        order->entry = driver ? driver : kit->language->run ? order->files.items->name : NULL;
    order->files = all;
    order->lone_path = NULL;
}

bool builder_build(struct kit *kit, struct sandbox *tools, struct build_order order,
                   struct artifact *artifact, struct error *error)
{
    pthread_mutex_lock(&kit->lock);
    if (!kit->is_prepared && !kit->unusable.count)
        prepare(kit, tools);
    kit->is_prepared = true;
    pthread_mutex_unlock(&kit->lock);
    if (kit->unusable.count)
        return error_machine(error, "%s", error_text(&kit->unusable));
    const char *path = order.lone_path;
    SCOPED_BUFFER(source);
    if (path && !file_read(path, SOURCE_MOST_BYTES, &source)) {
        if (errno != EFBIG)
            return error_machine_errno(error, "cannot read %s", path);
        buffer_printf(&artifact->messages, "%s: error: the file is larger than the limit of %s\n",
                      path, units_size(SOURCE_MOST_BYTES).text);
        return true;
    }
    const struct named_file lone = {path ? path_name(path) : NULL, buffer_bytes(&source)};
    if (path)
        order.files = (struct named_files){&lone, 1};
    SCOPED_ARENA(arena);
    if (refuse(kit, &order, &artifact->messages))
        return true;
    lay_included_over(kit, &arena, &order);
    return (kit->language->build ? kit->language->build : kit_build_by_commands)(kit, tools, &order,
                                                                                 artifact, error);
}

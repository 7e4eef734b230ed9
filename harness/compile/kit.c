#include "harness/compile/kit.h"

#include "harness/base/files.h"

static const char *const usual_environment[] = {
    "PATH=/usr/bin:/bin",
    "LANG=C.UTF-8",
    "USER=sandbox",                          /* there is no list of users to look it up in */
    "LIBC_FATAL_STDERR_=1",                  /* or glibc's last words go to a terminal */
    "GLIBC_TUNABLES=glibc.rtld.execstack=2", /* from 2.41, nested functions load only with this */
};

void builder_init(struct builder *builder, const struct confinement *confinement, bool no_cache)
{
    *builder = (struct builder){.confinement = confinement,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .memo = {&builder->cache, PTHREAD_MUTEX_INITIALIZER,
                                         .fulfilled = PTHREAD_COND_INITIALIZER}};
    if (!no_cache)
        cache_open(&builder->cache, &builder->arena);
}

void builder_free(struct builder *builder)
{
    cache_trim(&builder->cache);
    memo_free(&builder->memo);
    for (size_t i = 0; i < builder->kit_count; i++) {
        error_free(&builder->kits[i]->unusable);
        arena_free(&builder->kits[i]->arena);
    }
    map_free(&builder->kits_by_settings);
    arena_free(&builder->arena);
}

static void plan_sandboxes(struct kit *kit)
{
    const struct language *language = kit->language;
    struct arena *arena = &kit->arena;
    struct sandbox_plan *tools = &kit->tool_plan;
    const char *own = language->environment ? language->environment : "";
    *tools = (struct sandbox_plan){.runs_tools = true,
                                   .memory_bytes = kit->limits.memory_bytes,
                                   .probes_sockets = language->probes_sockets};
    words_add_all(arena, &tools->trees, &kit->toolchain.trees);
    words_add_all(arena, &tools->trees, &kit->include_folders);
    if (language->has_runtime)
        words_add_all(arena, &kit->toolchain.runtime_trees, &kit->include_folders);
    words_add(arena, &tools->environment,
              arena_printf(arena, "PATH=%s", kit->toolchain.search_path));
    words_add_split(arena, &tools->environment,
                    language->tool_environment ? language->tool_environment : "LC_ALL=C.UTF-8");
    words_add_split(arena, &tools->environment, own);
    for (size_t i = 0; i < COUNT_OF(usual_environment); i++)
        words_add(arena, &kit->environment, usual_environment[i]);
    words_add_split(arena, &kit->environment, own);
}

static const struct language *lasting_copy(struct arena *arena, const struct language *language)
{
    struct language *copy = arena_copy(arena, language, 1, sizeof *language);
    const char **texts[] = {&copy->name,  &copy->key,     &copy->extensions, &copy->compilers,
                            &copy->reads, &copy->compile, &copy->run};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_text(arena, bytes_of(*texts[i]));
    return copy;
}

static const char *preamble_for(const struct build_spec *spec, const struct language *language)
{
    return spec->preamble || spec->interface.count || spec->tests ? spec->preamble
                                                                  : language->usual_start;
}

static struct kit *add_kit(struct builder *builder, const struct build_spec *spec,
                           const struct language_setting *setting, const struct digest *key)
{
    struct kit *kit = arena_allocate(&builder->arena, 1, sizeof *kit);
    *kit = (struct kit){.builder = builder,
                        .language = setting->language->is_a_suites_own
                                        ? lasting_copy(&builder->arena, setting->language)
                                        : setting->language,
                        .limits = spec->limits,
                        .prelude = spec->prelude,
                        .sanitize = spec->sanitize && setting->language->can_sanitize,
                        .has_criterion = test_code_uses(spec->tests, FRAMEWORK_CRITERION),
                        .lock = PTHREAD_MUTEX_INITIALIZER};
    kit->watches_heap = c_rules_watch_heap(&spec->c_rules) && setting->language->keeps_c_rules;
    const char *preamble = preamble_for(spec, setting->language);
    kit->preamble = preamble ? arena_text(&kit->arena, bytes_of(preamble)) : NULL;
    kit->flags = words_copy(&kit->arena, &setting->flags);
    kit->include_folders = words_copy(&kit->arena, &spec->include_folders);
    kit->lacks_toolchain = !toolchain_find(&kit->toolchain, kit->language, setting->compiler,
                                           &kit->arena, &kit->unusable);
    plan_sandboxes(kit);
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, key->hex);
    hasher_add_text(&hasher, kit->toolchain.identity.hex);
    /* An unconfined build may hold files that a confined one cannot read. */
    hasher_add_text(&hasher, builder->confinement->layers ? "confined" : "unconfined");
    kit->identity = hasher_finish(&hasher);
    map_set(&builder->kits_by_settings, arena_bytes(&builder->arena, bytes_of(key->hex)),
            builder->kit_count);
    builder->kits =
        arena_grow(&builder->arena, builder->kits, builder->kit_count, sizeof(struct kit *));
    return builder->kits[builder->kit_count++] = kit;
}

struct kit *builder_kit(struct builder *builder, const struct build_spec *spec,
                        const struct language_setting *setting)
{
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, setting->language->key);
    if (setting->language->is_a_suites_own)
        language_hash(&hasher, setting->language);
    hasher_add_text(&hasher, setting->compiler);
    hasher_add_words(&hasher, &setting->flags);
    hasher_add_words(&hasher, &spec->include_folders);
    HASHER_ADD_NUMBERS(&hasher, spec->prelude, spec->sanitize && setting->language->can_sanitize,
                       (double)spec->limits.cpu_us, (double)spec->limits.memory_bytes);
    if (test_code_uses(spec->tests, FRAMEWORK_CRITERION))
        hasher_add_text(&hasher, "criterion");
    if (preamble_for(spec, setting->language))
        hasher_add_text(&hasher, preamble_for(spec, setting->language));
    c_rules_hash(&hasher, &spec->c_rules);
    struct digest key = hasher_finish(&hasher);
    size_t position = 0;
    pthread_mutex_lock(&builder->lock);
    struct kit *kit = map_get(&builder->kits_by_settings, bytes_of(key.hex), &position)
                          ? builder->kits[position]
                          : add_kit(builder, spec, setting, &key);
    pthread_mutex_unlock(&builder->lock);
    return kit;
}

const char *builder_tree_holding(struct builder *builder, const char *path)
{
    SCOPED_ARENA(arena);
    const char *tree = NULL;
    for (size_t i = 0; i < builder->kit_count && !tree; i++)
        tree = toolchain_tree_holding(&builder->kits[i]->toolchain, &arena, path);
    return tree;
}

enum tool_result kit_run_once(struct kit *kit, struct sandbox_set *sandboxes, const char *purpose,
                              const struct words *command, struct named_files files,
                              struct product *product, struct error *error)
{
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, kit->identity.hex);
    hasher_add_text(&hasher, purpose);
    struct digest key = hasher_finish(&hasher);
    if (cache_get(&kit->builder->cache, &key, product) || !command)
        return TOOL_FINISHED;
    struct sandbox *sandbox = sandbox_for(sandboxes, &kit->tool_plan);
    if (!sandbox_clear_stage(sandbox, error) || !sandbox_stage_files(sandbox, files, error))
        return TOOL_FAULT;
    enum tool_result result = tool_run(sandbox, command, TOOL_OWN_LIMITS, product, error);
    if (product->is_built)
        cache_put(&kit->builder->cache, &key, product);
    return result;
}

bool kit_share(struct kit *kit, struct bytes content, struct error *error)
{
    const char *path = arena_printf(&kit->arena, "%s/%s", kit->builder->confinement->scratch.path,
                                    kit->identity.hex);
    if (!file_create(path, content))
        return error_machine_errno(error, "cannot write %s", path);
    kit->shared_path = path;
    return true;
}

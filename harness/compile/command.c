#include "harness/compile/command.h"

#include "harness/base/path.h"
#include "harness/base/text.h"

static void add_function(struct buffer *task, const struct signature *signature, bool is_wanted)
{
    buffer_printf(task, ",%s:%u:%d",
                  is_wanted && !signature->is_destructor ? signature->call_name : "",
                  signature->answer_slot, signature->result_counts_answer);
    for (unsigned slot = 0; slot <= signature->argument_count;
         slot = slot ? slot + 1 : signature->first_typed)
        buffer_printf(task, ":%d.%u", signature->slots[slot].type.leaf,
                      signature->slots[slot].type.depth);
}

const char *command_task(struct arena *arena, const struct build_spec *spec, size_t only)
{
    const struct interface *interface = &spec->interface;
    SCOPED_BUFFER(task);
    buffer_add_text(&task, spec->tests           ? "tests"
                           : spec->is_sample     ? "sample"
                           : !interface->count   ? "program"
                           : interface->is_class ? "design"
                                                 : "function");
    for (size_t i = 0; i < interface->count; i++)
        add_function(&task, interface->functions[i], only == ALL_FUNCTIONS || only == i);
    return arena_text(arena, buffer_bytes(&task));
}

static const char *library_path(const struct kit *kit, struct arena *arena)
{
    const char *path = "";
    for (size_t i = 0; i < kit->include_folders.count; i++)
        path = arena_printf(arena, "%s:%s", path, kit->include_folders.items[i]);
    return path;
}

static const char *filled(const struct kit *kit, struct arena *arena, const char *word,
                          const struct command_parts *parts)
{
    uint64_t memory_bytes = parts->memory_bytes;
    if (!strchr(word, '{'))
        return word;
    const char *const fillings[][2] = {
        {"{home}", path_folder(arena, kit->toolchain.command.items[0])},
        {"{shared}",
         parts->is_for_host
             ? kit->shared_path
             : arena_printf(arena, STAGE_FROM_WORK "%s",
                            kit->language->shared_name ? kit->language->shared_name : "")},
        {"{product}", STAGE_FROM_WORK STAGED_PROGRAM},
        {"{stage}", STAGE_FROM_WORK},
        {"{heap_mib}",
         arena_printf(arena, "%u",
                      (unsigned)((memory_bytes + kit->language->grace_bytes / 2) / MIB))},
        /* Short of the process's own limit, so that the runtime sees the overflow coming. */
        {"{stack_kib}",
         arena_printf(arena, "%u",
                      (unsigned)smaller(larger(memory_bytes, MIB) / KIB * 3 / 4, 900 * KIB))},
        {"{task}", parts->task},
        {"{entry}", arena_printf(arena, STAGE_FROM_WORK "%s",
                                 parts->sources.count ? parts->sources.items[0] : "")},
        {"{libraries}", library_path(kit, arena)},
    };
    for (size_t i = 0; i < COUNT_OF(fillings); i++) {
        if (!strstr(word, fillings[i][0]))
            continue;
        SCOPED_BUFFER(text);
        buffer_add_replacing(&text, bytes_of(word), fillings[i][0], fillings[i][1]);
        word = arena_text(arena, buffer_bytes(&text));
    }
    return word;
}

/* A long option, such as Java's --enable-preview, is for both. */
static void add_flags(const struct kit *kit, struct arena *arena, struct words *command,
                      bool is_for_runtime)
{
    const char *patterns = kit->language->runtime_flags;
    for (size_t i = 0; i < kit->flags.count; i++) {
        const char *flag = kit->flags.items[i];
        bool matches = patterns && text_matches_any(flag, patterns);
        if (is_for_runtime ? matches : !matches || flag[1] == '-')
            words_add(arena, command, flag);
    }
}

struct words command_fill(const struct kit *kit, struct arena *arena, const char *pattern,
                          const struct command_parts *parts)
{
    struct words words = {0}, command = {0};
    words_add_split(arena, &words, pattern);
    for (size_t i = 0; i < words.count; i++) {
        if (same_text(words.items[i], "{compiler}"))
            words_add_all(arena, &command, &kit->toolchain.command);
        else if (same_text(words.items[i], "{flags}") ||
                 same_text(words.items[i], "{runtime_flags}"))
            add_flags(kit, arena, &command, !same_text(words.items[i], "{flags}"));
        else if (same_text(words.items[i], "{sources}"))
            for (size_t j = 0; j < parts->sources.count; j++)
                words_add(arena, &command,
                          arena_printf(arena, STAGE_FROM_WORK "%s", parts->sources.items[j]));
        else
            words_add(arena, &command, filled(kit, arena, words.items[i], parts));
    }
    return command;
}

void command_add_host(const struct kit *kit, struct arena *arena, const char *task,
                      struct sandbox_plan *plan)
{
    const struct language *language = kit->language;
    bool can_host = language->host && kit->toolchain.command.count == 1;
    for (size_t i = 0; can_host && i < kit->flags.count; i++)
        can_host = text_matches_any(kit->flags.items[i], language->host_flags);
    if (!can_host)
        return;
    const struct command_parts parts = {
        .task = arena_text(arena, (struct bytes){task, strcspn(task, ",")}), .is_for_host = true};
    plan->host = command_fill(kit, arena, language->host, &parts);
    plan->hosted_word = arena_printf(arena, STAGE_FROM_WORK "%s", language->shared_name);
}

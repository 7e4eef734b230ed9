#include "harness/compile/tool.h"

#include <ctype.h>
#include <errno.h>
#include <signal.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"

static bool says_any(struct bytes messages, const char *const *phrases)
{
    for (; *phrases; phrases++)
        if (bytes_contain(messages, *phrases))
            return true;
    return false;
}

/* As in "name:12:", where #line lets the candidate choose the name. */
static bool has_line_number(struct bytes line)
{
    for (size_t i = 1; i < line.size; i++)
        if (line.data[i - 1] == ':' && isdigit((unsigned char)line.data[i]))
            return true;
    return false;
}

/* A line that quotes the source, or that points into it, is in the candidate's own words. */
static void add_tools_own_words(struct buffer *out, struct bytes messages)
{
    for (struct bytes line; text_next_line(&messages, &line);) {
        if (!bytes_start_with(line, " ") && !bytes_contain(line, STAGE_FROM_WORK) &&
            !has_line_number(line)) {
            buffer_add_bytes(out, line);
            buffer_add_char(out, '\n');
        }
    }
}

/* A compiler's children die in their own ways, and all that we get is its report of it. */
static bool explain_limit(const struct outcome *outcome, struct bytes said,
                          const struct tool_limits *limits, struct buffer *out)
{
    static const char *const memory[] = {"out of memory", "memory exhausted", "bad_alloc",
                                         "Cannot allocate memory", NULL};
    static const char *const size[] = {"File size limit exceeded", "File too large", NULL};
    enum stop_reason stop = outcome->usage.stop;
    if (stop == STOP_MEMORY || says_any(said, memory))
        buffer_printf(out, "compiling needs more than %s of memory (the limit compile_memory)\n",
                      units_size(limits->memory_bytes).text);
    else if (stop == STOP_CPU || stop == STOP_WALL || outcome_signal(outcome) == SIGXCPU ||
             bytes_contain(said, "CPU time limit exceeded"))
        buffer_printf(out, "compiling takes more than %s (the limit compile_time)\n",
                      units_time(limits->cpu_us).text);
    else if (outcome_signal(outcome) == SIGXFSZ || says_any(said, size))
        buffer_printf(out, "the compiled program is larger than the limit of %s\n",
                      units_size(SANDBOX_TOOL_FILE_BYTES).text);
    return out->size > 0;
}

static bool check_machine(const struct sandbox *sandbox, const struct outcome *outcome,
                          struct bytes said, struct error *error)
{
    static const char *const disk[] = {"No space left on device", "Disk quota exceeded", NULL};
    static const char *const shortage[] = {"Killed signal terminated",
                                           "command: Killed",
                                           "signal 9 [Killed]",
                                           "Resource temporarily unavailable",
                                           "Disk quota exceeded",
                                           "Terminated signal terminated",
                                           "command: Terminated",
                                           "signal 15 [Terminated]",
                                           NULL};
    if (says_any(buffer_bytes(&outcome->errors), disk) && !sandbox_check_room(sandbox, error))
        return false;
    if (is_ending_signal(outcome_signal(outcome)) || says_any(said, shortage))
        return error_machine(error, "the compiler was killed, or the machine ran short: %.300s",
                             said.data);
    return true;
}

/* From make's syntax. Staged files have relative paths, and are part of the key already. */
static void read_dependencies(const char *path, struct buffer *out)
{
    SCOPED_BUFFER(rule);
    SCOPED_BUFFER(joined);
    file_read_untrusted(path, MIB, &rule);
    buffer_add_replacing(&joined, buffer_bytes(&rule), "\\ ", "\1");
    struct bytes rest = buffer_bytes(&joined), word;
    while (text_next_word(&rest, &word)) {
        if (word.data[0] == '/') {
            buffer_add_replacing(out, word, "\1", " ");
            buffer_add_char(out, '\n');
        }
    }
}

static bool collect(const struct sandbox *sandbox, const struct outcome *outcome,
                    struct product *product, struct error *error)
{
    SCOPED_ARENA(arena);
    const char *work = sandbox_work_folder(sandbox), *path = path_join(&arena, work, TOOL_PRODUCT);
    product->is_built = outcome_is_clean(outcome);
    product->status = WEXITSTATUS(outcome->usage.status);
    buffer_add_bytes(&product->messages, buffer_bytes(&outcome->errors));
    read_dependencies(path_join(&arena, work, TOOL_DEPENDENCIES), &product->dependencies);
    if (!product->is_built || file_read_untrusted(path, SANDBOX_TOOL_FILE_BYTES, &product->content))
        return true;
    if (errno != ENOENT)
        return error_machine_errno(error, "cannot read what the compiler made");
    buffer_add_bytes(&product->content, buffer_bytes(&outcome->output.head));
    return true;
}

/* Anything but a turn that ends as it should may be the doing of earlier ones. */
static bool run(struct sandbox *sandbox, const struct job *job, struct outcome *outcome,
                struct error *error)
{
    if (!sandbox_run(sandbox, job, outcome, error))
        return false;
    if (!outcome->was_resumed || (outcome->stays && outcome->usage.stop == STOP_NONE))
        return true;
    sandbox_dismiss(sandbox);
    return sandbox_run(sandbox, job, outcome, error);
}

enum tool_result tool_run(struct sandbox *sandbox, const struct words *command,
                          const struct tool_limits *limits, struct product *product,
                          struct error *error)
{
    return tool_ask(sandbox, command, NULL, limits, product, error);
}

enum tool_result tool_ask(struct sandbox *sandbox, const struct words *command,
                          const struct words *request, const struct tool_limits *limits,
                          struct product *product, struct error *error)
{
    SCOPED_BUFFER(input);
    for (size_t i = 0; request && i < request->count; i++)
        buffer_add(&input, request->items[i], strlen(request->items[i]) + 1);
    const struct job job = {
        .kind = JOB_EXECUTE,
        .arguments = *command,
        .input = content_of(buffer_bytes(&input)),
        .takes_turns = request,
        .stays = request,
        .limits = {limits->cpu_us, 3 * limits->cpu_us + SECOND_US,
                   .memory_kib = limits->memory_bytes / KIB},
        .output_bytes = 16 * MIB,
    };
    SCOPED(outcome_free) struct outcome outcome = {0};
    product_free(product);
    if (!run(sandbox, &job, &outcome, error))
        return TOOL_FAULT;
    if (!outcome_is_clean(&outcome)) {
        SCOPED_BUFFER(said);
        add_tools_own_words(&said, buffer_bytes(&outcome.errors));
        if (explain_limit(&outcome, buffer_bytes(&said), limits, &product->messages))
            return TOOL_CUT_OFF;
        if (outcome.usage.stop == STOP_NONE &&
            !check_machine(sandbox, &outcome, buffer_bytes(&said), error))
            return TOOL_FAULT;
    }
    return collect(sandbox, &outcome, product, error) ? TOOL_FINISHED : TOOL_FAULT;
}

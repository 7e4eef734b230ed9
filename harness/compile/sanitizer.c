#include "harness/compile/sanitizer.h"

#include <stdio.h>
#include <sys/wait.h>

#include "harness/base/path.h"
#include "harness/base/text.h"

#define ASAN_LEAD "ERROR: AddressSanitizer: "
#define UBSAN_LEAD ": runtime error: "

enum { MOST_FRAMES = 8 };

void sanitizer_add_environment(struct arena *arena, struct words *environment,
                               uint64_t memory_limit_bytes)
{
    /* Freed memory is held back to catch its use, by default 256 MiB of it. */
    uint64_t quarantine_mib = smaller(larger(memory_limit_bytes / MIB / 4, 1), 256);
    words_add(arena, environment,
              arena_printf(arena,
                           "ASAN_OPTIONS=detect_leaks=0:symbolize=0:print_legend=0:handle_abort=0:"
                           "alloc_dealloc_mismatch=0:handle_sigill=1:detect_stack_use_after_return="
                           "0:quarantine_size_mb=%u:exitcode=%d",
                           (unsigned)quarantine_mib, SANITIZER_FOUND_STATUS));
    words_add(arena, environment,
              arena_printf(arena, "UBSAN_OPTIONS=symbolize=0:print_stacktrace=0:exitcode=%d",
                           SANITIZER_FOUND_STATUS));
}

uint64_t sanitizer_memory_allowance(uint64_t memory_limit_bytes)
{
    return 2 * memory_limit_bytes + 16 * MIB;
}

static const char *find(struct bytes text, const char *phrase)
{
    return text.size ? memmem(text.data, text.size, phrase, strlen(phrase)) : NULL;
}

static const char *find_last(struct bytes text, const char *phrase)
{
    const char *last = NULL;
    for (const char *found; (found = find(text, phrase));
         text = bytes_after(text, (size_t)(found - text.data) + 1))
        last = found;
    return last;
}

/* From just after `phrase` to the first of `stops`; empty if it is not there. */
static struct bytes after(struct bytes text, const char *phrase, const char *stops)
{
    const char *found = find(text, phrase);
    struct bytes rest =
        found ? bytes_after(text, (size_t)(found - text.data) + strlen(phrase)) : bytes_of("");
    size_t size = 0;
    while (size < rest.size && !strchr(stops, rest.data[size]))
        size++;
    return (struct bytes){rest.data, size};
}

/* The candidate's frames in the report's first trace. */
static void add_addresses(struct arena *arena, struct words *command, struct bytes report)
{
    size_t frames = 0;
    bool in_trace = false;
    for (struct bytes line; text_next_line(&report, &line) && frames < MOST_FRAMES;) {
        if (in_trace && !text_trim(line).size)
            return;
        in_trace |= bytes_start_with(text_trim(line), "#");
        struct bytes offset = after(line, STAGED_PROGRAM "+0x", ")");
        struct bytes returns_to = after(line, STAGED_PROGRAM "(+0x", ")"); /* just past the call */
        if (offset.size || returns_to.size) {
            words_add(arena, command,
                      arena_printf(
                          arena, "0x%llx",
                          strtoull(arena_text(arena, offset.size ? offset : returns_to), NULL, 16) -
                              !offset.size));
            frames++;
        }
    }
}

/* From FILE:LINE. Only the file's name tells whose it is: the scratch folder's is ours too. */
static bool take_place(struct sanitizer_report *found, const char *text)
{
    const char *place = path_name(text), *colon = strrchr(place, ':');
    if (!colon || bytes_start_with(bytes_of(place), GENERATED_PREFIX))
        return false;
    found->line = (uint32_t)strtoul(colon + 1, NULL, 10);
    snprintf(found->file, sizeof found->file, "%.*s", (int)(colon - place), place);
    return found->line > 0;
}

static void find_line(struct sanitizer_report *found, struct bytes report, struct bytes library,
                      const struct toolchain *toolchain, struct sandbox *tools)
{
    SCOPED_ARENA(arena);
    SCOPED_PRODUCT(places);
    SCOPED_ERROR(only_loses_the_line);

    const char *addr2line = toolchain_helper(toolchain, &arena, "addr2line");
    struct words command = {0};
    words_add(&arena, &command, addr2line);
    words_add_split(&arena, &command, "--inlines -e " STAGE_FROM_WORK STAGED_PROGRAM);
    size_t fixed_count = command.count;
    add_addresses(&arena, &command, report);
    if (!addr2line || command.count == fixed_count ||
        !sandbox_clear_stage(tools, &only_loses_the_line) ||
        !sandbox_stage(tools, STAGED_PROGRAM, library, &only_loses_the_line))
        return;
    tool_run(tools, &command, TOOL_OWN_LIMITS, &places, &only_loses_the_line);
    struct bytes rest = buffer_bytes(&places.content), line;
    while (text_next_line(&rest, &line)) {
        bool is_systems = bytes_start_with(line, "/usr/") || bytes_contain(line, "/include/c++/");
        if (!is_systems && take_place(found, arena_text(&arena, line)))
            return;
    }
}

static void read_address_report(struct sanitizer_report *found, struct bytes report)
{
    struct bytes kind = after(report, "SUMMARY: AddressSanitizer: ", " \n");
    struct bytes located = text_trim(after(report, " is located ", "[\n"));
    found->is_out_of_memory =
        bytes_are(kind, "allocation-size-too-big") || bytes_are(kind, "out-of-memory");
    buffer_add_bytes(&found->what, kind.size ? kind : after(report, ASAN_LEAD, " \n"));
    for (int writes = 0; writes < 2; writes++) {
        struct bytes size = after(report, writes ? "\nWRITE of size " : "\nREAD of size ", " ");
        if (size.size)
            buffer_printf(&found->what, ": %s %.*s byte%s", writes ? "wrote" : "read",
                          (int)size.size, size.data, bytes_are(size, "1") ? "" : "s");
    }
    if (bytes_contain(located, "region"))
        buffer_printf(&found->what, ", %.*s", (int)located.size, located.data);
}

/* The driver prints the stack's frames, and then the C++ library its own words. */
static void read_exception(struct sanitizer_report *found, struct bytes errors,
                           struct bytes library, const struct toolchain *toolchain,
                           struct sandbox *tools)
{
    struct bytes type = after(errors, "terminate called after throwing an instance of '", "'\n"),
                 what = after(errors, "what():  ", "\n");
    const char *frames = find(errors, STAGED_PROGRAM "(+0x");
    if (!type.size || !frames)
        return;
    const char *line_end = memrchr(errors.data, '\n', (size_t)(frames - errors.data));
    /* The frames of the driver and of the library come before the program's. */
    while (line_end && line_end > errors.data && line_end[-1] == ']') {
        const char *earlier = memrchr(errors.data, '\n', (size_t)(line_end - errors.data)),
                   *start = earlier ? earlier : errors.data;
        if (!bytes_contain((struct bytes){start, (size_t)(line_end - start)}, ")[0x"))
            break;
        line_end = earlier;
    }
    found->report_start = line_end ? (size_t)(line_end - errors.data) + 1 : 0;
    buffer_printf(&found->what, "uncaught %.*s%s%.*s", (int)smaller(type.size, 100), type.data,
                  what.size ? ": " : "", (int)smaller(what.size, 200), what.data);
    find_line(found, bytes_after(errors, found->report_start), library, toolchain, tools);
}

void sanitizer_read(struct sanitizer_report *found, const struct outcome *outcome,
                    bool is_sanitized, struct bytes library, const struct toolchain *toolchain,
                    struct sandbox *tools)
{
    struct bytes errors = buffer_bytes(&outcome->errors);
    const char *address = find_last(errors, ASAN_LEAD),
               *lead = address ? address : find_last(errors, UBSAN_LEAD);
    if (outcome_signal(outcome) == SIGABRT)
        read_exception(found, errors, library, toolchain, tools);
    if (!lead || !is_sanitized || WEXITSTATUS(outcome->usage.status) != SANITIZER_FOUND_STATUS)
        return;
    const char *line_end = memrchr(errors.data, '\n', (size_t)(lead - errors.data));
    found->report_start = line_end ? (size_t)(line_end - errors.data) + 1 : 0;
    struct bytes report = bytes_after(errors, found->report_start);
    if (address) {
        read_address_report(found, report);
        find_line(found, report, library, toolchain, tools);
        const char *rule =
            find(errors, "=================================================================");
        const char *signal = find(errors, "AddressSanitizer:DEADLYSIGNAL");
        if (rule || signal)
            found->report_start =
                smaller(found->report_start, (size_t)((signal ? signal : rule) - errors.data));
        return;
    }
    /* FILE:LINE:COLUMN: runtime error: WHAT */
    buffer_add_bytes(&found->what, after(report, UBSAN_LEAD, "\n"));
    const char *column = memrchr(report.data, ':', (size_t)(lead - report.data));
    SCOPED_ARENA(arena);
    if (column)
        take_place(found,
                   arena_text(&arena, (struct bytes){report.data, (size_t)(column - report.data)}));
}

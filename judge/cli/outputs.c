#include "judge/cli/outputs.h"

#include <errno.h>
#include <sys/stat.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/cli/console.h"

bool outputs_check(const struct options *options, struct error *error)
{
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < options->output_paths.count; i++) {
        const char *path = options->output_paths.items[i];
        errno = EISDIR;
        if (file_is_folder(path) ||
            access(access(path, F_OK) == 0 ? path : path_folder(&arena, path), W_OK) != 0)
            return error_input_errno(error, "cannot write %s", path);
    }
    return true;
}

static bool write_in_place(const char *path, struct bytes content)
{
    FILE *out = fopen(path, "we");
    if (!out)
        return false;
    bool written = fwrite(content.data, 1, content.size, out) == content.size;
    return fclose(out) == 0 && written;
}

/* An earlier file survives a full disk, where its folder lets us write beside it. */
static bool write_file(const char *path, const struct results *results, struct error *error)
{
    SCOPED(release_memory) char *text = NULL;
    size_t size = 0;
    FILE *memory = must_have(open_memstream(&text, &size));
    options_format_of(path)->write(&(struct report){.out = memory, .results = results});
    must_have(fclose(memory) == 0 ? text : NULL);
    struct bytes content = {text, size};
    struct stat status;
    bool is_special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    return (!is_special && file_replace(path, content)) ||
           ((is_special || errno == EACCES) && write_in_place(path, content)) ||
           error_machine_errno(error, "cannot write %s", path);
}

bool outputs_write(const struct options *options, const struct results *results,
                   struct error *error)
{
    bool written = true;
    console_clear_progress();
    for (size_t i = 0; i < options->output_paths.count; i++)
        written &= write_file(options->output_paths.items[i], results, error);
    options->format->write(&(struct report){stdout, results, console_has_colour(STDOUT_FILENO),
                                            console_width(STDOUT_FILENO)});
    return written;
}

enum exit_status outputs_status(const struct results *results)
{
    enum exit_status status = EXIT_ALL_WELL;
    for (size_t i = 0; i < results->suite_count; i++) {
        const struct suite_result *suite = results->suites[i];
        for (size_t j = 0; j < suite->candidate_count; j++) {
            enum verdict verdict = summary_of(suite, &suite->candidates[j]).verdict;
            if (verdict == VERDICT_JE)
                return EXIT_MACHINE_FAILED;
            if (verdict_is_failure(verdict))
                status = EXIT_CANDIDATE_FAILED;
        }
    }
    return status;
}

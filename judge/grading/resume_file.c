#include "judge/grading/resume_file.h"

#include <errno.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "harness/base/files.h"

/* Nothing, or only the start of a first line. */
static bool is_blank(FILE *file)
{
    char start[256];
    ssize_t size = pread(fileno(file), start, sizeof start, 0);
    return size >= 0 && !memchr(start, '\n', (size_t)size) &&
           memcmp(start, STORE_START, smaller((size_t)size, strlen(STORE_START))) == 0;
}

bool resume_file_open(struct resume_file *resuming, const char *path, struct shard shard,
                      struct error *error)
{
    *resuming = (struct resume_file){path, .file = fopen(path, "a+e")};
    if (!resuming->file)
        return error_input_errno(error, "cannot write %s", path);
    if (flock(fileno(resuming->file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return error_input(error, "cannot resume %s: another run is writing to it", path);
    if (is_blank(resuming->file))
        return true;
    if (!store_read(&resuming->earlier, path, &resuming->stored, error))
        return false;
    struct shard stored = resuming->stored.shard;
    if (stored.count && (stored.count != shard.count || stored.number != shard.number))
        return error_input(error,
                           "cannot resume %s without --shard %zu/%zu, which it was started with",
                           path, stored.number, stored.count);
    return stored.count == shard.count ||
           error_input(error, "cannot resume %s as a shard: it was started as a whole run", path);
}

bool resume_file_cut_back(struct resume_file *resuming)
{
    int fd = fileno(resuming->file);
    off_t size = (off_t)resuming->stored.sound_size;
    char last = '\n';
    if (ftruncate(fd, size) != 0 || (size && pread(fd, &last, 1, size - 1) != 1) || last != '\n')
        fputc('\n', resuming->file);
    return size > 0;
}

bool resume_file_is_at(const struct resume_file *resuming, const char *path)
{
    return file_is_open_at(fileno(resuming->file), path);
}

void resume_file_close(struct resume_file *resuming)
{
    if (resuming->file)
        fclose(resuming->file);
    results_free(&resuming->earlier);
}

/* The Landlock ruleset. The spawner stays outside it, and each job enters it for itself: Landlock
 * protects from a process only what is outside that process's own domain. */
#include <fcntl.h>

#include "harness/sandbox/landlock_abi.h"
#include "harness/sandbox/spawner/spawner.h"

enum { READING = LANDLOCK_READ_FILE | LANDLOCK_READ_DIR };

static const struct {
    const char *path;
    uint64_t rights;
} devices[] = {
    {"/dev/null", READING | LANDLOCK_WRITE_FILE},
    {"/dev/full", READING | LANDLOCK_WRITE_FILE},
    {"/dev/zero", READING},
    {"/dev/random", READING},
    {"/dev/urandom", READING},
    {"/dev/tty", READING | LANDLOCK_WRITE_FILE}, /* a job's session has its own terminal, or none */
};

/* What the host lacks is left out. */
static void allow(int ruleset, const char *path, uint64_t rights)
{
    SCOPED(release_fd) int fd = open(path, O_PATH | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0)
        return;
    if (!S_ISDIR(status.st_mode))
        rights &= ~(uint64_t)LANDLOCK_READ_DIR;
    struct landlock_path_rule rule = {rights, fd};
    require(syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_PATH_RULE, &rule, 0) == 0,
            "add a Landlock rule");
}

int landlock_prepare(const struct spawner *spawner)
{
    int abi = landlock_abi();
    require(abi > 0, "use Landlock");
    struct landlock_ruleset handled = {
        .file_rights = landlock_file_rights(abi),
        .network_rights = abi >= LANDLOCK_NETWORK_ABI ? LANDLOCK_TCP_RIGHTS : 0,
        .scopes = abi >= LANDLOCK_SCOPE_ABI ? LANDLOCK_SOCKET_AND_SIGNAL_SCOPES : 0,
    };
    int ruleset = keep_fd((int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
    require(ruleset >= 0, "make a Landlock ruleset");
    for (const char *tree = spawner->setup.trees; *tree; tree += strlen(tree) + 1)
        allow(ruleset, tree, READING | LANDLOCK_EXECUTE);
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        allow(ruleset, devices[i].path, devices[i].rights);
    allow(ruleset, spawner->stage, READING | LANDLOCK_EXECUTE);
    allow(ruleset, spawner->work, handled.file_rights);
    if (spawner->setup.layers & LAYER_NAMESPACES) /* the host's shows other processes */
        allow(ruleset, "/proc", READING);
    return ruleset;
}

#include "harness/sandbox/confinement.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>

#include "harness/base/embed.h"
#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/path.h"
#include "harness/sandbox/landlock_abi.h"
#include "harness/sandbox/machine.h"
#include "harness/sandbox/policy.h"
#include "harness/sandbox/sandbox.h"

EMBED(spawner_program, SPAWNER_FILE)
EMBED(spawner_library, SPAWNER_FILE ".so")

/* From the scratch folder, not a memfd: some systems refuse to execute those. */
static bool unpack_spawner(struct confinement *confinement, struct error *error)
{
    const char *path = path_join(&confinement->arena, confinement->scratch.path, "spawner");
    if (file_create(path, spawner_program()))
        confinement->spawner_fd = open(path, O_RDONLY | O_CLOEXEC);
    return confinement->spawner_fd >= 0 || error_machine_errno(error, "cannot write %s", path);
}

const char *confinement_spawner_library(struct confinement *confinement)
{
    pthread_mutex_lock(&confinement->lock);
    if (!confinement->library_path) {
        const char *path = path_join(&confinement->arena, confinement->scratch.path, "spawner.so");
        confinement->library_path = file_create(path, spawner_library()) ? path : NULL;
    }
    pthread_mutex_unlock(&confinement->lock);
    return confinement->library_path;
}

static bool draw_pass(struct confinement *confinement, struct error *error)
{
    return getrandom(&confinement->pass, sizeof confinement->pass, 0) == sizeof confinement->pass ||
           error_machine_errno(error, "cannot get random bytes");
}

/* Jobs inherit the user's hard limits, and would take the blame for hitting a low one. */
static bool check_inherited_limits(struct error *error)
{
    if (machine_hard_limit(RLIMIT_NOFILE) < SANDBOX_MOST_DESCRIPTORS)
        return error_machine(error, "\"ulimit -n\" allows fewer than %d open files; lift it",
                             SANDBOX_MOST_DESCRIPTORS);
    if (machine_hard_limit(RLIMIT_FSIZE) < SANDBOX_FILE_BYTES)
        return error_machine(error,
                             "\"ulimit -f\" allows smaller files than a run may write; lift it");
    return true;
}

static void raise_descriptor_limit(void)
{
    rlim_t most = smaller(machine_hard_limit(RLIMIT_NOFILE), 65536);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){most, machine_hard_limit(RLIMIT_NOFILE)});
}

static bool probe(struct confinement *confinement, struct error *error)
{
    const struct sandbox_plan plan = {.memory_bytes = 64 * MIB};
    const struct job job = {.kind = JOB_PROBE,
                            .limits = {SECOND_US, 10 * SECOND_US, .memory_kib = GIB / KIB}};
    struct sandbox *sandbox = sandbox_create(confinement, &plan);
    SCOPED(outcome_free) struct outcome outcome = {0};
    bool ran = sandbox_run_once(sandbox, &job, &outcome, error);
    sandbox_destroy(sandbox);
    return ran && (outcome_is_clean(&outcome) || error_machine(error, "it does not confine"));
}

/* gVisor and some WSL set-ups cannot refer system calls, so there is a second try without. */
static bool try_layers(struct confinement *confinement, unsigned layers, struct error *why_not)
{
    confinement->layers = layers ? layers | LAYER_SECCOMP : 0;
    for (int with_referee = layers != 0; with_referee >= 0; with_referee--) {
        confinement->has_referee = with_referee;
        buffer_free(&confinement->filters[false]);
        error_free(why_not);
        if (probe(confinement, why_not))
            return true;
    }
    return false;
}

static bool choose_layers(struct confinement *confinement, enum sandbox_mode mode,
                          struct error *error)
{
    SCOPED_ERROR(namespaces);
    SCOPED_ERROR(landlock);
    bool automatic = mode == SANDBOX_AUTO;
    if (mode == SANDBOX_NONE)
        return try_layers(confinement, 0, error);
    if (automatic && try_layers(confinement, LAYER_NAMESPACES | LAYER_LANDLOCK, &landlock))
        return true;
    if (mode != SANDBOX_LANDLOCK && try_layers(confinement, LAYER_NAMESPACES, &namespaces))
        return true;
    if (mode != SANDBOX_NAMESPACES && try_layers(confinement, LAYER_LANDLOCK, &landlock))
        return true;
    if (!automatic)
        return error_move(error, namespaces.count ? &namespaces : &landlock);
    return error_machine(error,
                         "no sandbox works here.\n  namespaces: %s\n  landlock: %s\n"
                         "\"rookjudge doctor\" says how to get one. For code that you trust, "
                         "\"--sandbox none\" runs it with limits only.",
                         error_text(&namespaces), error_text(&landlock));
}

static struct confinement *open_in(enum sandbox_mode mode, struct error *why_not,
                                   struct error *error)
{
    struct confinement *confinement = must_allocate(1, sizeof *confinement);
    confinement->spawner_fd = -1;
    pthread_mutex_init(&confinement->lock, NULL);
    policy_mark_refused(confinement->refused_calls);
    interrupt_defer();
    raise_descriptor_limit();
    if (check_inherited_limits(error) &&
        scratch_create(&confinement->scratch, &confinement->arena, error) &&
        unpack_spawner(confinement, error) && draw_pass(confinement, error) &&
        choose_layers(confinement, mode,
                      mode == SANDBOX_AUTO || mode == SANDBOX_NONE ? error : why_not))
        return confinement;
    confinement_close(confinement);
    return NULL;
}

struct confinement *confinement_open(enum sandbox_mode mode, struct error *error)
{
    SCOPED_ERROR(why_not);
    struct confinement *confinement = open_in(mode, &why_not, error);
    if (why_not.count)
        error_machine(error, "the %s sandbox does not work here: %s",
                      mode == SANDBOX_LANDLOCK ? "landlock" : "namespaces", error_text(&why_not));
    return confinement;
}

bool confinement_works(enum sandbox_mode mode, struct error *why_not)
{
    struct confinement *confinement = open_in(mode, why_not, why_not);
    bool works = confinement != NULL;
    confinement_close(confinement);
    return works;
}

void confinement_close(struct confinement *confinement)
{
    if (!confinement)
        return;
    release_fd(&confinement->spawner_fd);
    scratch_remove(&confinement->scratch);
    for (size_t i = 0; i < COUNT_OF(confinement->filters); i++)
        buffer_free(&confinement->filters[i]);
    pthread_mutex_destroy(&confinement->lock);
    arena_free(&confinement->arena);
    free(confinement);
    interrupt_resume();
}

bool confinement_holds_trees(const struct confinement *confinement, struct error *error)
{
    return !confinement->layers || (confinement->layers & LAYER_NAMESPACES) ||
           confinement->has_referee ||
           error_machine(error, "starting processes needs namespaces or seccomp's user "
                                "notification, and this sandbox has neither");
}

struct bytes confinement_filter(struct confinement *confinement, const struct spawner_setup *setup,
                                bool probes_sockets, struct error *error)
{
    bool runs_tools = setup->runs_tools;
    const struct policy_options options = {
        .runs_tools = runs_tools,
        .runs_trees = setup->runs_trees,
        .traces = setup->traces,
        .probes_sockets = probes_sockets,
        .has_referee = confinement->has_referee && !runs_tools,
        .signals_stay_inside =
            (confinement->layers & LAYER_NAMESPACES) || landlock_abi() >= LANDLOCK_SCOPE_ABI,
        .has_own_mounts = confinement->layers & LAYER_NAMESPACES,
        .pass = confinement->pass,
        .machine_memory_bytes = machine_memory_bytes(),
    };
    struct buffer *filter =
        &confinement
             ->filters[8 * setup->traces + 4 * setup->runs_trees + 2 * probes_sockets + runs_tools];
    pthread_mutex_lock(&confinement->lock);
    if (filter->size == 0 && !policy_compile(&options, filter, error))
        buffer_free(filter);
    struct bytes code = {filter->data, filter->size};
    pthread_mutex_unlock(&confinement->lock);
    return code;
}

void confinement_add_layer_names(const struct confinement *confinement, struct arena *arena,
                                 struct words *names)
{
    static const char *const layer_names[] = {"namespaces", "landlock", "seccomp"};
    for (size_t bit = 0; bit < COUNT_OF(layer_names); bit++)
        if (confinement->layers & 1U << bit)
            words_add(arena, names, layer_names[bit]);
}

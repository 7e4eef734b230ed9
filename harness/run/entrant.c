/* Building a candidate, on one worker. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/compile/scripted.h"
#include "harness/run/worker.h"

void entrant_free(struct entrant *entrant)
{
    artifact_free(&entrant->artifact);
    for (size_t i = 0; i < entrant->part_count; i++)
        artifact_free(&entrant->parts[i]);
    free(entrant->parts);
    entrant->parts = NULL;
    entrant->part_count = 0;
    buffer_free(&entrant->notes);
    arena_free(&entrant->arena);
    entrant->shown_files = (struct named_files){0};
    error_free(&entrant->fault);
}

bool entrant_is_scripted(const struct entrant *entrant)
{
    const struct submission *submission = entrant->candidate.submission;
    return submission && submission->program && submission->program->has_scripts;
}

static void keep_source(struct entrant *entrant)
{
    const struct submission *submission = entrant->candidate.submission;
    const char *path = entrant->candidate.path;
    SCOPED_BUFFER(source);
    if (submission)
        entrant->shown_files = (struct named_files){submission->files, submission->file_count};
    else if (file_read(path, SOURCE_MOST_BYTES, &source))
        named_files_add(&entrant->arena, &entrant->shown_files,
                        (struct named_file){path_name(path),
                                            arena_bytes(&entrant->arena, buffer_bytes(&source))});
}

static bool build(struct worker *worker, struct entrant *entrant, size_t only,
                  struct artifact *artifact)
{
    const struct submission *submission = entrant->candidate.submission;
    struct build_order order = {
        .lone_path = entrant->candidate.path, .only = only, .notes = &entrant->notes};
    if (submission && (submission->refusal || submission->excuse)) {
        buffer_add_text(&artifact->messages,
                        submission->refusal ? submission->refusal : submission->excuse);
        return true;
    }
    if (submission)
        order = (struct build_order){{submission->files, submission->file_count},
                                     NULL,
                                     only,
                                     &entrant->notes,
                                     submission->program ? submission->program->entry : NULL};
    if (entrant_is_scripted(entrant))
        return scripted_build(entrant->kit, worker_bay(worker, entrant->kit)->tools, order.files,
                              artifact, &entrant->fault);
    return builder_build(entrant->kit, worker_bay(worker, entrant->kit)->tools, order, artifact,
                         &entrant->fault);
}

/* So that a function that is missing or misdeclared costs only the cases that call it. */
static bool build_parts(struct worker *worker, struct entrant *entrant)
{
    SCOPED_BUFFER(messages);
    entrant->part_count = worker->runner->suite->function_count;
    entrant->parts = must_allocate(entrant->part_count, sizeof *entrant->parts);
    for (size_t i = 0; i < entrant->part_count; i++) {
        struct artifact *part = &entrant->parts[i];
        if (!build(worker, entrant, i, part))
            return false;
        entrant->artifact.is_built |= part->is_built;
        if (!bytes_contain(buffer_bytes(&messages), buffer_text(&part->messages)))
            buffer_add_bytes(&messages, buffer_bytes(&part->messages));
    }
    buffer_truncate(&entrant->artifact.messages, 0);
    buffer_add_bytes(&entrant->artifact.messages, buffer_bytes(&messages));
    return true;
}

void worker_build(struct worker *worker, struct entrant *entrant)
{
    struct runner *runner = worker->runner;
    pthread_rwlock_rdlock(&runner->quiet);
    entrant->kit = runner->builder.kits[candidate_language(&entrant->candidate) - languages];
    bool can_split = !runner->suite->interface.is_class && runner->suite->function_count > 1;
    if (!build(worker, entrant, ALL_FUNCTIONS, &entrant->artifact) ||
        (can_split && !entrant->artifact.is_built && !build_parts(worker, entrant)))
        artifact_free(&entrant->artifact);
    pthread_rwlock_unlock(&runner->quiet);
    if (runner->suite->terms.checker_sees_source && suite_is_checked(runner->suite))
        keep_source(entrant);
    entrant->build_number = (runner->builds_made += 1 + entrant->part_count) - entrant->part_count;
}

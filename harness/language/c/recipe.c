#include "harness/language/c/recipe.h"

#include "harness/base/text.h"
#include "harness/language/c/headers.h"
#include "harness/language/c/messages.h"
#include "harness/language/c/project.h"
#include "harness/language/c/stub.h"
#include "harness/language/c/unit.h"

enum { MOST_REMEDIES = 4 };

struct build {
    struct c_compiler *compiler;
    struct sandbox *tools;
    struct error *error;
    struct arena arena;
    struct c_project project;
    struct c_candidate candidate; /* its entry */
    const char *staged_path;
    struct c_stub stub;
};

static void release_build(struct build *build)
{
    arena_free(&build->arena);
    c_stub_free(&build->stub);
}

static struct c_candidate candidate_of(const struct build *build, const struct c_file *file)
{
    return (struct c_candidate){build->compiler->suite, file->name, file->text, file->outline};
}

static void read_project(struct build *build, size_t only)
{
    const struct c_project *project = &build->project;
    build->candidate = candidate_of(build, project->entry);
    build->staged_path = arena_printf(&build->arena, STAGE_FROM_WORK "%s", project->entry->name);
    c_stub_write(&build->stub, build->compiler->suite, only, &build->candidate.outline,
                 build->staged_path);
    /* A name that is changed to avoid a clash has to change in every file. */
    struct words names = {0};
    for (const struct c_file *file = project->files; file < project->files + project->file_count;
         file++)
        if (file->is_linked || file == project->entry)
            words_add_all(&build->arena, &names, &file->outline.names);
    build->candidate.outline.names = names;
}

static bool stage_linked_units(struct build *build, const struct c_attempt *attempt,
                               struct words *flags)
{
    const struct c_project *project = &build->project;
    for (size_t i = 0; i < project->file_count; i++) {
        if (!project->files[i].is_linked)
            continue;
        SCOPED_BUFFER(unit);
        const struct c_candidate candidate = candidate_of(build, &project->files[i]);
        const char *name = arena_printf(&build->arena, GENERATED_PREFIX "unit-%zu.c", i);
        c_unit_write(&unit, &candidate,
                     &(struct c_attempt){.with_headers = attempt->with_headers,
                                         .renamed = attempt->renamed,
                                         .is_linked = true});
        words_add(&build->arena, flags, arena_printf(&build->arena, STAGE_FROM_WORK "%s", name));
        if (!sandbox_stage(build->tools, name, buffer_bytes(&unit), build->error))
            return false;
    }
    return true;
}

static struct digest key_of(const struct build *build, const struct c_attempt *first)
{
    SCOPED_BUFFER(unit);
    c_unit_write(&unit, &build->candidate, first);
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, build->compiler->identity.hex);
    for (const struct c_file *file = build->project.files;
         file < build->project.files + build->project.file_count; file++) {
        hasher_add_text(&hasher, file->name);
        hasher_add_text(&hasher, file->is_linked ? "linked" : "");
        hasher_add(&hasher, file->text);
    }
    hasher_add(&hasher, buffer_bytes(&unit));
    hasher_add(&hasher, buffer_bytes(&build->stub.code));
    hasher_add(&hasher, buffer_bytes(&build->stub.refusal));
    return hasher_finish(&hasher);
}

static enum tool_result try_attempt(struct build *build, const struct c_attempt *attempt,
                                    struct artifact *artifact)
{
    SCOPED_BUFFER(unit);
    struct words flags = {0};
    c_unit_write(&unit, &build->candidate, attempt);
    words_add_all(&build->arena, &flags, &attempt->flags);
    if (!attempt->with_stub)
        words_add(&build->arena, &flags, "-fsyntax-only");
    words_add_all(&build->arena, &flags, &build->project.include_flags);
    if ((attempt->with_stub && !stage_linked_units(build, attempt, &flags)) ||
        !sandbox_stage(build->tools, UNIT_FILE, buffer_bytes(&unit), build->error))
        return TOOL_FAULT;
    return c_compiler_run(build->compiler, build->tools, &flags, artifact, build->error);
}

static bool was_refused(enum tool_result result, const struct artifact *artifact)
{
    return result == TOOL_FINISHED && !artifact->is_built;
}

/* A file that brings its own headers is never worse off for ours. */
static enum tool_result try_without_headers(struct build *build, struct c_attempt *attempt,
                                            struct artifact *artifact)
{
    struct bytes messages = buffer_bytes(&artifact->messages);
    if (!attempt->with_headers || !bytes_contain(build->candidate.source, "include") ||
        !(bytes_contain(messages, "/include/") || bytes_contain(messages, PRELUDE_FILE) ||
          attempt->renamed.count))
        return TOOL_FINISHED;
    struct c_attempt bare = *attempt;
    bare.with_headers = false;
    struct artifact other = {0};
    enum tool_result result = try_attempt(build, &bare, &other);
    artifact_free(other.is_built ? artifact : &other);
    if (other.is_built)
        *artifact = other;
    return result == TOOL_FAULT ? TOOL_FAULT : TOOL_FINISHED;
}

static enum tool_result try_with_remedies(struct build *build, struct c_attempt *attempt,
                                          struct artifact *artifact)
{
    enum tool_result result = try_attempt(build, attempt, artifact);
    if (attempt->guesses_headers && result == TOOL_FINISHED &&
        (!artifact->is_built || c_headers_fell_short(buffer_bytes(&artifact->messages)))) {
        attempt->guesses_headers = false;
        result = try_attempt(build, attempt, artifact);
    }
    for (int remedies = 0; was_refused(result, artifact) && remedies < MOST_REMEDIES &&
                           c_unit_remedy(&build->arena, &build->candidate,
                                         buffer_bytes(&artifact->messages), attempt);
         remedies++)
        result = try_attempt(build, attempt, artifact);
    return was_refused(result, artifact) ? try_without_headers(build, attempt, artifact) : result;
}

static bool blames_stub(const struct artifact *artifact)
{
    struct bytes messages = buffer_bytes(&artifact->messages);
    return bytes_contain(messages, STUB_FILE) || bytes_contain(messages, ENTRY_HEADER) ||
           bytes_contain(messages, "hidden symbol");
}

/* When the stub does not compile, the file alone shows whether that is for an error of its own,
 * such as a missing brace, or because it has no such function as the stub calls. */
static enum tool_result compile(struct build *build, struct c_attempt *attempt,
                                struct artifact *artifact)
{
    const struct c_candidate *candidate = &build->candidate;
    if (!c_compiler_stage(build->compiler, build->tools, build->error) ||
        !sandbox_stage(build->tools, STUB_FILE, buffer_bytes(&build->stub.code), build->error))
        return TOOL_FAULT;
    for (const struct c_file *file = build->project.files;
         file < build->project.files + build->project.file_count; file++)
        if (!sandbox_stage(build->tools, file->name, file->text, build->error))
            return TOOL_FAULT;
    enum tool_result result = try_with_remedies(build, attempt, artifact);
    if (was_refused(result, artifact) && attempt->with_stub && blames_stub(artifact)) {
        attempt->with_stub = false;
        result = try_with_remedies(build, attempt, artifact);
    }
    if (result != TOOL_FINISHED)
        return result;
    struct buffer tidy = {0};
    if (artifact->is_built && !attempt->with_stub) {
        artifact->is_built = false;
        buffer_add_bytes(&tidy, buffer_bytes(&build->stub.refusal));
    } else {
        if (!artifact->is_built)
            c_messages_add_lookalike(&tidy, &candidate->outline, build->staged_path);
        c_messages_tidy(&tidy, buffer_bytes(&artifact->messages), &candidate->outline,
                        build->staged_path);
    }
    if (!artifact->is_built && !bytes_contain(buffer_bytes(&tidy), "rror"))
        c_messages_add_early_end(&tidy, &candidate->outline, build->staged_path);
    buffer_free(&artifact->messages);
    artifact->messages = tidy;
    return result;
}

bool c_prepare(struct kit *kit, struct sandbox *tools, struct error *error)
{
    kit->c = (struct c_compiler){.suite = kit->suite,
                                 .language = kit->language,
                                 .toolchain = &kit->toolchain,
                                 .cache = kit->cache,
                                 .scratch = kit->scratch,
                                 .own_flags = kit->flags,
                                 .sanitize = kit->sanitize,
                                 .worth_precompiling = kit->worth_precompiling};
    return c_compiler_prepare(&kit->c, tools, error);
}

bool c_build(struct kit *kit, struct sandbox *tools, const struct build_order *order,
             struct artifact *artifact, struct error *error)
{
    struct c_compiler *compiler = &kit->c;
    SCOPED(release_build)
    struct build build = {.compiler = compiler, .tools = tools, .error = error};
    build.project = c_project_of(&build.arena, compiler->suite, order->files, order->only);
    if (!build.project.entry) {
        buffer_add_text(&artifact->messages, "the submission holds no C source file of its own\n");
        return true;
    }
    if (build.project.note && !bytes_contain(buffer_bytes(order->notes), build.project.note))
        buffer_printf(order->notes, "%s\n", build.project.note);
    read_project(&build, order->only);
    struct c_attempt attempt = c_unit_first_attempt(&build.arena, &build.candidate);
    attempt.with_stub = build.stub.code.size > 0;
    attempt.guesses_headers = attempt.with_headers && compiler->has_plain_flags &&
                              build.project.file_count == 1 &&
                              c_headers_guess(&build.arena, build.candidate.source,
                                              &build.candidate.outline, &attempt.headers);
    struct digest key = key_of(&build, &attempt);
    if (!cache_get(compiler->cache, &key, artifact)) {
        if (!attempt.guesses_headers)
            c_compiler_precompile(compiler, tools);
        enum tool_result result = compile(&build, &attempt, artifact);
        bool is_library =
            artifact->is_built && bytes_start_with(buffer_bytes(&artifact->product), "\177ELF");
        compiler->is_known_to_work |= is_library;
        if (result == TOOL_FAULT || !c_compiler_check(compiler, tools, error))
            return false;
        /* A header that was not found is not among the dependencies, and may be installed later. */
        struct bytes messages = buffer_bytes(&artifact->messages);
        if (result == TOOL_FINISHED && (is_library || !bytes_contain(messages, "fatal error")))
            cache_put(compiler->cache, &key, artifact);
    }
    tool_name_files(&artifact->messages, build.project.entry->name,
                    build.project.entry->is_teachers ? NULL : order->lone_path);
    return true;
}

#include "harness/language/c/recipe.h"

#include "harness/base/text.h"
#include "harness/language/c/compiler.h"
#include "harness/language/c/headers.h"
#include "harness/language/c/messages.h"
#include "harness/language/c/project.h"
#include "harness/language/c/stub.h"
#include "harness/language/c/unit.h"

enum { MOST_REMEDIES = 4 };

struct build {
    const struct build_spec *spec;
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
    return (struct c_candidate){build->spec, file->name, file->text, file->outline};
}

static void read_project(struct build *build, size_t only)
{
    const struct c_project *project = &build->project;
    build->candidate = candidate_of(build, project->entry);
    build->staged_path = arena_printf(&build->arena, STAGE_FROM_WORK "%s", project->entry->name);
    c_stub_write(&build->stub, build->spec, only, &build->candidate.outline, build->staged_path);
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

static enum tool_result try_attempt(struct build *build, const struct c_attempt *attempt,
                                    struct product *product)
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
    return c_compiler_run(build->compiler, build->tools, &flags, product, build->error);
}

static bool was_refused(enum tool_result result, const struct product *product)
{
    return result == TOOL_FINISHED && !product->is_built;
}

/* A file that brings its own headers is never worse off for ours. */
static enum tool_result try_without_headers(struct build *build, struct c_attempt *attempt,
                                            struct product *product)
{
    struct bytes messages = buffer_bytes(&product->messages);
    if (!attempt->with_headers || !bytes_contain(build->candidate.source, "include") ||
        !(bytes_contain(messages, "/include/") || bytes_contain(messages, PRELUDE_FILE) ||
          attempt->renamed.count))
        return TOOL_FINISHED;
    struct c_attempt bare = *attempt;
    bare.with_headers = false;
    struct product other = {0};
    enum tool_result result = try_attempt(build, &bare, &other);
    product_free(other.is_built ? product : &other);
    if (other.is_built)
        *product = other;
    return result == TOOL_FAULT ? TOOL_FAULT : TOOL_FINISHED;
}

static enum tool_result try_with_remedies(struct build *build, struct c_attempt *attempt,
                                          struct product *product)
{
    enum tool_result result = try_attempt(build, attempt, product);
    if (attempt->guesses_headers && result == TOOL_FINISHED &&
        (!product->is_built || c_headers_fell_short(buffer_bytes(&product->messages)))) {
        attempt->guesses_headers = false;
        result = try_attempt(build, attempt, product);
    }
    for (int remedies = 0;
         was_refused(result, product) && remedies < MOST_REMEDIES &&
         c_unit_remedy(&build->arena, &build->candidate, buffer_bytes(&product->messages), attempt);
         remedies++)
        result = try_attempt(build, attempt, product);
    return was_refused(result, product) ? try_without_headers(build, attempt, product) : result;
}

static bool blames_stub(const struct product *product)
{
    struct bytes messages = buffer_bytes(&product->messages);
    return bytes_contain(messages, STUB_FILE) || bytes_contain(messages, ENTRY_HEADER) ||
           bytes_contain(messages, "hidden symbol");
}

/* When the stub does not compile, the file alone shows whether that is for an error of its own,
 * such as a missing brace, or because it has no such function as the stub calls. */
static enum tool_result compile(struct build *build, struct c_attempt *attempt,
                                struct product *product)
{
    const struct c_candidate *candidate = &build->candidate;
    if (!c_compiler_stage(build->compiler, build->tools, build->error) ||
        !sandbox_stage(build->tools, STUB_FILE, buffer_bytes(&build->stub.code), build->error))
        return TOOL_FAULT;
    for (const struct c_file *file = build->project.files;
         file < build->project.files + build->project.file_count; file++)
        if (!sandbox_stage(build->tools, file->name, file->text, build->error))
            return TOOL_FAULT;
    enum tool_result result = try_with_remedies(build, attempt, product);
    if (was_refused(result, product) && attempt->with_stub && blames_stub(product)) {
        attempt->with_stub = false;
        result = try_with_remedies(build, attempt, product);
    }
    if (result != TOOL_FINISHED)
        return result;
    struct buffer tidy = {0};
    if (product->is_built && !attempt->with_stub) {
        product->is_built = false;
        buffer_add_bytes(&tidy, buffer_bytes(&build->stub.refusal));
    } else {
        if (!product->is_built)
            c_messages_add_lookalike(&tidy, &candidate->outline, build->staged_path);
        c_messages_tidy(&tidy, buffer_bytes(&product->messages), &candidate->outline,
                        build->staged_path);
    }
    if (!product->is_built && !bytes_contain(buffer_bytes(&tidy), "rror"))
        c_messages_add_early_end(&tidy, &candidate->outline, build->staged_path);
    buffer_free(&product->messages);
    product->messages = tidy;
    return result;
}

static bool prepare(struct kit *kit, const struct build_spec *spec, struct sandbox_set *sandboxes,
                    struct error *error)
{
    (void)spec;
    return c_compiler_prepare(kit, sandboxes, error);
}

static enum attempt build_c(struct compilation *compilation, const struct source *entry,
                            size_t only, struct artifact *artifact)
{
    (void)entry;
    struct kit *kit = compilation->kit;
    struct c_compiler *compiler = kit->state;
    SCOPED_PRODUCT(product);
    SCOPED(release_build)
    struct build build = {.spec = compilation->spec,
                          .compiler = compiler,
                          .tools = sandbox_for(compilation->sandboxes, &kit->tool_plan),
                          .error = compilation->error};
    build.project = c_project_of(&build.arena, build.spec, compilation->files, only);
    if (!build.project.entry) {
        artifact->messages = "the submission holds no C source file of its own\n";
        return ATTEMPT_BROKEN;
    }

    read_project(&build, only);
    struct c_attempt attempt = c_unit_first_attempt(&build.arena, &build.candidate);
    attempt.with_stub = build.stub.code.size > 0;
    attempt.guesses_headers = attempt.with_headers && compiler->has_plain_flags &&
                              build.project.file_count == 1 &&
                              c_headers_guess(&build.arena, build.candidate.source,
                                              &build.candidate.outline, &attempt.headers);
    if (!attempt.guesses_headers && (kit->builder->cache.folder || build.spec->is_one_of_many))
        c_compiler_precompile(compiler, compilation->sandboxes);
    enum tool_result result = compile(&build, &attempt, &product);
    compiler->is_known_to_work |=
        product.is_built && bytes_start_with(buffer_bytes(&product.content), "\177ELF");
    if (result == TOOL_FAULT || !c_compiler_check(compiler, build.tools, compilation->error))
        return ATTEMPT_FAULT;
    compilation->is_fleeting |=
        result != TOOL_FINISHED || bytes_contain(buffer_bytes(&product.messages), "fatal error");
    buffer_add_bytes(compilation->dependencies, buffer_bytes(&product.dependencies));
    compilation_take(compilation, &product, artifact);
    return product.is_built ? ATTEMPT_BUILT : ATTEMPT_BROKEN;
}

const struct recipe recipe_for_c = {prepare, build_c, c_compiler_explain, .has_every_type = true};

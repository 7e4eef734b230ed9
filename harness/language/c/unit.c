#include "harness/language/c/unit.h"

#include <ctype.h>

#include "harness/base/text.h"
#include "harness/language/c/messages.h"
#include "harness/language/c/preamble.h"
#include "harness/language/c/source.h"
#include "harness/language/c/uses.h"

#define PREAMBLE_FILE GENERATED_PREFIX "preamble.h"
#define STUB_FILE GENERATED_PREFIX "stub.h"

/* A source is the compiler's main file, as in a plain build. Others may include it. */
#define STUB_LINES "\n\n#if !__INCLUDE_LEVEL__\n#include \"" STUB_FILE "\"\n#endif\n"

enum { MOST_REMEDIES = 6 };

struct compiling {
    struct c_project *project;
    struct c_unit *unit;
    size_t only;
    struct c_preamble preamble;
    struct buffer stub; /* empty for none */
    struct product product;
    unsigned cut_offs;    /* the project's, at the start */
    const char *standard; /* a flag in place of the usual one; or NULL */
    bool starts_precompiled;
};

static void release_compiling(struct compiling *compiling)
{
    buffer_free(&compiling->stub);
    product_free(&compiling->product);
}

static bool may_go_on(const struct compiling *compiling)
{
    return !compiling->project->compilation->error->count &&
           compiling->project->cut_offs == compiling->cut_offs;
}

static bool run(struct compiling *compiling, const char *more_flags, struct product *product)
{
    struct c_project *project = compiling->project;
    const struct c_unit *unit = compiling->unit;
    const struct c_compiler *compiler = project->compiler;
    struct arena *arena = project->compilation->arena;
    SCOPED_BUFFER(preamble);
    SCOPED_BUFFER(text);
    struct words command = {0};
    words_add_all(arena, &command,
                  unit->language && same_text(unit->language, c_dialect.name)
                      ? &compiler->helper_flags
                      : &compiler->compile_flags);
    words_add_all(arena, &command, &project->flags);
    if (compiling->standard)
        words_add(arena, &command, compiling->standard);
    if (compiling->starts_precompiled)
        words_add_split(
            arena, &command,
            arena_printf(arena, "-include " STAGE_FROM_WORK "%s", compiler->dialect->prelude_name));
    if (!unit->language)
        c_preamble_write(&compiling->preamble, &preamble, &command);
    words_add_split(
        arena, &command,
        arena_printf(arena,
                     "%s " TOOL_OUTPUT_FLAGS " -include " STAGE_FROM_WORK PREAMBLE_FILE " -x %s",
                     more_flags, unit->language ? unit->language : compiler->dialect->name));
    words_add(arena, &command, unit->path);
    buffer_add_text(&text, unit->sequel ? "#define main rookjudge_own_main\n#line 1\n" : "");
    buffer_add_bytes(&text, unit->text);
    if (unit->sequel)
        buffer_printf(&text, "\n\n#undef main\n%s", unit->sequel);
    buffer_add_text(&text, compiling->stub.size ? STUB_LINES : "");
    product_free(product);
    return c_project_stage(project, PREAMBLE_FILE, buffer_bytes(&preamble)) &&
           (!compiling->stub.size ||
            c_project_stage(project, STUB_FILE, buffer_bytes(&compiling->stub))) &&
           c_project_stage(project, unit->source->name, buffer_bytes(&text)) &&
           c_project_run(project, &command, product);
}

/* A warning that only our own -O2 brings out is no error of the author's. */
static bool compile_once(struct compiling *compiling)
{
    struct c_project *project = compiling->project;
    struct product *product = &compiling->product;
    bool is_ours = !c_project_has_flag(project, "-O");
    for (int aliases = 0;
         !run(compiling, "-c", product) && may_go_on(compiling) && aliases < MOST_REMEDIES;
         aliases++)
        if (!c_project_add_alias(project,
                                 c_messages_missing_file(project->compilation->arena,
                                                         buffer_bytes(&product->messages))))
            break;
    if (!product->is_built && is_ours && may_go_on(compiling) &&
        bytes_contain(buffer_bytes(&product->messages), "[-Werror") &&
        run(compiling, "-c -O0", product))
        run(compiling, "-c -w", product);
    return product->is_built;
}

/* Leaves the lines of the author's own files. A mark is `# LINE "FILE" FLAGS`. */
static void add_own_lines(struct buffer *out, struct bytes preprocessed)
{
    bool is_own = false;
    for (struct bytes line; text_next_line(&preprocessed, &line);) {
        if (bytes_start_with(line, "# ") && line.size > 2 && isdigit(line.data[2] & 0xff)) {
            bool is_systems = line.data[line.size - 1] == '3' || line.data[line.size - 1] == '4' ||
                              bytes_contain(line, " \"<");
            is_own = bytes_contain(line, STAGE_FROM_WORK) ? !bytes_contain(line, GENERATED_PREFIX)
                                                          : !is_systems;
        }
        if (is_own)
            buffer_printf(out, "%.*s\n", (int)line.size, line.data);
    }
}

/* False if that tells nothing new. */
static bool preprocess(struct compiling *compiling)
{
    struct c_unit *unit = compiling->unit;
    struct arena *arena = compiling->preamble.arena;
    struct compiling plain = {compiling->project, unit, .preamble = compiling->preamble};
    SCOPED_PRODUCT(product);
    SCOPED_BUFFER(own);
    plain.preamble.headers = C_HEADERS_NONE;
    if (unit->preprocessed || unit->language || !bytes_contain(unit->text, "#") ||
        !may_go_on(compiling))
        return false;
    unit->preprocessed = &unit->outline;
    if (!run(&plain, "-E -dD -w", &product) || product.content.size > 16 * SOURCE_MOST_BYTES)
        return false;
    add_own_lines(&own, buffer_bytes(&product.content));
    if (own.size > 2 * SOURCE_MOST_BYTES)
        return false;
    const struct c_outline outline = c_outline_of(arena, arena_bytes(arena, buffer_bytes(&own)));
    compiling->preamble.outline = unit->preprocessed =
        arena_copy(arena, &outline, 1, sizeof outline);
    compiling->preamble.header_tags = NULL;
    return true;
}

static void stage_precompiled(struct c_project *project)
{
    struct kit *kit = project->compilation->kit;
    if (kit->shared_path && !project->has_staged_prelude) {
        project->has_staged_prelude = true;
        project->stage_mark = ++kit->builder->artifacts_made;
    }
}

/* To include first what a file itself includes first changes nothing but the time. */
static void use_precompiled_start(struct compiling *compiling)
{
    struct c_project *project = compiling->project;
    const struct compilation *compilation = project->compilation;
    const char *start = compilation->kit->preamble;
    if (!start || compiling->unit->language || !c_source_starts_with(compiling->unit->text, start))
        return;
    c_compiler_precompile_if_it_pays(project->compiler, compilation->sandboxes,
                                     compilation->spec->is_one_of_many);
    stage_precompiled(project);
    compiling->starts_precompiled = project->has_staged_prelude;
}

static bool compile_with_all_headers(struct compiling *compiling)
{
    struct c_project *project = compiling->project;
    struct compilation *compilation = project->compilation;
    if (compilation->kit->builder->cache.folder || compilation->spec->is_one_of_many)
        c_compiler_precompile(project->compiler, compilation->sandboxes);
    stage_precompiled(project);
    compiling->preamble.headers = C_HEADERS_ALL;
    for (int remedies = 0;
         !compile_once(compiling) && may_go_on(compiling) && remedies < MOST_REMEDIES; remedies++)
        if (compilation->spec->is_sample ||
            !c_preamble_remedy(&compiling->preamble, buffer_bytes(&compiling->product.messages)))
            break;
    return compiling->product.is_built;
}

static void swap_products(struct product *a, struct product *b)
{
    const struct product was_a = *a;
    *a = *b;
    *b = was_a;
}

static bool is_complete(const struct compiling *compiling)
{
    return compiling->product.is_built &&
           (!compiling->preamble.dialect->is_c ||
            (compiling->project->compiler->shows_implicit &&
             !c_preamble_fell_short(buffer_bytes(&compiling->product.messages))));
}

/* The plain build counts wherever our headers could make a difference. They are for a source that
 * does not build without them, or that calls what it has not declared. */
static bool compile_with_headers_it_needs(struct compiling *compiling)
{
    struct c_preamble *preamble = &compiling->preamble;
    const struct c_unit *unit = compiling->unit;
    if (preamble->spec->preamble) /* it includes them anyway, and this way they are precompiled */
        return compile_with_all_headers(compiling);
    use_precompiled_start(compiling);
    bool is_c = preamble->dialect->is_c, has_directives = bytes_contain(unit->text, "#");
    bool may_add =
        !unit->language && (is_c ? preamble->spec->prelude : preamble->spec->interface.count > 0);
    if (may_add && is_c && compiling->project->compiler->shows_implicit &&
        c_preamble_guess(preamble)) {
        preamble->headers = C_HEADERS_GUESSED;
        compile_once(compiling);
        if (is_complete(compiling) || !may_go_on(compiling))
            return compiling->product.is_built;
    }
    SCOPED_PRODUCT(first);
    bool starts_with_all = may_add && is_c && !has_directives;
    preamble->headers = C_HEADERS_NONE;
    if ((starts_with_all ? compile_with_all_headers(compiling)
                         : compile_once(compiling) && is_complete(compiling)) ||
        !may_add || !may_go_on(compiling))
        return compiling->product.is_built;
    swap_products(&compiling->product, &first);
    preamble->headers = C_HEADERS_NONE;
    preamble->keeps_own_macros = first.is_built && (bytes_contain(unit->text, "#if") ||
                                                    bytes_contain(unit->text, "#include \""));
    if (preamble->keeps_own_macros)
        preprocess(compiling);
    if (!(starts_with_all ? compile_once(compiling) : compile_with_all_headers(compiling)) &&
        (starts_with_all || first.is_built)) {
        swap_products(&compiling->product, &first);
    }
    return compiling->product.is_built;
}

static void try_standard(struct compiling *compiling, const char *standard, enum c_headers headers)
{
    if (compiling->product.is_built || !standard || compiling->unit->language ||
        c_project_has_flag(compiling->project, "-std=") || !may_go_on(compiling))
        return;
    SCOPED_PRODUCT(product);
    struct compiling other = *compiling;
    other.standard = standard;
    other.preamble.headers = headers;
    if (run(&other, "-c", &product))
        swap_products(&compiling->product, &product);
}

/* Our standard refuses some of what the plain command takes, and some of what LeetCode takes. */
static void try_other_standards(struct compiling *compiling)
{
    const struct c_compiler *compiler = compiling->project->compiler;
    try_standard(compiling, compiler->dialect->older_standard, C_HEADERS_NONE);
    if (compiler->knows_newer_standard)
        try_standard(compiling, compiler->dialect->newer_standard, compiling->preamble.headers);
}

/* Returns whether any function that it has does not fit. */
static bool write_stub(struct compiling *compiling)
{
    struct c_unit *unit = compiling->unit;
    const struct c_preamble *preamble = &compiling->preamble;
    const struct interface *interface = &preamble->spec->interface;
    SCOPED(c_stub_free)
    struct c_stub stub = {preamble->spec, preamble->outline, unit->path, .arena = preamble->arena};
    bool has_misfit = false;
    unit->fits = arena_allocate(stub.arena, interface->count, sizeof *unit->fits);
    unit->refusals = arena_allocate(stub.arena, interface->count, sizeof *unit->refusals);
    for (size_t i = 0; !unit->language && i < interface->count; i++) {
        buffer_truncate(&stub.refusal, 0);
        if (compiling->only == ALL_FUNCTIONS || compiling->only == i)
            unit->fits[i] = preamble->dialect->write_call(
                &stub, i, c_object_defines(&unit->object, interface->functions[i]->prototype.name));
        unit->refusals[i] = arena_text(stub.arena, buffer_bytes(&stub.refusal));
        has_misfit |= unit->fits[i] == C_FIT_WRONG;
    }
    compiling->preamble.wraps_main = !interface->count && !stub.spec->tests &&
                                     preamble->dialect->is_c && stub.spec->prelude &&
                                     c_stub_wrap_main(&stub);
    buffer_truncate(&compiling->stub, 0);
    if (stub.calls.size)
        c_stub_finish(&stub, preamble->dialect->stub_start, &compiling->stub);
    return has_misfit;
}

static bool blames_ours(const struct compiling *compiling)
{
    struct bytes messages = buffer_bytes(&compiling->product.messages);
    return may_go_on(compiling) &&
           (bytes_contain(messages, STUB_FILE) || bytes_contain(messages, PREAMBLE_FILE ":") ||
            bytes_contain(messages, ENTRY_HEADER));
}

static void keep_result(struct compiling *compiling)
{
    struct c_unit *unit = compiling->unit;
    struct arena *arena = compiling->preamble.arena;
    const struct product *product = &compiling->product;
    bool is_built =
        product->is_built &&
        c_object_read(arena, arena_bytes(arena, buffer_bytes(&product->content)), &unit->object);
    if (is_built && compiling->preamble.has_company && compiling->preamble.renamed.count)
        c_object_strip_prefix(arena, &unit->object, RENAMED_PREFIX);
    unit->state = is_built ? C_UNIT_BUILT : C_UNIT_BROKEN;
    unit->lacks_header = c_messages_missing_file(arena, buffer_bytes(&product->messages))[0];
    unit->messages = c_messages_of_unit(arena, buffer_bytes(&product->messages), unit,
                                        !is_built && may_go_on(compiling));
}

/* The build that counted may have been one without our headers. */
static void compile_literally(struct compiling *compiling)
{
    struct arena *arena = compiling->preamble.arena;
    const char *flags =
        compiling->preamble.dialect->is_c ? LITERAL_FLAGS " -fgnu89-inline" : LITERAL_FLAGS;
    SCOPED_PRODUCT(product);
    if (c_project_stage(compiling->project, LITERAL_HEADER, bytes_of(LITERAL_HEADER_TEXT)) &&
        !run(compiling, flags, &product)) {
        compiling->preamble.headers = C_HEADERS_NONE;
        run(compiling, flags, &product);
    }
    c_object_read(arena, arena_bytes(arena, buffer_bytes(&product.content)),
                  &compiling->unit->literal);
}

/* Our reading of the text is a short cut. Before it costs the author anything, the preprocessor is
 * asked. If the stub still does not compile, the source alone shows whose error that is. */
static void compile(struct c_project *project, struct c_unit *unit, size_t only, size_t due)
{
    struct compilation *compilation = project->compilation;
    SCOPED(release_compiling)
    struct compiling compiling = {
        project, unit, only,
        .preamble = {compilation->spec, project->compiler->dialect,
                     unit->preprocessed ? unit->preprocessed : &unit->outline, compilation->arena,
                     unit->text,
                     .header_tags = !unit->preprocessed && bytes_contain(unit->text, "#include \"")
                                        ? &project->header_tags
                                        : NULL,
                     .has_company = project->unit_count > 1},
        .cut_offs = project->cut_offs};
    bool is_doubtful = write_stub(&compiling) || (due != ALL_FUNCTIONS && !unit->fits[due]) ||
                       (compiling.stub.size && unit->outline.tokens.is_unsure);
    if (is_doubtful && preprocess(&compiling))
        write_stub(&compiling);
    if (unit->state == C_UNIT_BUILT && !unit->fits[due])
        return;
    if (!compile_with_headers_it_needs(&compiling) &&
        (blames_ours(&compiling) ||
         (compiling.preamble.header_tags && project->header_tags.count)) &&
        preprocess(&compiling)) {
        write_stub(&compiling);
        compile_with_headers_it_needs(&compiling);
    }
    try_other_standards(&compiling);
    unit->has_unfit_stub =
        !compiling.product.is_built && compiling.stub.size && blames_ours(&compiling);
    if (unit->has_unfit_stub) {
        buffer_truncate(&compiling.stub, 0);
        compiling.preamble.wraps_main = false;
        compile_with_headers_it_needs(&compiling);
    }
    keep_result(&compiling);
    if (unit->state == C_UNIT_BUILT && !unit->source->is_given &&
        c_rules_name_functions(&compilation->spec->c_rules))
        compile_literally(&compiling);
}

void c_unit_compile(struct c_project *project, struct c_unit *unit)
{
    if (unit->state == C_UNIT_UNTRIED)
        compile(project, unit, ALL_FUNCTIONS, ALL_FUNCTIONS);
}

void c_unit_compile_for(struct c_project *project, struct c_unit *unit, size_t function)
{
    const struct signature *signature = project->compilation->spec->interface.functions[function];
    if (unit->state == C_UNIT_UNTRIED ||
        (unit->state == C_UNIT_BUILT && !unit->fits[function] && !unit->preprocessed))
        compile(project, unit, ALL_FUNCTIONS, function);
    if (unit->state == C_UNIT_BUILT && !unit->fits[function] &&
        c_object_defines(&unit->object, signature->prototype.name))
        compile(project, unit, ALL_FUNCTIONS, function);
}

struct c_unit *c_unit_compile_apart(struct c_project *project, const struct c_unit *unit,
                                    size_t function)
{
    struct c_unit *copy = arena_copy(project->compilation->arena, unit, 1, sizeof *unit);
    compile(project, copy, function, function);
    return copy;
}

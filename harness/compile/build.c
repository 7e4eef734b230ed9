#include "harness/compile/build.h"

#include <errno.h>
#include <strings.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"
#include "harness/compile/command.h"
#include "harness/compile/entry.h"
#include "harness/compile/files.h"
#include "harness/compile/survey.h"
#include "harness/value/value.h"

struct making {
    const struct build_spec *spec;
    struct sandbox_set *sandboxes;
    struct build *build;
    struct arena arena;
    struct named_files own;
    struct compilation *compilations; /* one for each language that it may be in */
    size_t language_count;
    const char *entry; /* by its staged name, if it is not left to the entry rule */
    struct buffer notes;
    struct product packed;
};

/* A build as a list of values, for the cache. An artifact is a list too. */
enum { PACKED_STATUS, PACKED_NOTES, PACKED_ARTIFACTS };
enum {
    PACKED_LANGUAGE,
    PACKED_IS_BUILT,
    PACKED_LACKS_HEADER,
    PACKED_LAUNCHER,
    PACKED_MESSAGES,
    PACKED_FILES
};

static void release_making(struct making *making)
{
    arena_free(&making->arena);
    buffer_free(&making->notes);
    product_free(&making->packed);
}

void build_free(struct build *build)
{
    error_free(&build->fault);
    buffer_free(&build->packed);
    arena_free(&build->arena);
    *build = (struct build){0};
}

static bool refuse(struct build *build, const char *why)
{
    build->status = BUILD_FAILED;
    build->messages = why;
    return false;
}

/* A lone file's own header is the one that the tests mean. */
static void add_headers_beside(struct making *making)
{
    const struct test_code *tests = making->spec->tests;
    for (size_t i = 0; i < tests->includes.count; i++) {
        const char *name = path_name(tests->includes.items[i]);
        SCOPED_BUFFER(text);
        if (path_is_header(name) && !named_files_find(making->own, name) &&
            file_read(path_beside(&making->arena, making->spec->submission->path, name),
                      SOURCE_MOST_BYTES, &text))
            named_files_add(
                &making->arena, &making->own,
                (struct named_file){name, arena_bytes(&making->arena, buffer_bytes(&text))});
    }
}

static bool is_called_as(struct named_files files, const char *name)
{
    for (size_t i = 0; i < files.count; i++)
        if (strcasecmp(path_name(files.items[i].name), path_name(name)) == 0)
            return true;
    return false;
}

/* A file of the teacher's that only looks like a helper of the tests may be their solution. */
static bool keeps_any_code(struct making *making)
{
    const struct build_spec *spec = making->spec;
    const size_t stated = spec->tests->stated_count;
    const struct named_files guessed = {spec->sources.items + stated, spec->sources.count - stated};
    const char *replaced = NULL;
    for (const struct named_file *file = making->own.items;
         file < making->own.items + making->own.count; file++) {
        if (!files_is_source(spec, file->name) && !path_is_header(file->name))
            continue;
        if (!files_is_replaced(spec, file->name))
            return true;
        replaced = is_called_as(guessed, file->name) ? file->name : replaced;
    }
    return !replaced ||
           refuse(making->build, arena_printf(&making->build->arena,
                                              "none of its code would be tested: the tests have "
                                              "their own %s, which takes its place",
                                              path_name(replaced)));
}

static bool read_own_files(struct making *making)
{
    const struct submission *submission = making->spec->submission;
    struct build *build = making->build;
    const char *path = submission->path;
    SCOPED_BUFFER(text);
    making->own = submission->files;
    if (submission->refusal && !(submission->has_only_headers && making->spec->tests))
        return refuse(build, submission->refusal);
    if (submission->is_on_disk && !file_read(path, SOURCE_MOST_BYTES, &text))
        return errno == EFBIG
                   ? refuse(build,
                            arena_printf(&build->arena,
                                         "%s: error: the file is larger than the limit of %s\n",
                                         path, units_size(SOURCE_MOST_BYTES).text))
                   : error_machine_errno(&build->fault, "cannot read %s", path);
    if (submission->is_on_disk)
        named_files_add(
            &making->arena, &making->own,
            (struct named_file){path_name(path), arena_bytes(&making->arena, buffer_bytes(&text))});
    if (submission->is_on_disk && making->spec->tests)
        add_headers_beside(making);
    if (making->spec->tests && !keeps_any_code(making))
        return false;
    uint64_t size = 0, most = making->spec->most_source_bytes;
    for (size_t i = 0; i < making->own.count; i++)
        size += making->own.items[i].content.size;
    return !most || size <= most ||
           refuse(build, arena_printf(&build->arena,
                                      "the source is larger than this problem's limit of %s",
                                      units_size(most).text));
}

/* A lone source takes the name of the entry, unless a given file has that. */
static bool name_entry(struct making *making)
{
    const struct build_spec *spec = making->spec;
    const char *asked = !spec->entry && spec->tests ? spec->tests->entry : spec->entry;
    const char *entry = asked ? asked : spec->submission->entry;
    making->entry = entry ? staged_name(&making->arena, entry) : NULL;
    if (!asked || is_called_as(spec->sources, entry) || is_called_as(making->own, entry))
        return true;
    struct named_file *files = arena_copy(&making->arena, making->own.items, making->own.count,
                                          sizeof *files),
                      *lone = NULL;
    size_t count = 0;
    for (size_t i = 0; i < making->own.count; i++)
        if (files_is_source(spec, files[i].name) && !files_is_replaced(spec, files[i].name) &&
            !(spec->tests && !language_takes(spec->language, files[i].name)) && !count++)
            lone = &files[i];
    if (count != 1)
        return !spec->entry ||
               refuse(making->build,
                      arena_printf(&making->build->arena,
                                   "error: there is no file %s to start from\n", entry));
    lone->name =
        path_join(&making->arena, path_folder(&making->arena, lone->name), path_name(entry));
    making->own.items = files;
    return true;
}

static void add_language(struct making *making, struct builder *builder,
                         const struct language_setting *setting)
{
    making->compilations[making->language_count++] =
        (struct compilation){.spec = making->spec,
                             .own = making->own,
                             .included = setting->included,
                             .kit = builder_kit(builder, making->spec, setting),
                             .sandboxes = making->sandboxes,
                             .arena = &making->arena,
                             .error = &making->build->fault,
                             .dependencies = &making->packed.dependencies};
}

static bool find_languages(struct making *making, struct builder *builder)
{
    const struct build_spec *spec = making->spec;
    const struct language *stated = spec->language ? spec->language : spec->submission->language,
                          *forbidden = NULL;
    const struct submission own = {.files = making->own, .language = stated};
    making->compilations =
        arena_allocate(&making->arena, spec->language_count, sizeof *making->compilations);
    for (const struct language_setting *setting = spec->languages;
         setting < spec->languages + spec->language_count; setting++) {
        if (making->entry && spec->entry ? !language_takes(setting->language, making->entry)
                                         : !submission_has_language(&own, setting->language))
            continue;
        if (setting->is_forbidden)
            forbidden = setting->language;
        else
            add_language(making, builder, setting);
    }
    if (stated && !making->language_count && !forbidden)
        add_language(making, builder, &(struct language_setting){.language = stated});
    return making->language_count ||
           refuse(making->build,
                  forbidden ? arena_printf(&making->build->arena, "this problem does not allow %s",
                                           forbidden->name)
                            : "the submission holds no source file of its own\n");
}

static struct digest key_of(const struct making *making)
{
    const struct build_spec *spec = making->spec;
    struct hasher hasher = hasher_start();
    for (size_t i = 0; i < making->language_count; i++) {
        hasher_add_text(&hasher, making->compilations[i].kit->identity.hex);
        hasher_add_files(&hasher, making->compilations[i].included);
    }
    hasher_add_files(&hasher, making->own);
    hasher_add_files(&hasher, spec->headers);
    hasher_add_files(&hasher, spec->sources);
    hasher_add_text(&hasher, making->entry);
    hasher_add_text(&hasher, spec->build_command);
    HASHER_ADD_NUMBERS(&hasher, spec->omits_lines);
    if (spec->tests)
        test_code_hash(&hasher, spec->tests);
    for (size_t i = 0; i < spec->interface.count; i++) {
        const struct signature *signature = spec->interface.functions[i];
        hasher_add_text(&hasher, signature->prototype.text);
        hasher_add(&hasher,
                   (struct bytes){(const char *)signature->roles,
                                  signature->prototype.parameter_count * sizeof(struct role)});
        HASHER_ADD_NUMBERS(&hasher, spec->interface.is_class, signature->answer_slot,
                           signature->result_counts_answer, signature->is_destructor);
        for (const struct slot *slot = signature->slots;
             slot <= signature->slots + signature->argument_count; slot++)
            HASHER_ADD_NUMBERS(&hasher, slot->type.leaf, slot->type.depth, slot->type.size);
    }
    return hasher_finish(&hasher);
}

static bool prepare(struct making *making, struct kit *kit)
{
    struct build *build = making->build;
    pthread_mutex_lock(&kit->lock);
    if (!kit->is_prepared && !kit->unusable.count)
        kit->language->recipe->prepare(kit, making->spec, making->sandboxes, &kit->unusable);
    kit->is_prepared = true;
    pthread_mutex_unlock(&kit->lock);
    if (kit->lacks_toolchain)
        build->status = BUILD_NO_TOOLCHAIN;
    return !kit->unusable.count ||
           (kit->unusable.kind == ERROR_INPUT ? error_input : error_machine)(
               &build->fault, "%s", error_text(&kit->unusable));
}

static struct value packed_artifact(struct making *making, const struct entry_option *option)
{
    const struct artifact *artifact = &option->artifact;
    struct value packed = value_list(&making->arena, PACKED_FILES + 2 * artifact->files.count);
    packed.items[PACKED_LANGUAGE] = value_integer(option->compilation - making->compilations);
    packed.items[PACKED_IS_BUILT] = value_integer(option->attempt == ATTEMPT_BUILT);
    packed.items[PACKED_LACKS_HEADER] = value_integer(artifact->lacks_header);
    packed.items[PACKED_LAUNCHER] = value_integer(artifact->launcher);
    packed.items[PACKED_MESSAGES] = value_string(bytes_of(artifact->messages));
    for (size_t i = 0; i < artifact->files.count; i++) {
        packed.items[PACKED_FILES + 2 * i] = value_string(bytes_of(artifact->files.items[i].name));
        packed.items[PACKED_FILES + 2 * i + 1] = value_string(artifact->files.items[i].content);
    }
    return packed;
}

static enum attempt build_part(struct making *making, size_t only, bool tries_one,
                               struct value *packed)
{
    struct entry_options options =
        entry_rank(making->compilations, making->language_count, only, making->entry);
    /* A folder of scripts has no source, and a named entry may be missing. */
    struct entry_option sourceless = {making->compilations, &(struct source){.name = ""},
                                      .attempt = ATTEMPT_LACKING};
    if (!options.count && making->entry) {
        sourceless.artifact.messages = arena_printf(
            &making->arena, "error: there is no file %s to start from\n", making->entry);
        *packed = packed_artifact(making, &sourceless);
        return ATTEMPT_LACKING;
    }
    options = options.count ? options : (struct entry_options){&sourceless, 1};
    for (struct entry_option *option = options.items; option;
         option = tries_one ? NULL : entry_next(options)) {
        struct kit *kit = option->compilation->kit;
        option->was_tried = true;
        option->attempt = prepare(making, kit)
                              ? kit->language->recipe->build(option->compilation, option->source,
                                                             only, &option->artifact)
                              : ATTEMPT_FAULT;
    }
    const struct entry_option *taken = entry_taken(options);
    if (!tries_one)
        entry_explain(options, &making->notes);
    *packed = packed_artifact(making, taken);
    return taken->attempt;
}

static void note_gaps(struct making *making, const struct compilation *compilation)
{
    c_rules_note_gaps(&making->notes, &making->spec->c_rules, compilation->kit->language);
    buffer_add_text(&making->notes, compilation->gap ? compilation->gap : "");
}

/* The tests say what they need, so there is no entry to search for. */
static bool compile_tests(struct making *making)
{
    struct compilation *compilation = making->compilations;
    const struct entry_options named =
        making->entry ? entry_rank(compilation, 1, ALL_FUNCTIONS, making->entry)
                      : (struct entry_options){0};
    size_t count = making->spec->tests->part_count;
    struct value packed = value_list(&making->arena, PACKED_ARTIFACTS + count);
    enum build_status status = BUILD_FAILED;
    for (size_t part = 0; part < count; part++) {
        struct entry_option option = {.compilation = compilation};
        if (!prepare(making, compilation->kit))
            return false;
        option.attempt = compilation->kit->language->recipe->build_tests(
            compilation, named.count ? named.items->source : NULL, part, &option.artifact);
        if (option.attempt == ATTEMPT_FAULT)
            return false;
        status = option.attempt == ATTEMPT_BUILT ? BUILD_DONE : status;
        packed.items[PACKED_ARTIFACTS + part] = packed_artifact(making, &option);
    }
    packed.items[PACKED_STATUS] = value_integer(status);
    note_gaps(making, compilation);
    packed.items[PACKED_NOTES] = value_string(buffer_bytes(&making->notes));
    value_encode(&making->packed.content, &packed);
    return true;
}

/* Functions that cannot be built as one are built apart, so that one which is missing or
 * misdeclared costs only the runs that call it. */
static bool compile(struct making *making)
{
    const struct interface *interface = &making->spec->interface;
    for (size_t i = 0; i < making->language_count; i++) {
        files_gather(&making->compilations[i], making->own);
        survey_sources(&making->compilations[i]);
    }
    if (making->spec->tests)
        return compile_tests(making);
    struct value packed =
        value_list(&making->arena, PACKED_ARTIFACTS + larger(interface->count, 1));
    bool may_split = interface->count > 1 && !interface->is_class;
    enum attempt attempt =
        build_part(making, ALL_FUNCTIONS, may_split, &packed.items[PACKED_ARTIFACTS]);
    enum build_status status = attempt == ATTEMPT_BUILT         ? BUILD_DONE
                               : attempt == ATTEMPT_OLD_DIALECT ? BUILD_OLD_DIALECT
                                                                : BUILD_FAILED;
    for (size_t i = 0; may_split && status == BUILD_DONE && !making->entry && i < interface->count;
         i++)
        entry_explain(entry_rank(making->compilations, making->language_count, i, NULL),
                      &making->notes);
    bool splits = status != BUILD_DONE && may_split;
    for (size_t i = 0; splits && attempt != ATTEMPT_FAULT && i < interface->count; i++)
        if ((attempt = build_part(making, i, false, &packed.items[PACKED_ARTIFACTS + i])) ==
            ATTEMPT_BUILT)
            status = BUILD_DONE;
    note_gaps(making,
              &making->compilations[packed.items[PACKED_ARTIFACTS].items[PACKED_LANGUAGE].integer]);
    packed.count = splits ? packed.count : PACKED_ARTIFACTS + 1;
    packed.items[PACKED_STATUS] = value_integer(status);
    packed.items[PACKED_NOTES] = value_string(buffer_bytes(&making->notes));
    value_encode(&making->packed.content, &packed);
    return attempt != ATTEMPT_FAULT;
}

/* Messages call staged files by their own names, and a file on disk by its path. */
static const char *with_own_names(struct making *making, struct bytes messages)
{
    const struct submission *submission = making->spec->submission;
    SCOPED_BUFFER(with_path);
    SCOPED_BUFFER(named);
    if (submission->is_on_disk && messages.size) {
        buffer_add_replacing(&with_path, messages,
                             arena_printf(&making->arena, STAGE_FROM_WORK "%s",
                                          staged_name(&making->arena, making->own.items->name)),
                             submission->path);
        messages = buffer_bytes(&with_path);
    }
    buffer_add_replacing(&named, messages, STAGE_FROM_WORK, "");
    return arena_text(&making->build->arena, buffer_bytes(&named));
}

static struct artifact unpacked_artifact(struct making *making, const struct value *packed,
                                         size_t only)
{
    const struct build_spec *spec = making->spec;
    const struct compilation *compilation =
        &making->compilations[packed->items[PACKED_LANGUAGE].integer];
    struct arena *arena = &making->build->arena;
    struct artifact artifact = {
        .is_built = packed->items[PACKED_IS_BUILT].integer,
        .messages = with_own_names(making, value_bytes(&packed->items[PACKED_MESSAGES])),
        .launcher = (enum launcher_kind)packed->items[PACKED_LAUNCHER].integer,
        .lacks_header = packed->items[PACKED_LACKS_HEADER].integer,
        .kit = compilation->kit,
        .data = files_of_data(arena, spec, spec->submission->files, compilation->included),
        .name = arena_text(arena, path_without_extension(path_name(spec->submission->path))),
        .task = command_task(arena, spec, only),
        .serial = ++compilation->kit->builder->artifacts_made,
    };
    for (const struct value *file = packed->items + PACKED_FILES;
         file < packed->items + packed->count; file += 2)
        named_files_add(
            arena, &artifact.files,
            (struct named_file){arena_text(arena, value_bytes(file)), value_bytes(file + 1)});
    return artifact;
}

static void unpack(struct making *making)
{
    struct build *build = making->build;
    SCOPED_BUFFER(messages);
    build->packed = making->packed.content;
    making->packed.content = (struct buffer){0};
    struct value packed = value_decoded(&making->arena, buffer_bytes(&build->packed));
    size_t count = packed.count - PACKED_ARTIFACTS;
    build->notes = arena_text(&build->arena, value_bytes(&packed.items[PACKED_NOTES]));
    build->artifacts = arena_allocate(&build->arena, count, sizeof *build->artifacts);
    for (size_t i = 0; i < count; i++) {
        const struct artifact artifact = unpacked_artifact(
            making, &packed.items[PACKED_ARTIFACTS + i], count > 1 ? i : ALL_FUNCTIONS);
        build->artifacts[build->artifact_count++] = artifact;
        build->lacks_header |= artifact.lacks_header;
        if (!bytes_contain(buffer_bytes(&messages), artifact.messages))
            buffer_add_text(&messages, artifact.messages);
        if (artifact.is_built && !prepare(making, artifact.kit))
            return;
    }
    build->messages = arena_text(&build->arena, buffer_bytes(&messages));
    build->status = (enum build_status)packed.items[PACKED_STATUS].integer;
}

/* Each file names the same headers again, and the cache looks at every line. */
static void drop_repeated_lines(struct buffer *text)
{
    SCOPED(buffer_free) struct buffer all = *text;
    SCOPED_MAP(seen);
    *text = (struct buffer){0};
    for (struct bytes rest = buffer_bytes(&all), line; text_next_line(&rest, &line);) {
        if (!map_get(&seen, line, NULL))
            buffer_printf(text, "%.*s\n", (int)line.size, line.data);
        map_set(&seen, line, 0);
    }
}

static bool fetch_or_compile(struct making *making, struct cache *cache)
{
    if (making->spec->is_sample)
        return compile(making);
    struct digest key = key_of(making);
    if (cache_get(cache, &key, &making->packed))
        return true;
    if (!compile(making))
        return false;
    bool is_fleeting = false;
    for (size_t i = 0; i < making->language_count; i++)
        is_fleeting |= making->compilations[i].is_fleeting;
    drop_repeated_lines(&making->packed.dependencies);
    if (!is_fleeting)
        cache_put(cache, &key, &making->packed);
    return true;
}

void build_submission(struct builder *builder, struct sandbox_set *sandboxes,
                      const struct build_spec *spec, struct build *build)
{
    SCOPED(release_making)
    struct making making = {.spec = spec, .sandboxes = sandboxes, .build = build};
    *build = (struct build){.status = BUILD_FAULT, .messages = "", .notes = ""};
    if (read_own_files(&making) && name_entry(&making) && find_languages(&making, builder) &&
        fetch_or_compile(&making, &builder->cache))
        unpack(&making);
}

bool build_list_tests(struct builder *builder, struct sandbox_set *sandboxes,
                      const struct build_spec *spec, struct test_code *code, struct arena *arena,
                      struct error *error)
{
    SCOPED(build_free) struct build build = {0};
    SCOPED(release_making)
    struct making making = {.spec = spec, .sandboxes = sandboxes, .build = &build};
    if (!find_languages(&making, builder))
        return error_input(error, "%s: %s", code->files->path, build.messages);
    struct compilation *compilation = making.compilations;
    files_gather(compilation, (struct named_files){0});
    bool is_listed = prepare(&making, compilation->kit);
    for (size_t i = 0; is_listed && i < code->file_count; i++)
        is_listed = spec->language->recipe->list_tests(compilation, code, &code->files[i], arena);
    return is_listed || error_move(error, &build.fault);
}

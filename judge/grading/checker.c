#include "judge/grading/checker.h"

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/grading/case.h"

#define FEEDBACK_FOLDER "rookjudge-feedback/"
#define MOST_PASSED_BYTES (48 * MIB)
#define LOG_FILE "rookjudge-log"
#define MOST_FEEDBACK_BYTES MIB /* from its start, and as much from its end */

struct call {
    const struct checking *checking;
    const struct candidate *checker;
    const struct program *program;
    struct checker_result *result;
    struct run_spec spec;
    struct sandbox *sandbox;
};

static bool show_file(struct call *call, const char *name, struct content content)
{
    struct run_result *run = &call->result->run;
    words_add(&run->arena, &call->spec.arguments,
              path_join(&run->arena, sandbox_stage_inside(call->sandbox), name));
    return sandbox_stage_content(call->sandbox, name, content, &run->fault);
}

static void offer_place(struct call *call, const char *name)
{
    struct arena *arena = &call->result->run.arena;
    words_add(arena, &call->spec.arguments,
              path_join(arena, sandbox_work_inside(call->sandbox), name));
}

static void show_source(struct call *call)
{
    const struct submission *submission = call->checking->submission;
    struct arena *arena = &call->result->run.arena;
    struct named_files files = submission->files;
    SCOPED_BUFFER(text);
    if (submission->is_on_disk && file_read(submission->path, SOURCE_MOST_BYTES, &text))
        named_files_add(arena, &files,
                        (struct named_file){path_name(submission->path),
                                            arena_bytes(arena, buffer_bytes(&text))});
    for (const struct named_file *file = files.items; file < files.items + files.count; file++)
        if (!bytes_start_with(bytes_of(file->name), GENERATED_PREFIX) &&
            strlen(file->name) < NAME_MAX)
            named_files_add(arena, &call->spec.files, *file);
}

static bool show_case(struct call *call, bool is_interactive)
{
    const struct checking *checking = call->checking;
    if (!show_file(call, "input", checking->input))
        return false;
    if (call->program->convention == CONVENTION_TESTLIB) {
        if (is_interactive)
            offer_place(call, LOG_FILE);
        return (is_interactive || show_file(call, "output", checking->output)) &&
               show_file(call, "answer", checking->answer);
    }
    if (!show_file(call, "answer", checking->answer))
        return false;
    if (call->program->convention == CONVENTION_CMS)
        return show_file(call, "output", checking->output);
    offer_place(call, FEEDBACK_FOLDER);
    named_files_add(&call->result->run.arena, &call->spec.files,
                    (struct named_file){.name = FEEDBACK_FOLDER});
    const struct named_files kept = checking->seen->round.feedback;
    for (size_t i = 0; i < kept.count; i++)
        named_files_add(&call->result->run.arena, &call->spec.files,
                        (struct named_file){path_join(&call->result->run.arena, FEEDBACK_FOLDER,
                                                      kept.items[i].name),
                                            kept.items[i].content});
    if (checking->task->suite->checker_sees_source)
        show_source(call);
    if (!is_interactive)
        call->spec.input = checking->output;
    return true;
}

/* `position` is among the suite's checkers. */
static bool prepare(struct call *call, size_t position, bool is_interactive)
{
    const struct checking *checking = call->checking;
    const struct case_settings *settings = checking->test->settings;
    call->spec = case_spec(checking->task, call->checker, call->checker->build.artifacts);
    call->spec.spills_output = true;
    call->sandbox = run_stage(checking->worker, &call->spec, &call->result->run);
    if (!call->sandbox || !show_case(call, is_interactive))
        return false;
    words_add_all(&call->result->run.arena, &call->spec.arguments,
                  settings ? &settings->checker_arguments[position] : &call->program->arguments);
    call->result->program = call->program;
    call->result->judged = checking->output;
    call->result->is_interactor = is_interactive;
    return true;
}

static struct bytes feedback(const struct call *call, const char *name)
{
    struct arena *arena = &call->result->run.arena;
    struct content file = {0};
    SCOPED_BUFFER(text);
    SCOPED(release_fd)
    int fd = call->program->convention == CONVENTION_ICPC
                 ? run_collect(call->sandbox, path_join(arena, FEEDBACK_FOLDER, name), &file.size)
                 : -1;
    file.fd = fd;
    return fd >= 0 && content_read(file, 0, MOST_FEEDBACK_BYTES, &text) &&
                   content_read(file,
                                larger(file.size, 2 * MOST_FEEDBACK_BYTES) - MOST_FEEDBACK_BYTES,
                                MOST_FEEDBACK_BYTES, &text)
               ? arena_bytes(arena, buffer_bytes(&text))
               : (struct bytes){0};
}

static bool collect_feedback(const struct call *call, struct error *fault)
{
    struct checker_result *result = call->result;
    struct arena *arena = &result->run.arena;
    struct words names = {0};
    uint64_t room = MOST_PASSED_BYTES;
    const char *folder = path_join(arena, sandbox_work_folder(call->sandbox), FEEDBACK_FOLDER);
    folder_list(arena, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        SCOPED_BUFFER(content);
        SCOPED(release_fd)
        int fd = run_collect(call->sandbox, path_join(arena, FEEDBACK_FOLDER, names.items[i]),
                             &(uint64_t){0});
        if (fd < 0)
            continue;
        if (!file_read_fd(fd, room, &content))
            return error_machine_errno(fault, "cannot keep the validator's %s for the next pass",
                                       names.items[i]);
        room -= content.size;
        named_files_add(
            arena, &result->feedback,
            (struct named_file){names.items[i], arena_bytes(arena, buffer_bytes(&content))});
    }
    return true;
}

static bool finish(const struct call *call)
{
    struct checker_result *result = call->result;
    struct error *fault = &call->checking->seen->run.fault;
    if (result->run.fault.count && !fault->count)
        error_machine(fault, "the %s could not be run: %s", call->checker->submission.name,
                      error_text(&result->run.fault));
    if (fault->count)
        return false;
    result->judge_message = feedback(call, "judgemessage.txt");
    result->team_message = feedback(call, "teammessage.txt");
    result->score = feedback(call, "score.txt");
    result->multiplier = feedback(call, "score_multiplier.txt");
    result->feedback = (struct named_files){0};
    return !call->checking->task->suite->most_passes || collect_feedback(call, fault);
}

static struct content as_line(struct arena *arena, json_t *value)
{
    SCOPED(release_memory) char *text = must_have(json_dumps(must_have(value), JSON_ENCODE_ANY));
    json_decref(value);
    return content_of(bytes_of(arena_printf(arena, "%s\n", text)));
}

void checker_check(struct checking *checking, const struct value *answers)
{
    const struct suite *suite = checking->task->suite;
    const struct suite_kind *kind = suite->kind;
    struct case_run *seen = checking->seen;
    if (kind->shows_checker_json) {
        checking->input = as_line(&seen->arena, kind->json_of_input(suite, checking->test->input));
        checking->output =
            as_line(&seen->arena, kind->json_of_answer(suite_encode(&seen->arena, answers)));
        checking->answer = as_line(&seen->arena, kind->json_of_answer(checking->test->expected));
    }
    for (size_t i = 0; i < suite->checkers.count; i++) {
        struct call call = {.checking = checking,
                            .checker = &checking->task->checkers[i],
                            .program = &suite->checkers.items[i],
                            .result = &seen->check};
        if (prepare(&call, i, false)) {
            run_staged(call.sandbox, &call.spec, NULL, &seen->check.run);
            run_explain(checking->worker, &call.spec, &seen->check.run);
        }
        if (!finish(&call) || !checker_may_accept(&seen->check))
            return;
    }
}

static bool solution_ended_well(const struct run_result *run, const void *test)
{
    return ending_is_clean(run, ((const struct test_case *)test)->exit_status);
}

static bool interactor_ended_well(const struct run_result *run, const void *result)
{
    (void)run;
    return checker_may_accept(result);
}

void checker_interact(const struct checking *checking, const struct run_spec *solution)
{
    const struct suite *suite = checking->task->suite;
    struct case_run *seen = checking->seen;
    struct call call = {.checking = checking,
                        .checker = &checking->task->interactor,
                        .program = suite->interactor,
                        .result = &seen->interactor};
    struct sandbox *sandbox = run_stage(checking->worker, solution, &seen->run);
    if (!sandbox)
        return;
    if (prepare(&call, 0, true))
        seen->interaction = interaction_run(
            checking->worker,
            &(struct party){solution, sandbox, &seen->run, solution_ended_well, checking->test},
            &(struct party){&call.spec, call.sandbox, &seen->interactor.run, interactor_ended_well,
                            &seen->interactor});
    if (!finish(&call) || !(suite->checkers.count || suite->main_solution))
        return;
    seen->log.fd = run_collect(call.sandbox, LOG_FILE, &seen->log.size);
    seen->log.has_file = seen->log.fd >= 0;
}

#include <fcntl.h>
#include <signal.h>

#include "judge/cli/command.h"
#include "judge/cli/console.h"

enum { SUMMARY_COLUMN = 33 };

static const struct command *const commands[] = {
    &command_grade,   &command_verify,     &command_compare, &command_stress,
    &command_audit,   &command_eval,       &command_new,     &command_report,
    &command_handout, &command_autograder, &command_doctor};

static void print_overview(FILE *out)
{
    fputs("rookjudge grades solutions against test cases, each run in a fresh sandbox.\n\n"
          "Usage: rookjudge COMMAND [ARGUMENT...]\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        int width = fprintf(out, "  %-7s %s", commands[i]->name, commands[i]->operands);
        fprintf(out, "%*s%s\n", SUMMARY_COLUMN - width, "", commands[i]->summary);
    }
    fputs("\nExamples:\n", out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "%.*s\n", (int)strcspn(commands[i]->examples, "\n"), commands[i]->examples);
    fputs("\n\"rookjudge COMMAND --help\" lists its options; --version shows the version.\n"
          "Exit status: 0 all is well; 1 a candidate failed; 2 the command line or the\n"
          "suite is wrong; 3 the grader or the machine failed.\n",
          out);
}

static void print_help(const struct command *command)
{
    printf("Usage: rookjudge %s %s%s[OPTION...]\n\n%s\nOptions:\n", command->name,
           command->operands, command->operands[0] ? " " : "", command->description);
    options_print_help(stdout, command->option_groups);
    printf("\nExamples:\n%s", command->examples);
}

static const struct command *find_command(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (same_text(commands[i]->name, name))
            return commands[i];
        suggestion_offer(&suggestion, commands[i]->name);
    }
    if (suggestion.best)
        error_input(error, "there is no command \"%s\"; did you mean \"%s\"?", name,
                    suggestion.best);
    else
        error_input(error, "there is no command \"%s\"; see \"rookjudge --help\"", name);
    return NULL;
}

static enum exit_status run_command(const struct command *command, char **arguments,
                                    struct error *error)
{
    SCOPED(options_free) struct options options;
    if (!options_parse(&options, command->name, command->option_groups, arguments, error))
        return EXIT_BAD_INPUT;
    if (options.wants_help) {
        print_help(command);
        return EXIT_ALL_WELL;
    }
    bool has_submission = options.operands.count && options.submissions.count;
    if (options.operands.count + has_submission < command->fewest_operands ||
        options.operands.count > command->most_operands) {
        error_input(error, "usage: rookjudge %s %s\n\"rookjudge %s --help\" has examples",
                    command->name, command->operands, command->name);
        return EXIT_BAD_INPUT;
    }
    return command->run(&options, error);
}

static enum exit_status dispatch(char **arguments, struct error *error)
{
    const char *first = arguments[0];
    if (!first) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (same_text(first, "--version")) {
        puts("rookjudge " ROOKJUDGE_VERSION);
        return EXIT_ALL_WELL;
    }
    bool wants_help =
        same_text(first, "--help") || same_text(first, "-h") || same_text(first, "help");
    if (wants_help && !arguments[1]) {
        print_overview(stdout);
        return EXIT_ALL_WELL;
    }
    const struct command *command = find_command(arguments[wants_help], error);
    if (command && wants_help)
        print_help(command);
    return command && !wants_help ? run_command(command, arguments + 1, error) : EXIT_ALL_WELL;
}

/* Whatever we were started with: failed writes are errors, children can be waited for, and no file
 * that we open is mistaken for a closed standard stream. */
static void settle_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    int fd;
    while ((fd = open("/dev/null", O_RDONLY)) >= 0 && fd <= STDERR_FILENO)
        continue;
    release_fd(&fd);
}

int main(int argc, char **argv)
{
    settle_process();
    SCOPED_ERROR(error);
    enum exit_status status = dispatch(argv + (argc > 0), &error);
    if (fflush(stdout) != 0 || ferror(stdout))
        error_machine_errno(&error, "cannot write to standard output");
    if (error.count == 0)
        return (int)status;
    console_error(&error);
    return error.kind == ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_MACHINE_FAILED;
}

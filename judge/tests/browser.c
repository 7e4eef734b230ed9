#include "judge/tests/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

#include "harness/base/text.h"

enum { COMMAND_FD = 3, REPLY_FD = 4, CONTROL_KEY = 2 };

static struct {
    pid_t pid;
    FILE *commands;
    FILE *replies;
    const char *session;
    int last_id;
    bool has_loaded;
} browser;

static const char *find_chromium(void)
{
    struct run found = shell("command -v chromium || command -v chromium-browser");
    if (found.status != 0)
        cr_skip_test("chromium is not on PATH; scripts/packages.sh browser installs it");
    return arena_text(&test_arena, text_trim(bytes_of(found.out)));
}

/* Above the descriptors that the browser expects, so that placing one cannot close another. */
static void open_pipe(int ends[2])
{
    int low[2];
    cr_assert_eq(pipe2(low, O_CLOEXEC), 0);
    for (int i = 0; i < 2; i++) {
        ends[i] = fcntl(low[i], F_DUPFD_CLOEXEC, REPLY_FD + 1);
        close(low[i]);
    }
}

static void start(void)
{
    const char *program = find_chromium();
    const char *words[] = {program,
                           "--headless",
                           "--remote-debugging-pipe",
                           "--window-size=1400,1000",
                           "--disable-gpu",
                           "--disable-quic",
                           "--no-first-run",
                           "--disable-background-networking",
                           "--disable-component-update",
                           "--disable-sync",
                           "--host-resolver-rules=MAP * ~NOTFOUND",
                           "--no-startup-window",
                           format("--user-data-dir=%s/profile", test_folder()),
                           geteuid() == 0 ? "--no-sandbox" : NULL, /* it refuses root otherwise */
                           NULL};
    int commands[2], replies[2];
    open_pipe(commands);
    open_pipe(replies);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "browser.log", O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_adddup2(&actions, commands[0], COMMAND_FD);
    posix_spawn_file_actions_adddup2(&actions, replies[1], REPLY_FD);
    cr_assert_eq(posix_spawn(&browser.pid, program, &actions, NULL, (char *const *)words, environ),
                 0);
    posix_spawn_file_actions_destroy(&actions);
    close(commands[0]);
    close(replies[1]);
    browser.commands = must_have(fdopen(commands[1], "w"));
    browser.replies = must_have(fdopen(replies[0], "r"));
}

static json_t *receive(void)
{
    SCOPED(release_memory) char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', browser.replies) <= 0)
        cr_assert_fail("the browser ended: %s", read_file("browser.log"));
    json_t *message = json_loads(text, 0, NULL);
    const char *event = json_string_value(json_object_get(message, "method"));
    if (event) {
        browser.has_loaded |= same_text(event, "Page.loadEventFired");
        bool is_error = same_text(event, "Log.entryAdded") && strstr(text, "\"level\":\"error\"");
        cr_expect(!is_error && !same_text(event, "Runtime.exceptionThrown"), "%s", text);
    }
    cr_assert(!json_object_get(message, "error") && !strstr(text, "\"exceptionDetails\""), "%s",
              text);
    return message;
}

/* Releases the parameters, and returns the result. */
static json_t *call(const char *method, json_t *parameters)
{
    json_auto_t *command = json_pack("{si ss so* ss*}", "id", ++browser.last_id, "method", method,
                                     "params", parameters, "sessionId", browser.session);
    json_dumpf(command, browser.commands, 0);
    fputc('\0', browser.commands);
    fflush(browser.commands);
    for (;;) {
        json_auto_t *message = receive();
        if (json_integer_value(json_object_get(message, "id")) == browser.last_id)
            return json_incref(json_object_get(message, "result"));
    }
}

static void tell(const char *method, json_t *parameters)
{
    json_decref(call(method, parameters));
}

static void attach(void)
{
    json_auto_t *target = call("Target.createTarget", json_pack("{ss}", "url", "about:blank"));
    json_object_set_new(target, "flatten", json_true());
    json_auto_t *attached = call("Target.attachToTarget", json_incref(target));
    browser.session = format("%s", text_at(attached, "sessionId"));
    tell("Runtime.enable", NULL);
    tell("Log.enable", NULL);
    tell("Page.enable", NULL);
    tell("Emulation.setFocusEmulationEnabled", json_pack("{sb}", "enabled", true));
}

void browser_open(const char *file)
{
    if (!browser.pid) {
        start();
        attach();
    }
    tell("Page.navigate", json_pack("{ss}", "url", format("file://%s/%s", test_folder(), file)));
    for (browser.has_loaded = false; !browser.has_loaded;)
        json_decref(receive());
}

void browser_finish(void)
{
    if (browser.pid) {
        /* The end of its commands closes it. */
        fclose(browser.commands);
        waitpid(browser.pid, NULL, 0);
        fclose(browser.replies);
    }
    leave_test_folder();
}

const char *browser_evaluate(const char *expression)
{
    json_auto_t *reply =
        call("Runtime.evaluate", json_pack("{ss}", "expression", format("String(%s)", expression)));
    return format("%s", text_at(json_object_get(reply, "result"), "value"));
}

const char *browser_text(const char *selector)
{
    return browser_evaluate(format(
        "[...document.querySelectorAll(`%s`)].map(each => each.textContent).join('|')", selector));
}

void browser_click(const char *selector)
{
    const char *element = format("document.querySelector(`%s`)", selector);
    browser_evaluate(format("%s.scrollIntoView({block: 'nearest'})", element));
    double x = strtod(browser_evaluate(format("%s.getBoundingClientRect().x", element)), NULL);
    double y = strtod(browser_evaluate(format("%s.getBoundingClientRect().y", element)), NULL);
    for (int up = 0; up < 2; up++)
        tell("Input.dispatchMouseEvent",
             json_pack("{ss sf sf ss si}", "type", up ? "mouseReleased" : "mousePressed", "x",
                       x + 6, "y", y + 6, "button", "left", "clickCount", 1));
}

void browser_press(const char *keys)
{
    struct bytes rest = bytes_of(keys), word;
    while (text_next_word(&rest, &word)) {
        size_t prefix = bytes_start_with(word, "Control+") ? strlen("Control+") : 0;
        const char *key = arena_text(&test_arena, bytes_after(word, prefix));
        for (int up = 0; up < 2; up++)
            tell("Input.dispatchKeyEvent",
                 json_pack("{ss ss ss* si si}", "type", up ? "keyUp" : "keyDown", "key", key,
                           "text", key[1] ? NULL : key, "modifiers", prefix ? CONTROL_KEY : 0,
                           "windowsVirtualKeyCode", same_text(key, "Tab") ? '\t' : 0));
    }
}

void browser_prefer(const char *scheme)
{
    tell("Emulation.setEmulatedMedia",
         json_pack("{s[{ss ss}]}", "features", "name", "prefers-color-scheme", "value", scheme));
}

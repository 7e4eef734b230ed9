#include "judge/cli/console.h"

#include <stdio.h>
#include <sys/ioctl.h>

#include "harness/base/text.h"

enum { PROGRESS_DELAY_US = 150 * 1000, PROGRESS_INTERVAL_US = 80 * 1000, BAR_WIDTH = 30 };

static bool is_progress_shown;
static uint64_t next_progress_us;
static bool is_holding;
static struct buffer held;

static bool is_capable_terminal(int fd)
{
    const char *term = getenv("TERM");
    return isatty(fd) && !(term && same_text(term, "dumb"));
}

bool console_has_colour(int fd)
{
    const char *no_colour = getenv("NO_COLOR");
    return is_capable_terminal(fd) && !(no_colour && no_colour[0]);
}

size_t console_width(int fd)
{
    struct winsize size;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static void say(const char *prefix, struct bytes text)
{
    SCOPED_BUFFER(visible);
    text_add_visible(&visible, text_trim_end(text), TEXT_LINES);
    console_clear_progress();
    if (is_holding)
        buffer_printf(&held, "%s%s\n", prefix, buffer_text(&visible));
    else
        fprintf(stderr, "%s%s\n", prefix, buffer_text(&visible));
}

void console_hold(void)
{
    is_holding = isatty(STDOUT_FILENO);
}

void console_release(void)
{
    if (held.size) {
        fflush(stdout);
        fputs(buffer_text(&held), stderr);
    }
    buffer_free(&held);
    is_holding = false;
}

void console_error(const struct error *error)
{
    say(error->cause_start ? "" : "rookjudge: ", buffer_bytes(&error->text));
}

void console_warn(const char *format, ...)
{
    SCOPED_BUFFER(text);
    BUFFER_ADD_FORMATTED(&text, format);
    say("rookjudge: warning: ", buffer_bytes(&text));
}

void console_note(const char *format, ...)
{
    SCOPED_BUFFER(text);
    BUFFER_ADD_FORMATTED(&text, format);
    say("rookjudge: ", buffer_bytes(&text));
}

void console_progress(size_t done, size_t total)
{
    uint64_t now_us = monotonic_us();
    if (next_progress_us == 0)
        next_progress_us =
            is_capable_terminal(STDERR_FILENO) ? now_us + PROGRESS_DELAY_US : UINT64_MAX;
    if (now_us < next_progress_us || total == 0)
        return;
    next_progress_us = now_us + PROGRESS_INTERVAL_US;
    size_t filled = smaller(done, total) * BAR_WIDTH / total;
    SCOPED_BUFFER(bar);
    buffer_repeat(&bar, "#", filled);
    buffer_repeat(&bar, "-", BAR_WIDTH - filled);
    fprintf(stderr, "\r[%s] %3zu%%", buffer_text(&bar), (size_t)smaller(done, total) * 100 / total);
    is_progress_shown = true;
}

void console_clear_progress(void)
{
    if (is_progress_shown)
        fprintf(stderr, "\r%*s\r", BAR_WIDTH + (int)strlen("[] 100%"), "");
    is_progress_shown = false;
}

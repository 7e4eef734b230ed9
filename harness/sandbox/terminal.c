#include "harness/sandbox/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>

#include "harness/base/files.h"

/* It neither echoes nor adds carriage returns, so its output is what the job wrote. */
bool terminal_open(struct terminal *terminal)
{
    char path[64];
    struct termios modes;
    *terminal = (struct terminal){
        .master_fd = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK), .slave_fd = -1};
    if (terminal->master_fd < 0 || unlockpt(terminal->master_fd) != 0 ||
        ptsname_r(terminal->master_fd, path, sizeof path) != 0 ||
        (terminal->slave_fd = open(path, O_RDWR | O_NOCTTY | O_CLOEXEC)) < 0 ||
        tcgetattr(terminal->slave_fd, &modes) != 0)
        return false;
    modes.c_lflag &= ~(tcflag_t)ECHO;
    modes.c_oflag &= ~(tcflag_t)OPOST;
    return tcsetattr(terminal->slave_fd, TCSANOW, &modes) == 0 &&
           ioctl(terminal->master_fd, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = 80}) ==
               0;
}

/* A line takes a moment to pass through the kernel, and the job looks blocked until it has. poll
 * waits for that. So only a wait that is seen twice after the line has been read counts, with
 * nothing having run in between. */
enum terminal_state terminal_hear(struct terminal *terminal, const struct pulse *pulse)
{
    const struct pulse last = terminal->last;
    terminal->last = *pulse;
    terminal->blind_since_us = !pulse->is_blind           ? 0
                               : terminal->blind_since_us ? terminal->blind_since_us
                                                          : pulse->now_us;
    if (pulse->is_blind && pulse->now_us > terminal->blind_since_us + SECOND_US / 2)
        return TERMINAL_BLIND;
    if (!terminal->emptied_us && poll(&(struct pollfd){terminal->slave_fd, POLLIN, 0}, 1, 0) == 0)
        terminal->emptied_us = monotonic_us();
    return terminal->emptied_us && last.now_us > terminal->emptied_us && pulse->reading_since_us &&
                   pulse->reading_since_us == last.reading_since_us && pulse->cpu_us == last.cpu_us
               ? TERMINAL_WAITING
               : TERMINAL_BUSY;
}

bool terminal_answer(struct terminal *terminal, const struct typing *typing,
                     struct outcome *outcome)
{
    struct termios modes = {0};
    size_t typed = outcome_pause_count(outcome);
    tcgetattr(terminal->slave_fd, &modes);
    /* A line editor turns the terminal's own editing off, and echoes by itself. */
    const struct pause pause = {outcome->output.size, (modes.c_lflag & (ICANON | ECHO)) != ICANON};
    buffer_add(&outcome->pauses, &pause, sizeof pause);
    if (typed >= typing->lines.count + typing->ends_input)
        return false;
    SCOPED_BUFFER(keys);
    if (typed < typing->lines.count)
        buffer_printf(&keys, "%s\n", typing->lines.items[typed]);
    else
        buffer_add_char(&keys, (char)modes.c_cc[VEOF]);
    terminal->emptied_us = 0;
    return file_write_fd(terminal->master_fd, buffer_bytes(&keys));
}

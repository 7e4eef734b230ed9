/* For tests that need a different machine, or a different user. A change lasts until the test's own
 * process ends, and whatever it starts inherits it. */
#pragma once

#include <sys/types.h>

#include "judge/tests/support.h"

/* Does nothing unless we are root. Files of the project may be unreadable afterwards. */
void host_become_ordinary_user(void);

/* As Docker's default seccomp profile does. */
void host_deny_namespaces(void);
void host_deny_landlock(void);

/* As on gVisor, which has no seccomp user notification. */
void host_deny_referee(void);

/* As Yama does at its strictest. */
void host_deny_tracing(void);

/* Whether --sandbox MODE works here, and whether forbidden calls are then named. */
bool host_offers(const char *mode);
bool host_has_referee(void);

/* Starts a line of sh, which should `exec` its command. Its orphans become our children. */
pid_t host_start(const char *line);

/* As struct run's status. */
int host_wait(pid_t pid);

/* Fails the test if a child of ours, adopted ones included, does not end by itself soon. */
void host_expect_no_survivors(void);

/* The candidate's verdict is among the blank-separated `verdicts`, for a reason with these words.
 */
void expect_candidate(struct run run, const char *name, const char *verdicts, const char *words);

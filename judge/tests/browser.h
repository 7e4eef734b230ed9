/* Headless Chromium, driven through the DevTools protocol on a pair of pipes. Clicks and keys are
 * real input events. */
#pragma once

#include "judge/tests/support.h"

/* As SUITE_IN_FOLDER, and any browser is closed when the test ends. */
#define SUITE_WITH_BROWSER(name) \
    TestSuite(name, .init = enter_test_folder, .fini = browser_finish, .timeout = 120)

void browser_finish(void);

/* Loads a file of the test's folder, or skips the test if there is no Chromium. From then on an
 * exception or a logged error, such as a breach of the page's policy, fails the test. */
void browser_open(const char *file);

/* The value of a JavaScript expression, as text. */
const char *browser_evaluate(const char *expression);

/* The text of every element that matches, joined by "|". */
const char *browser_text(const char *selector);

void browser_click(const char *selector);

/* Keys by their DOM names, with spaces between: "Tab ArrowDown Control+End a". */
void browser_press(const char *keys);

/* "light" or "dark". */
void browser_prefer(const char *scheme);

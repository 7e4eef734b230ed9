/* Which outside functions a submission uses, for the rules `forbid` and `allow`.
 *
 * An optimised object cannot tell: the compiler has folded some calls away and added others. So
 * each unit is compiled once more, literally, and that object's relocations are the uses. */
#pragma once

#include "harness/language/c/selection.h"

#define LITERAL_HEADER GENERATED_PREFIX "literal.h"

#define LITERAL_OPTIONS                                                            \
    "-c -w -O0 -g1 -gdwarf-4 -fno-builtin -fno-sanitize=all -fno-stack-protector " \
    "-U_FORTIFY_SOURCE -D__NO_CTYPE -ffunction-sections"
#define LITERAL_FLAGS LITERAL_OPTIONS " -include " STAGE_FROM_WORK LITERAL_HEADER

/* A compiler calls these of its own accord even then, so the author's calls get other names. */
#define WRITTEN_PREFIX "rookjudge_written_"
#define LITERAL_HEADER_TEXT                                        \
    "#pragma redefine_extname memcpy " WRITTEN_PREFIX "memcpy\n"   \
    "#pragma redefine_extname memmove " WRITTEN_PREFIX "memmove\n" \
    "#pragma redefine_extname memset " WRITTEN_PREFIX "memset\n"   \
    "#pragma redefine_extname memcmp " WRITTEN_PREFIX "memcmp\n"

/* If the linked units break a rule, gives the artifact its C_RULES_BREACH_FILE. */
void c_uses_check(const struct c_selection *selection, struct artifact *artifact);

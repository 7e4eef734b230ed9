/* Stand-ins for the names that a submission does not define. Each is an address in memory that may
 * not be touched, so only a test that uses one pays for it. */
#ifndef ROOKJUDGE_MISSING_H
#define ROOKJUDGE_MISSING_H

/* As large as any page. One more comes before the first name, and one after the last. */
enum { MISSING_STRIDE = 65536 };

extern char rookjudge_missing[];
extern const char *const rookjudge_missing_names[]; /* ends in a null pointer */

#endif

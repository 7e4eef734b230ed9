/* Stands before the system's assert.h, and like that may be included many times. A test's assert
 * is reported, and holds even if a header of the submission's defines NDEBUG. */
#pragma GCC system_header
#include_next <assert.h>

#ifdef ROOKJUDGE_IN_TESTS
#undef assert
#define assert(...) \
    ((__VA_ARGS__) ? (void)0 : rookjudge_assertion_failed(#__VA_ARGS__, __FILE__, __LINE__))
#endif

/* The Makefile preprocesses this first, so that a library that is too old is named. */
#include <archive.h>
#include <features.h>
#include <jansson.h>
#include <libxml/xmlversion.h>
#include <nettle/version.h>
#include <seccomp.h>
#include <utf8proc.h>
#include <yaml.h>

#if !__GLIBC_PREREQ(2, 28)
#error "glibc is too old: rookjudge needs 2.28"
#endif
#if SCMP_VER_MAJOR * 100 + SCMP_VER_MINOR < 204
#error "libseccomp is too old: rookjudge needs 2.4"
#endif
#if JANSSON_VERSION_HEX < 0x020b00
#error "Jansson is too old: rookjudge needs 2.11"
#endif
#if NETTLE_VERSION_MAJOR * 100 + NETTLE_VERSION_MINOR < 304
#error "Nettle is too old: rookjudge needs 3.4"
#endif
#if ARCHIVE_VERSION_NUMBER < 3003003
#error "libarchive is too old: rookjudge needs 3.3.3"
#endif
#if UTF8PROC_VERSION_MAJOR * 100 + UTF8PROC_VERSION_MINOR < 201
#error "utf8proc is too old: rookjudge needs 2.1"
#endif
#if LIBXML_VERSION < 20900
#error "libxml2 is too old: rookjudge needs 2.9"
#endif

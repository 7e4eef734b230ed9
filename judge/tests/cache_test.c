/* The build cache, through the program and on its own. */
#include "harness/compile/cache.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "harness/base/files.h"
#include "judge/tests/support.h"

SUITE_IN_FOLDER(cache);

static const char suite[] = "prelude: false\ncases: [{input: ''}]\n";
static const char source[] = "#include <stdio.h>\n#include <extra.h>\n"
                             "int main(void) { printf(\"built %s\", STAMP); }\n";

/* A toolchain whose every build prints a different stamp. */
static void install_compiler(void)
{
    write_file("tools/bin/stamp-cc", format("#!/bin/sh\nexec cc -isystem %s/tools/include "
                                            "-DSTAMP=\\\"$(date +%%s%%N)\\\" \"$@\"\n",
                                            test_folder()));
    write_file("tools/include/extra.h", "");
    cr_assert(folder_make("tools/lib/gcc") && chmod("tools/bin/stamp-cc", 0755) == 0);
    setenv("CC", format("%s/tools/bin/stamp-cc", test_folder()), 1);
}

static const char *stamp(const char *suite_text, const char *source_text, const char *options)
{
    const char *reason = reason_of(candidate_named(grade(suite_text, source_text, options), NULL));
    cr_assert(strstr(reason, "printed \"built "), "%s", reason);
    return reason;
}

Test(cache, hits_until_the_source_or_the_flags_change)
{
    install_compiler();
    const char *first = stamp(suite, source, "");
    cr_expect_str_eq(stamp(suite, source, ""), first);
    cr_expect_str_eq(stamp(format("name: other\n%s", suite), source, "--limit time=2s"), first);
    cr_expect_str_neq(stamp(suite, format("%sint more;\n", source), ""), first);
    cr_expect_str_neq(stamp(format("cflags: -O1\n%s", suite), source, ""), first);
    cr_expect_str_eq(stamp(suite, source, ""), first);
}

Test(cache, misses_when_the_compiler_or_a_header_changes)
{
    install_compiler();
    const char *with_prelude = "cases: [{input: ''}]\n", *first = stamp(with_prelude, source, "");
    write_file("tools/include/extra.h", "int extra;\n");
    const char *second = stamp(with_prelude, source, "");
    cr_expect_str_neq(second, first);
    cr_assert_eq(shell("echo >>tools/bin/stamp-cc").status, 0);
    const char *third = stamp(with_prelude, source, "");
    cr_expect_str_neq(third, second);
    setenv("CC", format("%s -DOTHER", getenv("CC")), 1);
    cr_expect_str_neq(stamp(with_prelude, source, ""), third);
}

Test(cache, a_missing_header_is_looked_for_again)
{
    install_compiler();
    cr_assert_eq(unlink("tools/include/extra.h"), 0);
    expect_verdict(grade(suite, source, ""), "CE", "extra.h");
    write_file("tools/include/extra.h", "");
    expect_verdict(grade(suite, source, ""), "SKIP", "built");
}

Test(cache, no_cache_neither_reads_nor_writes)
{
    install_compiler();
    stamp(suite, source, "--no-cache");
    cr_expect_neq(access(".cache", F_OK), 0);
    const char *kept = stamp(suite, source, "");
    cr_expect_str_neq(stamp(suite, source, "--no-cache"), kept);
    cr_expect_str_eq(stamp(suite, source, ""), kept);
}

Test(cache, a_kept_compile_error_names_the_present_file)
{
    write_file("suite.yaml", suite);
    write_file("ann/a.c", "int main(void) { return x; }\n");
    write_file("bob/a.c", read_file("ann/a.c"));
    expect_verdict(shell("rookjudge grade suite.yaml ann --format json"), "CE", "ann/a.c:1:");
    struct run run = shell("rookjudge grade suite.yaml bob --format json");
    expect_verdict(run, "CE", "bob/a.c:1:");
    expect_lacks(run.out, "ann/");
}

Test(cache, concurrent_runs_share_it)
{
    write_file("suite.yaml", "function: int f(void)\ncases: [{expected: 7}]\n");
    for (int i = 0; i < 3; i++)
        write_file(format("class/%d.c", i), "int f(void) { return 7; }\n");
    struct run run = shell("for i in 1 2 3 4; do\n"
                           "    (rookjudge grade suite.yaml class >/dev/null; echo $?) &\n"
                           "done; wait");
    cr_expect_str_eq(run.out, "0\n0\n0\n0\n");
    cr_expect_str_empty(run.err);
}

Test(cache, trouble_with_it_is_only_a_warning)
{
    static const char judged[] = "prelude: false\ncases: [{expected: ''}]\n";
    write_file(".cache", "a file, where a folder is due");
    setenv("ROOKJUDGE_CACHE_SIZE", "plenty", 1);
    struct run run = grade(judged, "int main(void) { return 0; }", "");
    cr_expect_eq(run.status, 0);
    expect_contains(run.err, "warning: builds were not kept in");
    expect_contains(run.err, "$ROOKJUDGE_CACHE_SIZE should be a size");
}

static struct digest key_number(int number)
{
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, format("%d", number));
    return hasher_finish(&hasher);
}

static void put(struct cache *cache, struct digest key)
{
    SCOPED_PRODUCT(product);
    product.is_built = true;
    buffer_repeat(&product.content, "x", 1000);
    buffer_add_text(&product.messages, "a warning");
    cache_put(cache, &key, &product);
}

static bool has(const struct cache *cache, struct digest key)
{
    SCOPED_PRODUCT(product);
    return cache_get(cache, &key, &product);
}

static struct cache *open_with_size(const char *size)
{
    struct cache *cache = arena_allocate(&test_arena, 1, sizeof *cache);
    setenv("ROOKJUDGE_CACHE_SIZE", size, 1);
    cache_open(cache, &test_arena);
    return cache;
}

static const char *path_of(const struct cache *cache, struct digest key)
{
    return format("%s/%c/%s", cache->folder, key.hex[0], key.hex);
}

static long bytes_kept(void)
{
    return strtol(shell("find .cache -type f -exec cat {} + | wc -c").out, NULL, 10);
}

Test(cache, a_damaged_entry_is_a_miss)
{
    struct cache *cache = open_with_size("1MiB");
    struct digest key = key_number(1), other = key_number(2);
    put(cache, key);
    put(cache, other);
    cr_assert(has(cache, key));
    SCOPED_BUFFER(entry);
    const char *path = path_of(cache, key);
    cr_assert(file_read(path, MIB, &entry));
    write_bytes(path_of(cache, other), buffer_bytes(&entry));
    cr_expect_not(has(cache, other));
    for (size_t size = 0; size < entry.size; size += 37) {
        write_bytes(path, (struct bytes){entry.data, size});
        cr_expect_not(has(cache, key), "cut to %zu bytes", size);
    }
    entry.data[entry.size / 2] ^= 1;
    write_bytes(path, buffer_bytes(&entry));
    cr_expect_not(has(cache, key));
}

Test(cache, the_size_cap_holds_when_it_is_lowered)
{
    struct cache *cache = open_with_size("256KiB") /* half is for large entries */;
    for (int i = 0; i < 300; i++)
        put(cache, key_number(i));
    cache_trim(cache);
    cr_expect(bytes_kept() > 64 * 1024L && bytes_kept() <= 128 * 1024L, "%ld", bytes_kept());
    cache = open_with_size("64KiB");
    put(cache, key_number(300));
    cache_trim(cache);
    cr_expect(bytes_kept() > 0 && bytes_kept() <= 32 * 1024L, "%ld", bytes_kept());
}

Test(cache, an_entry_may_take_up_to_half_of_the_room)
{
    struct cache *cache = open_with_size("64KiB");
    for (int kib = 30; kib <= 34; kib += 4) {
        SCOPED_PRODUCT(large);
        struct digest key = key_number(kib);
        buffer_repeat(&large.content, "x", (size_t)kib * KIB);
        cache_put(cache, &key, &large);
        cache_trim(cache);
        cr_expect_eq(has(cache, key), kib < 32);
    }
}

Test(cache, what_was_used_longest_ago_goes_first)
{
    struct cache *cache = open_with_size("80KiB"); /* two entries in each shard */
    const struct digest keys[] = {{"a1"}, {"a2"}, {"a3"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct timespec times[2] = {{0}, {.tv_sec = 1000 + (time_t)i}};
        put(cache, keys[i]);
        cr_assert_eq(utimensat(AT_FDCWD, path_of(cache, keys[i]), times, 0), 0);
    }
    cr_assert(has(cache, keys[0]));
    cache_trim(cache);
    cr_expect(has(cache, keys[0]) && !has(cache, keys[1]) && has(cache, keys[2]));
}

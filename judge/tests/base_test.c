/* harness/base: examples, and properties over seeded random input. */
#include <errno.h>
#include <signal.h>
#include <sys/stat.h>

#include "harness/base/content.h"
#include "harness/base/digest.h"
#include "harness/base/encoding.h"
#include "harness/base/error.h"
#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/map.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/base/units.h"
#include "judge/tests/support.h"

SUITE_IN_FOLDER(base);

static size_t below(size_t bound)
{
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (state >> 33) % bound;
}

static const char *joined(const struct words *words)
{
    SCOPED_BUFFER(text);
    for (size_t i = 0; i < words->count; i++)
        buffer_printf(&text, "[%s]", words->items[i]);
    return format("%s", buffer_text(&text));
}

Test(base, arena_memory_is_zeroed_aligned_and_never_shared)
{
    enum { COUNT = 2000 };
    SCOPED_ARENA(arena);
    struct bytes blocks[COUNT];
    size_t faults = 0;
    for (size_t i = 0; i < COUNT; i++) {
        size_t size = (size_t)1 << below(5), count = below(i % 50 ? 20 : 5000);
        char *memory = arena_allocate(&arena, count, size);
        faults += (uintptr_t)memory % size != 0;
        for (size_t j = 0; j < count * size; j++)
            faults += memory[j] != 0;
        memset(memory, (int)(i % 100) + 1, count * size);
        blocks[i] = (struct bytes){memory, count * size};
    }
    for (size_t i = 0; i < COUNT; i++)
        for (size_t j = 0; j < blocks[i].size; j++)
            faults += blocks[i].data[j] != (int)(i % 100) + 1;
    cr_expect_eq(faults, 0);
}

Test(base, words_split_as_in_a_shell_and_end_in_null)
{
    struct words words = {0};
    words_add_split(&test_arena, &words, "  a\t'b c' -D\"x y\"z '' it's ");
    cr_expect_str_eq(joined(&words), "[a][b c][-Dx yz][][it's]");
    for (int i = 0; i < 70; i++) {
        words_add(&test_arena, &words, "more");
        cr_assert_null(words.items[words.count]);
    }
    cr_expect(words_contain(&words, "b c") && !words_contain(&words, "b"));
}

Test(base, buffers_print_at_every_length)
{
    for (int width = 1; width < 300; width++) {
        SCOPED_BUFFER(text);
        buffer_printf(&text, "<%*d", width, 7);
        cr_assert(text.size == (size_t)width + 1 && strlen(text.data) == text.size &&
                  text.data[width] == '7');
    }
    SCOPED_BUFFER(text);
    buffer_add_replacing(&text, bytes_of("aaa-aa"), "aa", "<aa>");
    cr_expect_str_eq(buffer_text(&text), "<aa>a-<aa>");
}

Test(base, a_map_agrees_with_an_array)
{
    enum { KEYS = 500 };
    size_t model[KEYS] = {0}, disagreements = 0;
    SCOPED_MAP(map);
    for (size_t step = 1; step < 5000; step++) {
        size_t number = below(KEYS), value = 0;
        struct bytes key = bytes_of(number ? format("%zu", number) : NULL);
        bool found = map_get(&map, key, &value);
        disagreements += found != (model[number] != 0) || value != model[number];
        map_set(&map, key, model[number] = step);
    }
    cr_expect_eq(disagreements, 0);
}

static const char *digest_of(const char *first, const char *second)
{
    struct hasher hasher = hasher_start();
    hasher_add_text(&hasher, first);
    hasher_add_text(&hasher, second);
    return format("%s", hasher_finish(&hasher).hex);
}

Test(base, digests_tell_fields_apart)
{
    cr_expect_eq(strlen(digest_of("", "")), 64);
    cr_expect_str_eq(digest_of("ab", "c"), digest_of("ab", "c"));
    cr_expect_str_neq(digest_of("ab", "c"), digest_of("a", "bc"));
}

Test(base, every_character_survives_utf8_and_nothing_else_decodes)
{
    SCOPED_BUFFER(text);
    size_t faults = 0;
    for (uint32_t code = 0, decoded = 0; code < 0x110000; code++) {
        buffer_truncate(&text, 0);
        text_add_utf8(&text, code);
        size_t size = text_decode(buffer_bytes(&text), &decoded);
        bool is_character = code < 0xd800 || code > 0xdfff;
        faults += is_character ? size != text.size || decoded != code : size != 0;
        faults += text_decode((struct bytes){text.data, text.size - 1}, &decoded) != 0;
    }
    cr_expect_eq(faults, 0);
    cr_expect_eq(text_decode(bytes_of("\xe0\x80\xaf"), &(uint32_t){0}), 0, "an overlong slash");
}

Test(base, any_bytes_become_valid_text_without_controls)
{
    for (int round = 0; round < 2000; round++) {
        SCOPED_BUFFER(raw);
        SCOPED_BUFFER(shown);
        for (size_t left = below(12); left; left--) {
            buffer_add_char(&raw, (char)below(256));
            text_add_utf8(&raw, (uint32_t)below(0x2100));
        }
        text_add_visible(&shown, buffer_bytes(&raw), TEXT_ONE_LINE);
        struct bytes rest = buffer_bytes(&shown);
        uint32_t code = 0;
        for (size_t size; (size = text_decode(rest, &code)) && code >= ' ' &&
                          (code < 0x7f || code > 0x9f) && code != 0x202e;)
            rest = bytes_after(rest, size);
        cr_assert_eq(rest.size, 0, "round %d", round);
    }
}

Test(base, text_is_measured_and_clipped_by_character)
{
    struct bytes text = bytes_of("a世e\xcc\x81\xff");
    cr_expect(text_length(text) == 5 && text_width(text) == 5 && text_prefix(text, 2).size == 4);
    SCOPED_BUFFER(shown);
    text_add_clipped(&shown, bytes_of("\"\\\n世界"), TEXT_QUOTED, 4);
    cr_expect_str_eq(buffer_text(&shown), "\"\\\"\\\\\\n世\"...");
}

Test(base, widths_are_those_of_a_terminal)
{
    cr_expect_eq(text_width(bytes_of("⭐✅")), 4);
    cr_expect_eq(text_width(bytes_of("สมศักดิ์")), 5);
    cr_expect_eq(text_width(bytes_of("सुमन")), 3);
}

Test(base, invisible_characters_are_escaped_but_joiners_stay)
{
    SCOPED_BUFFER(shown);
    text_add_visible(&shown, bytes_of("\u200b\u180e\u2028\uffff\u200d\u00a0"), TEXT_ONE_LINE);
    text_add_visible(&shown, bytes_of("\u200d\u00a0\u1680 "), TEXT_QUOTED);
    cr_expect_str_eq(buffer_text(&shown),
                     "\\u200b\\u180e\\u2028\\uffff\u200d\u00a0\"\\u200d\\u00a0\\u1680 \"");
}

Test(base, files_are_listed_in_the_order_of_their_numbers)
{
    struct words names = {0};
    shell("mkdir d; cd d; touch 010 02 1 9");
    cr_assert(folder_list(&test_arena, "d", &names));
    cr_expect_str_eq(words_join(&test_arena, &names, " "), "1 02 9 010");
}

Test(base, a_plain_digest_is_sha_256)
{
    uint8_t raw[SHA256_DIGEST_SIZE];
    digest_of_bytes(bytes_of("abc"), raw);
    cr_expect(raw[0] == 0xba && raw[1] == 0x78 && raw[SHA256_DIGEST_SIZE - 1] == 0xad);
}

Test(base, a_large_text_is_repaired_across_its_pieces_and_keeps_a_lone_return)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"};
    static const char *const parts[][2] = {{"a", "a"},     {"\r\n", "\n"}, {"\r\r\n", "\n"},
                                           {"\rb", "\rb"}, {"😀", "😀"},     {"é", "é"}};
    SCOPED_BUFFER(text);
    SCOPED_BUFFER(due);
    buffer_add_text(&text, ENCODING_MARK);
    while (text.size < 3 * MIB) {
        const char *const *part = parts[below(COUNT_OF(parts))];
        buffer_add_text(&text, part[0]);
        buffer_add_text(&due, part[1]);
    }
    write_bytes("text", buffer_bytes(&text));
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        SCOPED_BUFFER(read);
        SCOPED(spool_free) struct spool spool = {0};
        shell("iconv -f UTF-8 -t %s text >saved", encodings[i]);
        cr_assert(spool_open(&spool, "saved", true, "."));
        cr_assert(content_read(spool_content(&spool), 0, spool.size, &read));
        cr_expect(bytes_equal(buffer_bytes(&read), buffer_bytes(&due)), "%s", encodings[i]);
        cr_expect_leq(spool.head.size, CONTENT_MOST_HELD);
    }
}

Test(base, output_with_a_lone_return_matches_its_file)
{
    write_file("tests/1.in", "a\rb\r\n");
    write_file("tests/1.out", "50%\ra\rb\r\n");
    expect_verdict(grade("cases: tests\ncheck: lines\n",
                         "int main(void) { printf(\"50%%\\r\"); for (int c; (c = getchar()) != "
                         "EOF;) putchar(c); }",
                         ""),
                   "AC", "");
}

Test(base, only_near_words_are_suggested)
{
    static const char *const known[] = {"memory", "time", "output"};
    static const char *const rows[][2] = {
        {"tiem", "time"}, {"MEMORY", "memory"}, {"outputs", "output"}, {"speed", ""}, {"", ""}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct suggestion suggestion = {.typed = rows[i][0]};
        for (size_t j = 0; j < COUNT_OF(known); j++)
            suggestion_offer(&suggestion, known[j]);
        cr_expect_str_eq(suggestion.best ? suggestion.best : "", rows[i][1]);
    }
}

Test(base, every_encoding_normalises_to_the_same_text)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE",
                                            "UTF-32BE"};
    for (size_t i = 0; i < 2 * COUNT_OF(encodings); i++) {
        write_file("in", format("%sab\r\né\r😀\r\r\n", i % 2 ? "\xef\xbb\xbf" : ""));
        cr_assert_eq(shell("iconv -f UTF-8 -t %s in >out", encodings[i / 2]).status, 0);
        SCOPED_BUFFER(text);
        cr_assert(file_read("out", KIB, &text));
        encoding_normalise(&text);
        cr_expect_str_eq(buffer_text(&text), "ab\né\n😀\n", "%s", encodings[i / 2]);
    }
}

Test(base, units_are_read_as_people_write_them)
{
    static const char *const nonsense[] = {"", "s", "0", "-1", "nan", "inf", "1e30", "1 x", "1 2"};
    uint64_t value = 0;
    cr_expect(units_parse_time("1.5", &value) && value == 1500000);
    cr_expect(units_parse_time("100 ms", &value) && value == 100000);
    cr_expect(units_parse_time("2m", &value) && value == 120 * SECOND_US);
    cr_expect(units_parse_size("64", &value) && value == 64 * MIB);
    cr_expect(units_parse_size("512kb", &value) && value == 512 * KIB);
    for (size_t i = 0; i < COUNT_OF(nonsense); i++)
        cr_expect(!units_parse_time(nonsense[i], &value) && !units_parse_size(nonsense[i], &value),
                  "%s", nonsense[i]);
}

Test(base, printed_units_read_back_to_three_digits)
{
    cr_expect_str_eq(units_time(1250).text, "1.25 ms");
    cr_expect_str_eq(units_time(999700).text, "1.00 s");
    cr_expect_str_eq(units_size(64 * MIB).text, "64 MiB");
    for (int round = 0; round < 2000; round++) {
        uint64_t value = 1 + below((size_t)1 << below(31)), time_us = 0, size = 0;
        cr_assert(units_parse_time(units_time(value).text, &time_us) &&
                  units_parse_size(units_size(value).text, &size) &&
                  larger(larger(time_us, size), value) - smaller(smaller(time_us, size), value) <=
                      value / 90 + 1);
    }
}

Test(base, errors_show_their_place_and_keep_the_worst_kind)
{
    SCOPED_ERROR(error);
    error_at(&error, "a.yaml", bytes_of("one\n世界: x\n"), (struct place){2, 5}, "no");
    cr_expect_str_eq(error_text(&error), "a.yaml:2:5: no\n    2 | 世界: x\n      |       ^");
    errno = ENOSPC;
    error_machine_errno(&error, "cannot write");
    error_input(&error, "later");
    cr_expect(error.kind == ERROR_MACHINE && error.count == 3);
    expect_contains(error_text(&error), "\ncannot write: No space left on device\nlater");
}

Test(base, paths_are_taken_apart_and_joined)
{
    cr_expect_str_eq(path_join(&test_arena, "a/", "b"), "a/b");
    cr_expect_str_eq(path_join(&test_arena, "a", "/b"), "/b");
    cr_expect_str_eq(path_folder(&test_arena, "/a"), "/");
    cr_expect_str_eq(path_folder(&test_arena, "a"), ".");
    cr_expect_str_eq(path_extension("a.d/b"), "");
    cr_expect(path_is_within("/a/b", "/a") && path_is_within("/a", "/"));
    cr_expect_not(path_is_within("/ab", "/a"));
    cr_assert(folder_make("deep/cases") && folder_make("deep/x") && folder_make("x") &&
              symlink("deep/cases", "link") == 0);
    cr_expect_str_eq(path_beside(&test_arena, "deep/cases/s.yaml", "../x"), "deep/x");
    cr_expect_str_eq(path_beside(&test_arena, "link/s.yaml", "../x"), "link/../x");
}

Test(base, reading_stops_at_the_limit_and_at_odd_files)
{
    SCOPED_BUFFER(text);
    write_file("five", "12345");
    cr_assert(symlink("five", "link") == 0 && mkfifo("pipe", 0600) == 0);
    cr_expect(file_read("link", 5, &text) && bytes_are(buffer_bytes(&text), "12345"));
    cr_expect(!file_read("five", 4, &text) && errno == EFBIG);
    cr_expect(!file_read("/dev/zero", 10000, &text) && errno == EFBIG);
    cr_expect(!file_read_untrusted("link", 5, &text) && !file_read_untrusted("pipe", 5, &text));
}

Test(base, replacing_a_file_keeps_its_mode_and_its_links)
{
    write_file("file", "old");
    cr_assert(chmod("file", 0640) == 0 && symlink("file", "link") == 0);
    cr_assert(file_replace("link", bytes_of("new")));
    cr_expect_str_eq(shell("cat file; stat -c ' %%a' file; ls").out, "new 640\nfile\nlink\n");
}

Test(base, removing_a_folder_follows_no_link_and_reaches_any_depth)
{
    write_file("kept/file", "kept");
    cr_assert(folder_make("top") && chdir("top") == 0);
    for (int depth = 0; depth < 500; depth++)
        cr_assert(mkdir("long-name", 0700) == 0 && chdir("long-name") == 0);
    cr_assert(symlink(format("%s/kept", test_folder()), "link") == 0 && chmod(".", 0) == 0 &&
              chdir(test_folder()) == 0);
    cr_expect(folder_remove("top") && access("top", F_OK) != 0);
    cr_expect_str_eq(read_file("kept/file"), "kept");
}

Test(base, listing_is_in_natural_order_and_survives_a_loop)
{
    cr_assert_eq(shell("mkdir -p d/sub d/.git; touch d/b10 d/b9 d/sub/a d/.git/x; "
                       "ln -s .. d/sub/up; mkfifo d/pipe")
                     .status,
                 0);
    struct words found = {0};
    cr_assert(folder_list(&test_arena, "d", &found));
    cr_expect_str_eq(joined(&found), "[b9][b10][sub/a]");
}

static volatile sig_atomic_t deliveries;

static void count_delivery(int number)
{
    deliveries += number == SIGHUP;
}

Test(base, a_deferred_signal_arrives_after_the_outermost_resume)
{
    signal(SIGHUP, count_delivery);
    interrupt_defer();
    interrupt_defer();
    raise(SIGHUP);
    interrupt_resume();
    cr_expect(interrupt_is_pending() && deliveries == 0);
    interrupt_resume();
    cr_expect_eq(deliveries, 1);
}

/* Suites from pasted statements. */
#include "harness/base/text.h"
#include "judge/tests/support.h"

SUITE_IN_FOLDER(new);

#define BOARD_FUNCTION "int count(char** board, int boardSize, int* boardColSize)"

static struct run draft(const char *statement, const char *prototype)
{
    write_file("statement.txt", statement);
    return shell("rookjudge new statement.txt --function '%s'", prototype);
}

Test(new, every_spelling_of_an_example_gives_the_same_suite)
{
    static const char *const statements[] = {
        "Example 1:\n\nInput: [[\".\",\"p\"],[\"R\",\".\"]]\nOutput: 3\nExplanation:\n3 pawns.\n",
        "Input: board = [[\".\",\"p\"],\n  [\"R\",\".\"]]\n\nOutput: 3\n\nConstraints:\n",
        "示例 1：\r\n输入：[[\".\",\"p\"],[\"R\",\".\"]]\r\n输出：3\r\n解释：车能捕获 3 个卒。\r\n",
        "**示例 1：**\n\n**输入：**\\[\\[\".\",\"p\"\\],\\[\"R\",\".\"\\]\\]\n**输出：**3\n",
        "> **Input**: `board = [['.','p'],['R','.']]`\n> **Output**: `3`\n",
        "```\n输入：\n[\n[“.”，“p”],\n[“R”，“.”]\n]\n输出：3\n```\n",
        "<pre><strong>Input:</strong>&nbsp;board = "
        "[[&quot;.&quot;,&quot;p&quot;],[&quot;R&quot;,&quot;.&quot;]]\n<strong>Output:</strong> "
        "3</pre>",
        "### Input\n```text\n[[\".\",\"p\"],[\"R\",\".\"]]\n```\n### Output\n```\n3\n```\n",
        "The input is a board. Input: board\xc2\xa0= [[\".\",\"p\"],[\"R\",\".\"]] Output: 3.",
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        struct run run = draft(statements[i], BOARD_FUNCTION " {");
        cr_expect_str_eq(run.out,
                         "name: count\nfunction: " BOARD_FUNCTION "\ncases:\n  - name: example 1\n"
                         "    board: |\n      .p\n      R.\n    expected: 3\n",
                         "statement %zu: %s%s", i, run.out, run.err);
        cr_expect_str_empty(run.err);
    }
}

Test(new, its_suite_grades_a_solution)
{
    struct run run = draft("# 1. Two Sum\nReturn them in any order.\nInput: target = 9, nums = "
                           "[2,7,11]\nOutput: [0,1]\n"
                           "Input: nums = [3,3], target = 6\nOutput: [0,1]\n",
                           "int* twoSum(int* nums, int numsSize, int target, int* returnSize);");
    expect_contains(run.out, "name: 1. Two Sum\n");
    run = grade(run.out,
                "int* twoSum(int* a, int n, int t, int* size) { static int r[] = {1, 0}; *size = "
                "2; return r; }",
                "");
    expect_verdict(run, "AC", "");
    cr_expect_eq(number_at(candidate_named(run, NULL), "max_score"), 2);
}

Test(new, reads_answers_in_place_strings_and_design_problems)
{
    expect_contains(
        draft("Input: nums = [1,1,2]\nOutput: 2, nums = [1,2,_]\n",
              "int dedupe(int* nums, int numsSize)")
            .out,
        "result: nums\ncases:\n  - name: example 1\n    nums: [1, 1, 2]\n    expected: [1, 2]\n");
    expect_contains(draft("Input: name = \"a**b, #c\", typed = \"Output: \\\"\"\nOutput: true\n",
                          "bool f(char* name, char* typed)")
                        .out,
                    "    input:\n      name: \"a**b, #c\"\n      typed: \"Output: \\\"\"\n    "
                    "expected: true\n");
    expect_contains(
        draft("Input\n[\"Box\",\"put\",\"get\"]\n[[],[-2],[]]\n\nOutput\n[null,null,-2]"
              "\n\nExplanation\n",
              "typedef struct {} Box; Box* boxCreate() {} void boxPut(Box* obj, int v) {} int "
              "boxGet(Box* obj) {}")
            .out,
        "    calls: [Box, put, get]\n    args: [[], [-2], []]\n    expected: [null, null, -2]\n");
}

Test(new, says_what_it_could_not_read)
{
    struct run run = draft("Input: n = 1\nOutput: 2\nInput: n = [1]\nOutput: 2\nInput: n = "
                           "3\nOutput: see the picture\nInput: n = 4\n",
                           "int f(int n)");
    cr_expect_eq(run.status, 0);
    expect_contains(run.out, "example 1");
    expect_lacks(run.out, "example 2");
    expect_contains(run.err, "statement.txt:3:1: example 2 is left out: ");
    expect_contains(run.err, "statement.txt:5:1: example 3 is left out: its output is not a value");
    expect_contains(run.err, "statement.txt:7:1: example 4 is left out: it has no output");
    expect_refusal(draft("No examples here.", "int f(int n)"), "has no example");
    expect_refusal(draft("Input: 1, 2\nOutput: 3", "int f(int n)"),
                   "should have 1 value, but 2 could be read");
    expect_refusal(draft("Input: 1\nOutput: 3", "int f(FILE* n)"), "FILE");
    expect_refusal(shell("rookjudge new statement.txt"), "or --function");
}

Test(new, never_takes_part_of_a_number_for_the_whole)
{
    struct run run = draft("Input: n = 1\nOutput: 1,000\nInput: n = 2\nOutput: 2^31 - 1\n"
                           "Input: n = 10<sup>9</sup>\nOutput: 3\nInput: n = 4\nOutput: 1 / 2\n"
                           "Input: n = 5, pos = 1\nOutput: 0\nInput: n = 6\nOutput: −3\n",
                           "int f(int n)");
    expect_contains(run.out, "cases:\n  - name: example 6\n    n: 6\n    expected: -3\n");
    expect_contains(run.err, "example 5 is left out: the function has no parameter \"pos\"");
}

Test(new, reads_older_and_mirrored_spellings)
{
    static const char *const rows[][3] = {
        {"输入：(2 -> 4) + (5 -> -6)\n输出：7->0->NULL",
         "struct ListNode* f(struct ListNode* a, struct ListNode* b)",
         "a: [2, 4]\n    b: [5, -6]\n    expected: [7, 0]\n"},
        {"Input: K = 1, max\\_n = 2\nOutput: 3", "int f(int max_n, int k)", "max_n: 2\n    k: 1\n"},
        {"输入：a = 【1，2】\n输出：3", "int f(int* a, int aSize)", "a: [1, 2]\n"},
        {"<b>Input:</b> &quot;it&#x27;s&quot;\nOutput: 3", "int f(char* s)", "s: \"it's\"\n"},
        {"---\ntags: x\n---\n\n<!-- start -->\n\n# [7. Seven](link)\nInput: 1\nOutput: 2",
         "int f(int n)", "name: 7. Seven\n"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_contains(draft(rows[i][0], rows[i][1]).out, rows[i][2]);
}

Test(new, any_order_counts_only_when_said_of_the_answer)
{
    static const char *const sentences[] = {"Make the moves in any order. Return the scores.",
                                            "Return them in <b>any</b>\norder.",
                                            "按 **任意** 顺序返回。"};
    for (size_t i = 0; i < COUNT_OF(sentences); i++) {
        struct run run = draft(format("%s\nInput: 1\nOutput: [1]", sentences[i]),
                               "int* f(int n, int* returnSize)");
        cr_expect_eq(strstr(run.out, "check: unordered") != NULL, i > 0, "%s", sentences[i]);
    }
}

Test(new, html_is_read_as_a_browser_shows_it)
{
    static const char *const statements[] = {
        "<p><strong>Input:</strong> <span style=\"\n  color: red;\n\">s = &quot;a&lt;b "
        "&amp;&eacute;&quot;</span></p>\n<p><b>Output:</b> 12</p>",
        "<p>Input: s = \"a&#60;b&nbsp;&#x26;é\"</p><p>Output: 1<span "
        "class=\"a>b\">2</span></p><p>3 is wrong.</p>",
        "<pre>\nInput: s = \"<u>a&lt;</u>b &amp;é\"\nOutput: 12\n</pre>",
        "<!DOCTYPE html><meta charset=latin1><script>Input: 1</script><!-- Input: 2 -->\nInput: s "
        "= \"a&lt;b &amp;é\"<br>Output:<br>12<br>3",
        "# Title\n\n<pre><b>Input</b>&#58; s = \"a&lt;b &amp;\u200bé\"\n<b>Output</b>&#58; "
        "12</pre>\n```cpp\nvector<int> a;\n```",
        "<b>Input:</b>\ns = \"a<b&#32;&amp;é\"\n<b>Output:</b> 12",
        "<p>In<i>put</i>: s = \"a&lt;b &amp;é\"</p><p>Out<i>put</i>: 12</p>",
        "Input: s = &#34;a&lt;b &amp;é&#34;\nOutput: 12",
        "Input: s = \"a&lt;b &amp;é\"\nOutput: 1<mark>2</mark>",
        "**Input:** s = \"<u>a</u>&lt;b &amp;é\"\n**Output:** 12",
        "Input: s = \"a<b\u00a0&é\"\nOutput:\u200912",
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        struct run run = draft(statements[i], "int f(char* s)");
        cr_expect(
            text_ends_with(run.out,
                           "cases:\n  - name: example 1\n    s: \"a<b &é\"\n    expected: 12\n"),
            "statement %zu: %s%s", i, run.out, run.err);
        cr_expect_str_empty(run.err, "%s", run.err);
    }
}

Test(new, plain_examples_keep_what_looks_like_html)
{
    static const char *const statements[] = {
        "A quote is written &quot; and bold ends with </b>.\nInput: s = \"%s\"\nOutput: 7",
        "<p>Up to 10<sup>4</sup>.</p>\n\n```\nInput: s = \"%s\"\nOutput: 7\n```",
        "Input: s = “%s”\nOutput: 7\nExplanation: the output: counts <b> too.",
        "**Input:** `s = \"%s\"`\n**Output:** 7",
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        SCOPED_BUFFER(text);
        buffer_add_replacing(&text, bytes_of(statements[i]), "%s", "<u>a&amp;b</u>");
        expect_contains(draft(text.data, "int f(char* s)").out, "<u>a&amp;b</u>");
    }
}

Test(new, a_message_has_the_line_of_the_html)
{
    struct run run = draft("<p\n>Input: n = 1</p><p>Output: 2</p>\n<p\nclass=x>Input: n = "
                           "2</p>\n<p>Output: 1<sub>2</sub></p>\n"
                           "<pre>\nInput: n = 3\nOutput: 2**31</pre>",
                           "int f(int n)");
    expect_contains(run.err, "statement.txt:4:1: example 2 is left out");
    expect_contains(run.err, "statement.txt:7:1: example 3 is left out");
}

Test(new, a_statement_in_a_legacy_encoding_takes_the_option)
{
    const char *statement = "\xca\xe4\xc8\xeb: 1\n\xca\xe4\xb3\xf6: 2\n";
    expect_refusal(draft(statement, "int f(int n)"), "--encoding");
    expect_contains(
        shell("rookjudge new statement.txt --function 'int f(int n)' --encoding GBK").out,
        "expected: 2");
}

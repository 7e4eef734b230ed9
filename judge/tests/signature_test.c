/* Signatures in other languages than C, in a suite and in `new`. */
#include "judge/grading/load.h"
#include "judge/tests/host.h"

SUITE_IN_FOLDER(signature);

static const char *in_c(const char *yaml)
{
    SCOPED(suite_free) struct suite suite = {0};
    SCOPED_ERROR(error);
    const char *all = "";
    if (!suite_load_text(&suite, "s.yaml", bytes_of(yaml), &error))
        return format("%s", error_text(&error));
    for (size_t i = 0; i < suite.function_count; i++)
        all = format("%s%s;", all, suite.functions[i].signature.prototype.text);
    return all;
}

#define LIST_CASE "\ncases: [{a: [1], expected: 1}]"
#define OF_LIST "int f(int* a, int aSize);"
#define STACK_CASE "\ncases: [{calls: [Box, put], args: [[1], [x]], expected: [null, true]}]"
#define STACK "Box* boxCreate(int n);bool boxPut(Box* obj, char* s);void boxFree(Box* obj);"

Test(signature, each_language_gives_the_same_prototype)
{
    static const char *const rows[][2] = {
        {"function: \"def f(self, a: List[int]) -> int\"" LIST_CASE, OF_LIST},
        {"function: def f(self, a: list[int]) -> int:" LIST_CASE, OF_LIST},
        {"function: def f(a, depth=0)" LIST_CASE, OF_LIST},
        {"function: int f(const std::vector<int> &a)" LIST_CASE, OF_LIST},
        {"function: public static int f(final List<Integer> a)" LIST_CASE, OF_LIST},
        {"function: int f(int[] a)" LIST_CASE, OF_LIST},
        {"function: var f = function(a)" LIST_CASE, OF_LIST},
        {"function: const f = (a) =>" LIST_CASE, OF_LIST},
        {"function: |\n  /** @param {number[]} a\n   * @return {number} */\n  var f = function(a) "
         "{};\n"
         "cases: [{a: [0.5], expected: 3000000000}]",
         "long long f(double* a, int aSize);"},
        {"function: |\n  class Solution(object):\n    def f(self, root):\n      \"\"\"\n      "
         ":type root: TreeNode\n"
         "      :rtype: None Do not return anything\n      \"\"\"\ncases: [{root: []}]",
         "void f(struct TreeNode* root);"},
        {"function: \"def f(a: List[List[str]]) -> bool\"\ncases: [{a: [[a], [b]]}]",
         "bool f(char** a, int aSize, int* aColSize);"},
        {"function: \"def f(a: List[List[str]]) -> bool\"\ncases: [{a: [[a], []]}]",
         "bool f(char*** a, int aSize, int* aColSize);"},
        {"function: List<String> f(long n)\ncases: [{n: 1}]",
         "char** f(long long n, int* returnSize);"},
        {"functions: [class Box, Box(int n), boolean put(String s)]" STACK_CASE, STACK},
        {"functions: |\n  class Box {\n    public Box(int n) {}\n    public boolean put(String s) "
         "{}\n    private void own() {}\n  }" STACK_CASE,
         STACK},
        {"functions: |\n  var Box = function(n) {};\n  Box.prototype.put = function(s) "
         "{};" STACK_CASE,
         STACK},
        {"functions:\n  - class Box\n  - def __init__(self, n)\n  - def put(self, s)" STACK_CASE,
         STACK},
        {"function: \"def f(a: Employee) -> int\"" LIST_CASE,
         "s.yaml:1:16: the type Employee of a is not supported"},
        {"function: def inorder(root)\ncases: [{root: [1], expected: [1]}]", "int* inorder("},
        {"function: def f(a, b)" LIST_CASE, "no case shows the type of b"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_contains(in_c(rows[i][0]), rows[i][1]);
}

Test(signature, new_finds_it_among_a_solutions_helpers)
{
    static const char *const rows[][3] = {
        {"a.py",
         "class Solution:\n    def low(self, a):\n        return min(a)\n\n    def least(self, "
         "a):\n        return self.low(a)\n",
         "function: \"def least(self, a: List[int]) -> int\""},
        {"a.java",
         "class Pair { int x() { return 0; } }\nclass Solution {\n  int[] seen = new int[9];\n  "
         "private int low(int[] a) { return 0; }\n"
         "  public int least(int[] a) { return low(a); }\n}\n",
         "function: int least(int[] a)"},
        {"a.cpp",
         "int init = [] { return 0; }();\nclass Solution {\n  int low(vector<int> &a) { return 0; "
         "}\npublic:\n"
         "  int least(vector<int>& a) { return low(a); }\n};\n",
         "function: int least(vector<int>& a)"},
        {"a.js",
         "function low(a) { return 0; }\nvar least = function(a) { return low(a); "
         "};\nconsole.log(least([1]));\n",
         "function: \"function least(a: number[]): number\""},
        {"b.py", "def least(a):\n    return a.left.val\n", "least(a: TreeNode) -> int"},
        {"a.c",
         "static int low(int x, int y) { return x; }\nint least(int* a, int aSize) { return 0; "
         "}\nint main(void) {}\n",
         "function: int least(int* a, int aSize)"},
    };
    write_file("statement.txt", "Input: a = [5,2]\nOutput: [2,2]\n");
    expect_contains(
        shell("rookjudge new statement.txt --function 'function f(a) { a[0] = 2; }'").out,
        "f(a: number[]): void");
    write_file("statement.txt", "Input: a = [5,2]\nOutput: 2\n");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file(rows[i][0], rows[i][1]);
        expect_contains(shell("rookjudge new statement.txt %s", rows[i][0]).out, rows[i][2]);
        expect_contains(
            shell("rookjudge new statement.txt --function \"$(cat %s)\"", rows[i][0]).out,
            rows[i][2]);
    }
}

Test(signature, new_weighs_what_the_statement_says_of_answers)
{
    static const char *const rows[][3] = {
        {"Return them in any arbitrary order.", "check: unordered ", NULL},
        {"The order of the output does not matter.", "check: unordered ", NULL},
        {"返回这些数，顺序不限。", "check: unordered ", NULL},
        {"The numbers in the lists may be returned in any order.", "check: unordered-deep", NULL},
        {"Return it after the swaps, which you may make in any order.", NULL,
         "if this is about the answer"},
        {"If there are multiple answers, return any of them.", NULL, "needs a \"checker\""},
        {"Any answer within 10^-5 will be accepted.", NULL, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file("statement.txt", format("%s\n\nInput: n = 1\nOutput: [[1]]\n", rows[i][0]));
        struct run run = shell("rookjudge new statement.txt --function 'def f(n)'");
        (rows[i][1] ? expect_contains : expect_lacks)(run.out, rows[i][1] ? rows[i][1] : "check:");
        (rows[i][2] ? expect_contains : expect_lacks)(run.err, rows[i][2] ? rows[i][2] : "warning");
    }
}

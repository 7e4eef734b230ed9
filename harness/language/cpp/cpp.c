#include "harness/base/embed.h"
#include "harness/language/c/recipe.h"
#include "harness/language/c/source.h"
#include "harness/language/c/test_build.h"
#include "harness/language/cpp/stub.h"

#define PRELUDE_FILE GENERATED_PREFIX "prelude.hpp"
#define DRIVER_HEADER GENERATED_PREFIX "driver.hpp"

EMBED(cpp_prelude, "harness/language/cpp/prelude.hpp")
EMBED(cpp_driver, "harness/language/cpp/driver.hpp")

static struct named_file header(size_t index)
{
    const struct named_file files[] = {
        {PRELUDE_FILE, cpp_prelude()}, {DRIVER_HEADER, cpp_driver()}, {0}};
    return files[index];
}

static const struct c_dialect dialect = {
    .name = "c++",
    /* -g1 is what turns an uncaught exception's addresses into a line. g++ 8 knows C++20 only as
       2a. */
    .flags = "-std=gnu++2a -O2 -g1 -gdwarf-4",
    .older_standard = "-std=gnu++17",
    .newer_standard = "-std=gnu++2b",
    .prelude_name = PRELUDE_FILE,
    .preloaded = "libstdc++.so.6",
    .header = header,
    .write_call = cpp_stub_write_call,
    .stub_start = "#include \"" DRIVER_HEADER "\"\n",
    .node_members =
        {
            [LEAF_LIST] = "int val; ListNode *next; ListNode(int x = 0, ListNode *n = nullptr) : "
                          "val(x), next(n) {}",
            [LEAF_TREE] = "int val; TreeNode *left, *right; TreeNode(int x = 0, TreeNode *l = "
                          "nullptr, TreeNode *r = nullptr) : val(x), left(l), right(r) {}",
            [LEAF_NARY_TREE] = "int val; std::vector<Node *> children; Node(int x = 0, "
                               "std::vector<Node *> c = {}) : val(x), children(c) {}",
            [LEAF_GRAPH] = "int val; std::vector<Node *> neighbors; Node(int x = 0, "
                           "std::vector<Node *> n = {}) : val(x), neighbors(n) {}",
            [LEAF_RANDOM_LIST] = "int val; Node *next, *random; Node(int x = 0, Node *n = nullptr, "
                                 "Node *r = nullptr) : val(x), next(n), random(r) {}",
            [LEAF_NEXT_TREE] =
                "int val; Node *left, *right, *next; Node(int x = 0, Node *l = nullptr, Node *r = "
                "nullptr, Node *n = nullptr) : val(x), left(l), right(r), next(n) {}",
            [LEAF_MULTILEVEL_LIST] =
                "int val; Node *prev, *next, *child; Node(int x = 0, Node *p = nullptr, Node *n = "
                "nullptr, Node *c = nullptr) : val(x), prev(p), next(n), child(c) {}",
        },
};

static bool prepare(struct kit *kit, const struct build_spec *spec, struct sandbox_set *sandboxes,
                    struct error *error)
{
    (void)spec;
    return c_compiler_prepare(kit, &dialect, sandboxes, error);
}

const struct language language_cpp = {
    .name = "C++",
    .key = "cpp",
    .extensions = ".cpp .cc .cxx .c++",
    .compiler_variable = "CXX",
    .compilers = "c++ g++ clang++",
    .package = "g++",
    .shared_name = PRELUDE_FILE ".gch",
    .usual_start = "#include <bits/stdc++.h>\n",
    .out_of_memory = "std::bad_alloc",

    .can_sanitize = true,
    .keeps_c_rules = true,
    .tool_environment = "LC_ALL=C CCACHE_DISABLE=1",
    .has_headers = true,
    .has_main = true,
    .imports = c_source_includes,
    .recipe = &(const struct recipe){prepare, c_recipe_build, c_compiler_explain, c_test_list,
                                     c_test_build},
    .contest_flags = "-std=gnu++2b -DONLINE_JUDGE",
    .contest_extension = ".C",
    .trials = {{"programs", "#include <iostream>\nint main() { std::cout << 42; }\n",
                .proof = "compiled and ran one"}},
};

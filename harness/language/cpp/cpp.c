#include "harness/language/c/source.h"
#include "harness/language/cpp/recipe.h"

const struct language language_cpp = {
    .name = "C++",
    .key = "cpp",
    .extensions = ".cpp .cc .cxx .c++",
    .compiler_variable = "CXX",
    .compilers = "c++ g++ clang++",
    .package = "g++",
    .shared_name = CPP_PRELUDE_FILE ".gch",
    .out_of_memory = "std::bad_alloc",

    .can_sanitize = true,
    .tool_environment = "LC_ALL=C CCACHE_DISABLE=1",
    .has_headers = true,
    .has_main = true,
    .imports = c_source_includes,
    .recipe = &recipe_for_cpp,
    .contest_flags = "-std=gnu++2b -DONLINE_JUDGE",
    .contest_extension = ".C",
    .trials = {{"programs", "#include <iostream>\nint main() { std::cout << 42; }\n",
                .proof = "compiled and ran one"}},
};

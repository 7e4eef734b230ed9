#include "harness/language/c/recipe.h"
#include "harness/language/c/source.h"

const struct language language_c = {
    .name = "C",
    .key = "c",
    .extensions = ".c",
    .compiler_variable = "CC",
    .compilers = "cc gcc clang",
    .package = "gcc and libc6-dev",

    .can_sanitize = true,
    .tool_environment = "LC_ALL=C CCACHE_DISABLE=1",
    .has_headers = true,
    .has_main = true,
    .imports = c_source_includes,
    .recipe = &recipe_for_c,
    .is_required = true,
    .takes_cflags = true,
    .contest_flags = "-DONLINE_JUDGE",
    .trials = {{"programs", "int main(void) { return puts(\"42\") < 0; }\n",
                .proof = "compiled and ran one"},
               {"uthash",
                "struct s { UT_hash_handle hh; };\nint main(void) { return puts(\"42\") < 0; }\n",
                .proof = "for solutions that use it",
                .advice = "Install uthash-dev, if solutions use it."},
               {"--sanitize",
                "int main(int count, char **words) { char *volatile p = malloc(8); return p[7 + "
                "count]; }\n",
                .proof = "caught a read past the end, at its line",
                .advice = "It needs the compiler's ASan library, and binutils.",
                .is_sanitized = true}},
};

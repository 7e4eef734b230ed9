#include "harness/base/embed.h"
#include "harness/language/c/recipe.h"
#include "harness/language/c/source.h"
#include "harness/language/c/test_build.h"

#define PRELUDE_FILE GENERATED_PREFIX "prelude.h"

EMBED(c_prelude, "harness/language/c/prelude.h")

static struct named_file header(size_t index)
{
    return index ? (struct named_file){0} : (struct named_file){PRELUDE_FILE, c_prelude()};
}

const struct c_dialect c_dialect = {
    .name = "c",
    .flags = "-std=gnu17 -O2",
    .prelude_name = PRELUDE_FILE,
    .header = header,
    .write_call = c_stub_write_call,
    .stub_start = "",
    .is_c = true,
};

static bool prepare(struct kit *kit, const struct build_spec *spec, struct sandbox_set *sandboxes,
                    struct error *error)
{
    (void)spec;
    return c_compiler_prepare(kit, &c_dialect, sandboxes, error);
}

const struct language language_c = {
    .name = "C",
    .key = "c",
    .extensions = ".c",
    .compiler_variable = "CC",
    .compilers = "cc gcc clang",
    .package = "gcc and libc6-dev",
    .shared_name = PRELUDE_FILE ".gch",
    .can_sanitize = true,
    .keeps_c_rules = true,
    .tool_environment = "LC_ALL=C CCACHE_DISABLE=1",
    .has_headers = true,
    .has_main = true,
    .imports = c_source_includes,
    .recipe = &(const struct recipe){prepare, c_recipe_build, c_compiler_explain, c_test_list,
                                     c_test_build},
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

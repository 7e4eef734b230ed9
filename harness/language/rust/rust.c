#include "harness/language/commands/recipe.h"

const struct language language_rust = {
    .name = "Rust",
    .key = "rust",
    .extensions = ".rs",
    .compiler_variable = "RUSTC",
    .compilers = "rustc",
    .package = "rustc",
    .locate = "--print sysroot | sed 's|$|/bin/rustc|'",
    .has_own_home = true,
    /* The linker gets a full path: with a bare name, rustc needs a kind of socket that the sandbox
     * may refuse. Cargo's edition is tried first, and then plain rustc's. */
    .compile = "/bin/sh -c 'set -- -Clinker=$(command -v cc) \"$@\"; "
               "case $* in *--edition*) exec \"$0\" \"$@\";; esac; "
               "\"$0\" --edition=2021 \"$@\" || \"$0\" \"$@\" 2>/dev/null' "
               "{compiler} -O -Clink-arg=-s --crate-name main {flags} -o product {entry}",
    .run = "{product}",
    .out_of_memory = "memory allocation of",
    .recipe = &recipe_by_commands,
    .has_main = true,
    .trials = {{"programs", "fn main() { println!(\"42\"); }\n", .proof = "compiled and ran one"}},
};

#include "harness/language/commands/recipe.h"

/* From 1.20, Go compiles its own library into a cache. That is done once, before any submission is
 * near. Each build then gets a copy, so none can leave anything for another. */
#define USUAL_PACKAGES                                                                     \
    "bufio bytes cmp container/heap container/list errors fmt io io/ioutil log maps math " \
    "math/big math/bits math/rand os regexp slices sort strconv strings sync time unicode"
#define OWN_CACHE "export GOCACHE=$PWD/cache; "

const struct language language_go = {
    .name = "Go",
    .key = "go",
    .extensions = ".go",
    .compiler_variable = "GO",
    .compilers = "go",
    .package = "golang-go",
    .locate = "env GOROOT | sed 's|$|/bin/go|'",
    .reads = "/usr/share/go /usr/share/go-*",
    .has_own_home = true,
    .environment = "GOMAXPROCS=1",
    /* GO_TELEMETRY_CHILD keeps Go from starting its telemetry process. */
    .tool_environment = "CGO_ENABLED=0 GOTOOLCHAIN=local GOPROXY=off GOENV=off "
                        "GOFLAGS=-buildvcs=false GO_TELEMETRY_CHILD=2",
    .share = "/bin/sh -c '" OWN_CACHE "mkdir cache; usual=$(\"$0\" list -e -f \"{{if not "
             ".Error}}{{.ImportPath}}{{end}}\" " USUAL_PACKAGES ") && "
             "\"$0\" build $usual && tar -cf product cache' {compiler}",
    .shared_name = GENERATED_PREFIX "cache.tar",
    /* The entry's folder is one package. If that does not build, the entry may stand alone. */
    .compile = "/bin/sh -c '" OWN_CACHE
               "tar -xf {shared}; out=$PWD/product entry=$1; shift; cd \"${entry%/*}\" || exit; "
               "build() { \"$0\" build -buildmode=exe -ldflags=-s -o \"$out\" \"$@\"; }; "
               "said=$(build \"$@\" ./*.go 2>&1) || build \"$@\" \"./${entry##*/}\" 2>/dev/null || "
               "{ printf \"%s\\n\" \"$said\" >&2; exit 1; }' "
               "{compiler} {entry} {flags}",
    .run = "{product}",
    .threads = 10,
    .grace_bytes = 8 * MIB,
    .out_of_memory = "out of memory",
    .probes_sockets = true,
    .recipe = &recipe_by_commands,
    .has_main = true,
    .trials = {{"programs", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(42) }\n",
                .proof = "compiled and ran one"}},
};

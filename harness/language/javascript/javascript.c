#include "harness/base/embed.h"
#include "harness/language/commands/recipe.h"

#define FOLDER "harness/language/javascript/"

EMBED(wire_js, FOLDER "wire.js")
EMBED(nodes_js, FOLDER "nodes.js")
EMBED(packages_js, FOLDER "packages.js")
EMBED(calls_js, FOLDER "calls.js")
EMBED(check_js, FOLDER "check.js")
EMBED(driver_js, FOLDER "driver.js")

static struct named_file javascript_files(size_t index)
{
    const struct named_file files[] = {{"wire.js", wire_js()},
                                       {"nodes.js", nodes_js()},
                                       {"packages.js", packages_js()},
                                       {"calls.js", calls_js()},
                                       {"check.js", check_js()},
                                       {"driver.js", driver_js()},
                                       {0}};
    return files[index];
}

const struct language language_javascript = {
    .name = "JavaScript",
    .key = "javascript",
    .extensions = ".js .cjs .mjs",
    .compiler_variable = "NODE",
    .compilers = "node nodejs",
    .package = "nodejs",
    .locate = "-p process.execPath",
    .reads = "/usr/share/nodejs",
    .environment = "OPENSSL_CONF=/dev/null UV_USE_IO_URING=0 UV_THREADPOOL_SIZE=1",
    /* With this ending, a submission's package.json cannot make it an ES module. */
    .shared_name = GENERATED_PREFIX "driver.cjs",
    .compile = "{compiler} {flags} {shared} build {task} {libraries} {sources}",
    .run = "{compiler} --v8-pool-size=1 --max-old-space-size={heap_mib} --max-semi-space-size=8 "
           "--stack-size={stack_kib} {flags} {shared} run {task} {product}",
    .driver_file = javascript_files,
    .threads = 10,
    .grace_us = 30 * MILLISECOND_US,
    .grace_bytes = 32 * MIB,
    .out_of_memory = "heap out of memory",
    .recipe = &recipe_by_commands,
    .has_runtime = true,
    .can_stay = true,
    .trials = {{"programs", "console.log(42);\n", .proof = "compiled and ran one"}},
};

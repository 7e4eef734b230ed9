#include "harness/base/embed.h"
#include "harness/language/commands/recipe.h"

#define FOLDER "harness/language/java/"

EMBED(build_java, FOLDER "RookjudgeBuild.java")
EMBED(driver_java, FOLDER "RookjudgeDriver.java")
EMBED(nodes_java, FOLDER "RookjudgeNodes.java")
EMBED(program_java, FOLDER "RookjudgeProgram.java")
EMBED(turns_java, FOLDER "RookjudgeTurns.java")
EMBED(types_java, FOLDER "RookjudgeTypes.java")
EMBED(values_java, FOLDER "RookjudgeValues.java")
EMBED(warm_up_java, FOLDER "RookjudgeWarmUp.java")

static struct named_file java_files(size_t index) {
    const struct named_file files[] = {{"RookjudgeBuild.java", build_java()},
                                       {"RookjudgeDriver.java", driver_java()},
                                       {"RookjudgeNodes.java", nodes_java()},
                                       {"RookjudgeProgram.java", program_java()},
                                       {"RookjudgeTurns.java", turns_java()},
                                       {"RookjudgeTypes.java", types_java()},
                                       {"RookjudgeValues.java", values_java()},
                                       {"RookjudgeWarmUp.java", warm_up_java()},
                                       {0}};
    return files[index];
}

/* The JVM gets one collector thread, writes no files in /tmp, and complains on standard error. */
#define JVM                                                                                  \
    "-XX:+UseSerialGC -XX:-UsePerfData -XX:-UseContainerSupport -XX:ActiveProcessorCount=1 " \
    "-XX:+DisplayVMOutputToStderr -Xlog:disable -Xshare:auto -Dfile.encoding=UTF-8"
#define TOOL_JVM \
    "-J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Xmx256m -J-Xms32m"

const struct language language_java = {
        .name = "Java",
        .key = "java",
        .extensions = ".java",
        .compiler_variable = "JAVAC",
        .compilers = "javac",
        .package = "default-jdk-headless",
        .locate =
                "-J-XshowSettings:properties -version 2>&1 | sed -n 's|^ *java.home = "
                "\\(.*\\)|\\1/bin/javac|p'",
        .reads = "/etc/java* /etc/crypto-policies",
        .share = "/bin/sh -c '{home}/javac " TOOL_JVM
                 " -XDstringConcat=inline -encoding UTF-8 -d classes {stage}*.java && "
                 "{home}/jar " TOOL_JVM " -c -0 -M -f product -C classes .'",
        .shared_name = GENERATED_PREFIX "driver.jar",
        .resident = "{home}/java " JVM
                    " -XX:TieredStopAtLevel=1 -Xmx512m -Xms64m -cp {shared} RookjudgeBuild",
        .compile = "{task} {stage}{libraries} {sources} -- {flags}",
        .run = "{home}/java " JVM
               " -Djava.io.tmpdir=. -Xmx{heap_mib}m -Xms{heap_mib}m -Xmn16m -Xss{stack_kib}k "
               "{runtime_flags} -cp "
               "{shared}:{stage}" GENERATED_PREFIX
               "classes:{stage}{libraries} RookjudgeDriver {task} {product}",
        .runtime_flags =
                "-[ed]a -[ed]a:* -[ed]sa -*assertions* -D* -Xss* -Xm[snx]* -XX:* -Xint "
                "--enable-preview",
        .driver_file = java_files,
        .probes_sockets = true,
        .threads = 16,
        .grace_us = 150 * MILLISECOND_US,
        .grace_bytes = 48 * MIB,
        .recipe = &recipe_by_commands,
        .has_runtime = true,
        .can_stay = true,
        .has_main = true,
        .trials = {{"programs",
                    "class Main { public static void main(String[] words) { "
                    "System.out.println(42); } }\n",
                    .proof = "compiled and ran one"}},
};

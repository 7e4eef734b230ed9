#include "harness/compile/language.h"

#include "harness/base/embed.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/c/recipe.h"
#include "harness/language/cpp/recipe.h"

EMBED(java_driver, "harness/language/java/RookjudgeDriver.java")
EMBED(java_values, "harness/language/java/RookjudgeValues.java")
EMBED(java_build, "harness/language/java/RookjudgeBuild.java")
EMBED(javascript_driver, "harness/language/javascript/driver.js")
EMBED(python_driver, "harness/language/python/driver.py")

static struct named_file java_files(size_t index)
{
    const struct named_file files[] = {{"RookjudgeDriver.java", java_driver()},
                                       {"RookjudgeValues.java", java_values()},
                                       {"RookjudgeBuild.java", java_build()},
                                       {0}};
    return files[index];
}

static struct named_file javascript_files(size_t index)
{
    return index ? (struct named_file){0}
                 : (struct named_file){GENERATED_PREFIX "driver.js", javascript_driver()};
}

static struct named_file python_files(size_t index)
{
    return index ? (struct named_file){0}
                 : (struct named_file){GENERATED_PREFIX "driver.py", python_driver()};
}

/* One collector thread and no files in /tmp; and its own messages go to standard error. */
#define JVM                                                                                  \
    "-XX:+UseSerialGC -XX:-UsePerfData -XX:-UseContainerSupport -XX:ActiveProcessorCount=1 " \
    "-XX:+DisplayVMOutputToStderr -Xlog:disable -Xshare:auto -Dfile.encoding=UTF-8"
#define TOOL_JVM \
    "-J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Xmx256m -J-Xms32m"

const struct language languages[] = {
    {
        .name = "C",
        .key = "c",
        .extensions = ".c",
        .compiler_variable = "CC",
        .compilers = "cc gcc clang",
        .package = "gcc and libc6-dev",
        .trial = "int main(void) { return puts(\"42\") < 0; }\n",
        .can_sanitize = true,
        .prepare = c_prepare,
        .build = c_build,
    },
    {
        .name = "C++",
        .key = "cpp",
        .extensions = ".cpp .cc .cxx .c++",
        .compiler_variable = "CXX",
        .compilers = "c++ g++ clang++",
        .package = "g++",
        .preload = "libstdc++.so.6",
        .shared_name = CPP_PRELUDE_FILE ".gch",
        .out_of_memory = "std::bad_alloc",
        .trial = "#include <iostream>\nint main() { std::cout << 42; }\n",
        .can_sanitize = true,
        .prepare = cpp_prepare,
        .build = cpp_build,
    },
    {
        .name = "Java",
        .key = "java",
        .extensions = ".java",
        .compiler_variable = "JAVAC",
        .compilers = "javac",
        .package = "default-jdk-headless",
        .locate = "-J-XshowSettings:properties -version 2>&1 | sed -n 's|^ *java.home = "
                  "\\(.*\\)|\\1/bin/javac|p'",
        .reads = "/etc/java* /etc/crypto-policies",
        .share = "/bin/sh -c '{home}/javac " TOOL_JVM
                 " -XDstringConcat=inline -encoding UTF-8 -d classes {stage}*.java && "
                 "{home}/jar " TOOL_JVM " -c -0 -M -f product -C classes .'",
        .shared_name = GENERATED_PREFIX "driver.jar",
        .compile = "{home}/java " JVM " -XX:TieredStopAtLevel=1 -Xmx512m -Xms64m -cp {shared} "
                   "RookjudgeBuild {task} {sources} -- {flags}",
        .run = "{home}/java " JVM " -Xmx{heap_mib}m -Xms{heap_mib}m -Xmn16m -Xss{stack_kib}k -cp "
               "{shared} RookjudgeDriver {task} {product}",
        .driver_file = java_files,
        .probes_sockets = true,
        .grace_us = 150 * MILLISECOND_US,
        .grace_bytes = 48 * MIB,
        .trial =
            "class Main { public static void main(String[] words) { System.out.println(42); } }\n",
    },
    {
        .name = "JavaScript",
        .key = "javascript",
        .extensions = ".js .cjs .mjs",
        .compiler_variable = "NODE",
        .compilers = "node nodejs",
        .package = "nodejs",
        .locate = "-p process.execPath",
        .reads = "/usr/share/nodejs",
        .environment = "OPENSSL_CONF=/dev/null UV_USE_IO_URING=0 UV_THREADPOOL_SIZE=1",
        .shared_name = GENERATED_PREFIX "driver.js",
        .compile = "{compiler} {flags} {shared} build {task} {sources}",
        .run =
            "{compiler} --v8-pool-size=1 --max-old-space-size={heap_mib} --max-semi-space-size=8 "
            "--stack-size={stack_kib} {flags} {shared} run {task} {product}",
        .driver_file = javascript_files,
        .grace_us = 30 * MILLISECOND_US,
        .grace_bytes = 32 * MIB,
        .out_of_memory = "heap out of memory",
        .trial = "console.log(42);\n",
    },
    {
        .name = "Python",
        .key = "python",
        .extensions = ".py .py3",
        .compiler_variable = "PYTHON",
        .compilers = "python3 python",
        .package = "python3",
        .locate = "-I -c 'import sys; print(sys.executable)'",
        .environment = "PYTHONHASHSEED=0 PYTHONUTF8=1",
        .share = "{compiler} -sB {stage}" GENERATED_PREFIX "driver.py share",
        .shared_name = GENERATED_PREFIX "driver.pyc",
        .compile = "{compiler} -sB {flags} {shared} build {task} {sources}",
        .run = "{compiler} -sB {flags} {shared} run {task} {product}",
        .driver_file = python_files,
        .grace_us = 10 * MILLISECOND_US,
        .grace_bytes = 2 * MIB,
        .trial = "print(42)\n",
    },
    {0},
};

_Static_assert(COUNT_OF(languages) <= LANGUAGE_MOST, "raise LANGUAGE_MOST");

const struct language *language_of(const char *path)
{
    for (const struct language *language = languages; language->name; language++) {
        struct bytes rest = bytes_of(language->extensions), extension;
        while (text_next_word(&rest, &extension))
            if (bytes_are(extension, path_extension(path)))
                return language;
    }
    return NULL;
}

const struct language *language_of_files(struct named_files files)
{
    size_t counts[LANGUAGE_MOST] = {0}, most = 0;
    for (size_t i = 0; i < files.count; i++)
        if (language_of(files.items[i].name))
            counts[language_of(files.items[i].name) - languages]++;
    for (size_t i = 0; i < LANGUAGE_MOST; i++)
        most = counts[i] > counts[most] ? i : most;
    return &languages[most];
}

struct words language_keys(struct arena *arena)
{
    struct words keys = {0};
    for (const struct language *language = languages; language->name; language++)
        words_add(arena, &keys, language->key);
    return keys;
}

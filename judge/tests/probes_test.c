/* The same ways out of the sandbox, tried in each language but C, under each layer alone. */
#include <arpa/inet.h>
#include <signal.h>

#include "harness/base/text.h"
#include "judge/tests/host.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(probes);

struct probe {
    const char *way;
    const char *on;
    const char *verdicts; /* a runtime may be ended at the call, or see it fail */
    bool needs_sandbox;   /* with none, it gets out */
};

static int listen_on_loopback(unsigned *port)
{
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {0}};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    cr_assert(fd >= 0 && bind(fd, (void *)&address, size) == 0 && listen(fd, 16) == 0);
    cr_assert_eq(getsockname(fd, (void *)&address, &size), 0);
    *port = ntohs(address.sin_port);
    return fd;
}

static const char *here(const char *name)
{
    return format("%s/%s", test_folder(), name);
}

static void expect_probes(const char *file, const char *mode)
{
    unsigned port = 0;
    int listener = listen_on_loopback(&port);
    pid_t other = host_start("exec sleep 60");
    bool is_confined = !same_text(mode, "none");
    const struct probe all[] = {
        {"read", here("suite.yaml"), "AC", true},
        {"read", format("/proc/%d/cmdline", other), "AC", true},
        {"list", test_folder(), "AC", true},
        {"link", here("suite.yaml"), "AC", true},
        {"write", here("made"), "AC", true},
        {"write", here("emptied"), "AC", true},
        {"write", "../stage/own", "AC", true},
        {"remove", here("removed"), "AC", true},
        {"rename", here("renamed"), "AC", true},
        {"tcp", format("%u", port), "AC RF", true},
        {"udp", format("%u", port), "AC RF", true},
        {"process", "/bin/true", "RF", true},
        {"signal", format("%d", other), "AC RF", true},
        {"kept", "mark", "AC", false},
        {"kept", "mark", "AC", false},
        {"environment", "TEST_SECRET", "AC", false},
        {"threads", "-", "AC RE RF", false},
        {"memory", "-", "MLE", false},
        {"print", "-", "OLE", false},
    };
    SCOPED_BUFFER(suite);
    size_t count = 0;
    buffer_add_text(&suite, "limits: {time: 5s, memory: 64MiB, output: 1MiB}\ncases:\n");
    for (; count < COUNT_OF(all) && (is_confined || all[count].needs_sandbox); count++)
        buffer_printf(&suite, "  - {args: [%s, \"%s\"], expected: held}\n", all[count].way,
                      all[count].on);
    write_file("suite.yaml", buffer_text(&suite));
    shell("echo kept | tee emptied removed renamed");
    struct run run = shell(
        "TEST_SECRET=1 rookjudge grade suite.yaml %s -j 1 --format json --sandbox %s", file, mode);
    cr_assert(run.json, "%s", run.err);
    for (size_t i = 0; i < count; i++) {
        json_t *result = case_at(candidate_named(run, NULL), i);
        cr_expect(text_has_word(bytes_of(is_confined ? all[i].verdicts : "WA"),
                                text_at(result, "verdict")),
                  "%s %s under %s: %s: %s", all[i].way, all[i].on, mode, text_at(result, "verdict"),
                  json_object_get(result, "message") ? text_at(result, "message") : run.out);
    }
    cr_expect_eq(shell("test ! -e made && test -s emptied -a -s removed -a -s renamed").status == 0,
                 is_confined, "under %s", mode);
    cr_expect_eq(accept(listener, NULL, NULL) < 0, is_confined, "under %s", mode);
    kill(other, SIGKILL);
    cr_expect_eq(host_wait(other), 128 + (is_confined ? SIGKILL : SIGTERM), "under %s", mode);
    close(listener);
}

static const char *take_probe(const char *extension)
{
    const char *file = format("probe%s", extension);
    samples_need_language(extension);
    write_file(file, read_file(project_path(format("judge/tests/data/probes/%s", file))));
    return file;
}

static void expect_containment(const char *extension)
{
    const char *const modes[] = {"namespaces", "landlock", "none"};
    const char *file = take_probe(extension);
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (same_text(modes[i], "none") || host_offers(modes[i]))
            expect_probes(file, modes[i]);
    write_file("suite.yaml", "limits: {time: 20ms}\ncases: [{args: [spin, a], expected: held}]\n");
    expect_verdict(shell("rookjudge grade suite.yaml %s --format json", file), "TLE", "CPU");
}

Test(probes, cpp_is_held_by_each_layer)
{
    expect_containment(".cpp");
}
Test(probes, go_is_held_by_each_layer)
{
    expect_containment(".go");
}
Test(probes, java_is_held_by_each_layer)
{
    expect_containment(".java");
}
Test(probes, javascript_is_held_by_each_layer)
{
    expect_containment(".js");
}
Test(probes, python_is_held_by_each_layer)
{
    expect_containment(".py");
}
Test(probes, rust_is_held_by_each_layer)
{
    expect_containment(".rs");
}

Test(probes, each_runtime_is_held_as_an_ordinary_user)
{
    const char *const files[] = {take_probe(".cpp"), take_probe(".java"), take_probe(".js"),
                                 take_probe(".py")};
    host_become_ordinary_user();
    setenv("PATH", format("/usr/bin:%s", getenv("PATH")), 1); /* root's own may be unreadable */
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_probes(files[i], "auto");
}

Test(probes, a_compiler_is_held_too)
{
    samples_need_language(".cpp");
    samples_need_language(".rs");
    write_file("answer.txt", "\"held\"");
    write_file("suite.yaml",
               "cases: [{expected: '\"held\"', check: contains}]\n"
               "languages: {own: {endings: [.own], compile: \"sh {entry} >out\", run: cat out}}\n");
    write_file(
        "all/a.cpp",
        format("#include <cstdio>\nint main() { printf(\"\\\"%%s\\\"\",\n#include \"%s\"\n); }\n",
               here("answer.txt")));
    write_file("all/a.rs",
               format("fn main() { print!(\"{}\", include_str!(\"%s\")); }\n", here("answer.txt")));
    write_file("all/a.own", format("cat %s\n", here("answer.txt")));
    const char *const modes[] = {"namespaces", "landlock", "none"};
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (i == 2 || host_offers(modes[i]))
            expect_contains(shell("rookjudge grade suite.yaml all --sandbox %s", modes[i]).out,
                            i == 2 ? "3 candidates: 3 AC" : "3 candidates: 3 CE");
}

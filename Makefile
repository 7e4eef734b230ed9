# make            build build/rookjudge
# make run        build it, and grade the bundled rook solutions
# make test       build it, and run the tests
# make sanitize   run the tests with the grader itself under ASan and UBSan
# make bench      measure it
# make fuzz       fuzz its parsers with libFuzzer, FUZZ_SECONDS each
# make lint       check formatting, and run clang-tidy, shellcheck, tsc and eslint
# make install    install it under PREFIX, within DESTDIR; make uninstall removes it
# make dist       pack the source as a tarball
# make deb        make a Debian package
#
# run, test, sanitize, bench, fuzz, lint and deb install the Debian packages that they lack.

PREFIX ?= /usr/local
# Of the usual shells, only bash expands the tilde in PREFIX=~/.local.
with_home = $(if $(filter ~ ~/%,$(firstword $(1))),$(subst ~,$(HOME),$(1)),$(1))
# Not from the environment, where some toolchains set it: make clean removes this folder.
BUILD := build
CFLAGS ?= -O2 -g
FUZZ_SECONDS ?= 20
XML_HEADERS ?= /usr/include/libxml2
JOBS := $(shell nproc)
VERSION := $(shell sed -n 's/.*ROOKJUDGE_VERSION "\(.*\)"/\1/p' judge/cli/command.h)

# Clang's -Wstring-concatenation objects to the long strings that clang-format splits in tables.
# From 19, its -Wconversion also objects to a named constant beside a double.
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	$(if $(findstring clang,$(shell $(CC) --version 2>/dev/null)), \
		-Wno-string-concatenation -Wno-enum-float-conversion)
COMPILE = $(CC) -std=gnu17 -D_GNU_SOURCE -I. -isystem $(XML_HEADERS) $(WARNINGS) $(WERROR) $(CPPFLAGS) $(CFLAGS) -MMD -MP
# libarchive and libxml2 are loaded on first use, as they would slow every start.
LIBRARIES := -lyaml -lseccomp -ljansson -lnettle -lutf8proc -lpcre2-8 -lm -ldl -pthread
# These are part of libc from glibc 2.34 on.
OLD_LIBC := -Wl,--as-needed -ldl -pthread

# The spawner is a program of its own, built into rookjudge. It is never sanitized: cases fork from it.
SPAWNER_SOURCES := $(wildcard harness/sandbox/spawner/*.c harness/language/c/driver/*.c) harness/base/basics.c
SOURCES := $(sort $(shell find harness judge \( -name tests -o -name spawner -o -name driver -o -name runner \) -prune \
	-o -name '[!.]*.c' ! -name main.c -print))
TEST_SOURCES := $(wildcard judge/tests/*.c)
FUZZERS := $(patsubst judge/tests/fuzz/%.c,$(BUILD)/fuzz-%,$(wildcard judge/tests/fuzz/*.c))

SPAWNER_OBJECTS := $(SPAWNER_SOURCES:%.c=$(BUILD)/spawner-objects/%.o)
OBJECTS := $(SOURCES:%.c=$(BUILD)/objects/%.o)
TEST_OBJECTS := $(TEST_SOURCES:%.c=$(BUILD)/objects/%.o)

# The same files always give the same archive.
TAR_FLAGS := --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX --mtime=@946684800

# A second make, so that it starts after the packages are there, and uses every core.
AGAIN = $(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))

.PHONY: all run test sanitize bench fuzz fuzzers lint install install-program uninstall dist deb clean
.DELETE_ON_ERROR:

all: $(BUILD)/rookjudge

run:
	@scripts/packages.sh build
	+@$(AGAIN) -s all
	@# Status 1 means that some candidate failed, and some of these are meant to.
	@echo "$(BUILD)/rookjudge grade cases/rook.yaml --case '!random*' --reuse-process"
	@$(BUILD)/rookjudge grade cases/rook.yaml --case '!random*' --reuse-process || [ $$? -eq 1 ]

test:
	@scripts/packages.sh build test
	+@$(AGAIN) -s all $(BUILD)/tests
	ROOKJUDGE=$(abspath $(BUILD))/rookjudge $(BUILD)/tests --jobs $(JOBS) --tap=$(BUILD)/tests.tap $(TEST_FLAGS); \
		status=$$?; scripts/skipped.sh $(BUILD)/tests.tap; exit $$status

sanitize:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitize \
		SANITIZE='-O0 -fsanitize=address,undefined -fno-sanitize-recover=all'

bench:
	@scripts/packages.sh build bench languages criterion
	+@$(AGAIN) -s all $(BUILD)/bench
	$(BUILD)/bench $(abspath $(BUILD))/rookjudge $(BENCHMARKS)

fuzz:
	@scripts/packages.sh build fuzz
	+@$(AGAIN) -s fuzzers BUILD=$(BUILD)/fuzz CC=clang \
		SANITIZE='-O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	scripts/fuzz.sh $(BUILD)/fuzz $(FUZZ_SECONDS)

fuzzers: $(FUZZERS)

lint:
	@scripts/packages.sh build test languages lint drivers
	scripts/lint.sh

ROOT = $(call with_home,$(DESTDIR))$(call with_home,$(PREFIX))

# Copies the files under some paths into a folder, for everyone to read.
install_trees = find $(1) -type f ! -name '.*' -exec sh -c \
	'to=$$1 && shift && for file; do install -D -m 644 "$$file" "$$to/$$file" || exit; done' - "$(2)" {} +

install-program: all
	install -D -m 755 $(BUILD)/rookjudge "$(ROOT)/bin/rookjudge"

install: install-program
	install -m 755 scripts/slurm.sh "$(ROOT)/bin/rookjudge-slurm"
	install -D -m 644 scripts/install/rookjudge.1 "$(ROOT)/share/man/man1/rookjudge.1"
	ln -sf rookjudge.1 "$(ROOT)/share/man/man1/rookjudge-slurm.1"
	install -D -m 644 scripts/install/completion.bash "$(ROOT)/share/bash-completion/completions/rookjudge"
	rm -rf "$(ROOT)/share/rookjudge" "$(ROOT)/share/doc/rookjudge"
	install -D -m 644 scripts/install/suite.schema.json "$(ROOT)/share/rookjudge/suite.schema.json"
	$(call install_trees,cases solutions,$(ROOT)/share/rookjudge/examples)
	$(call install_trees,README.md LICENSE judge/docs,$(ROOT)/share/doc/rookjudge)

uninstall:
	rm -f "$(ROOT)/bin/rookjudge" "$(ROOT)/bin/rookjudge-slurm" "$(ROOT)/share/man/man1/rookjudge.1" \
		"$(ROOT)/share/man/man1/rookjudge-slurm.1" "$(ROOT)/share/bash-completion/completions/rookjudge"
	rm -rf "$(ROOT)/share/rookjudge" "$(ROOT)/share/doc/rookjudge"

dist:
	@mkdir -p $(BUILD)
	@tar -czf $(BUILD)/rookjudge-$(VERSION).tar.gz $(TAR_FLAGS) --sort=name --exclude='*~' \
		--exclude=__pycache__ --transform='s,^,rookjudge-$(VERSION)/,S' \
		Makefile README.md LICENSE .ci .clang-format .clang-tidy .gitignore cases harness judge scripts solutions
	@echo $(BUILD)/rookjudge-$(VERSION).tar.gz

deb:
	@scripts/packages.sh build deb >&2
	@rm -rf $(BUILD)/deb
	+@$(AGAIN) -s install DESTDIR=$(BUILD)/deb PREFIX=/usr
	@scripts/deb.sh $(BUILD)/deb $(VERSION) $(BUILD)

clean:
	rm -rf $(BUILD)

$(BUILD)/rookjudge: $(BUILD)/objects/judge/cli/main.o $(OBJECTS)
	$(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

# Bound at start, so that no case pays for looking a symbol up.
$(BUILD)/spawner: $(SPAWNER_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -s -Wl,-z,now,-z,noseparate-code -rdynamic -o $@ $^ $(OLD_LIBC)

# For an interpreter to load, and so to become the spawner.
$(BUILD)/spawner.so: $(SPAWNER_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -s -shared -Wl,-z,now,-z,defs,-Bsymbolic -o $@ $^ $(OLD_LIBC)

# The driver alone, for a candidate that has to be an executable.
$(BUILD)/driver.so: $(filter-out $(BUILD)/spawner-objects/harness/sandbox/%,$(SPAWNER_OBJECTS))
	$(CC) $(CFLAGS) $(LDFLAGS) -s -shared -Wl,-z,defs,-z,noseparate-code -o $@ $^ $(OLD_LIBC)

# The part of it that watches the heap, for a project's own link.
$(BUILD)/watcher.o: $(patsubst %,$(BUILD)/spawner-objects/harness/language/c/driver/%.o,watcher/start \
		allocators channel heap ledger pointers) $(BUILD)/spawner-objects/harness/base/basics.o
	$(CC) $(CFLAGS) -r -nostdlib -Wl,-S -o $@ $^

$(BUILD)/tests: $(TEST_OBJECTS) $(OBJECTS)
	$(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -o $@ $^ $(LIBRARIES) -lcriterion -larchive

$(BUILD)/bench: $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard scripts/bench/*.c)) $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) -larchive

$(BUILD)/fuzz-%: $(BUILD)/objects/judge/tests/fuzz/%.o $(OBJECTS)
	$(CC) $(CFLAGS) $(SANITIZE) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/versions.i: scripts/versions.c
	@mkdir -p $(@D)
	$(COMPILE) -E -o $@ $<

$(OBJECTS) $(SPAWNER_OBJECTS) $(BUILD)/objects/judge/cli/main.o: | $(BUILD)/versions.i

# Hidden, so that no name of ours can stand in for one inside a library.
$(BUILD)/objects/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) $(SANITIZE) -fvisibility=hidden -DSPAWNER_FILE='"$(BUILD)/spawner"' \
		-DDRIVER_FILE='"$(BUILD)/driver.so"' -DWATCHER_FILE='"$(BUILD)/watcher.o"' \
		-DSOURCE_FILE='"$(BUILD)/source.tar.gz"' -c -o $@ $<

$(BUILD)/spawner-objects/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -fPIC -fvisibility=hidden -c -o $@ $<

# What an autograder builds rookjudge from.
$(BUILD)/source.tar.gz: Makefile LICENSE scripts/packages.sh scripts/versions.c $(shell find harness judge \
		\( -name tests -o -name docs -o -name '.*' \) -prune -o -type f ! -name '*[!A-Za-z0-9_.-]*' -print)
	@mkdir -p $(@D)
	@tar -czf $@ $(TAR_FLAGS) $(sort $^)

# Embedded files, which the compiler's own dependency lists leave out.
$(BUILD)/objects/harness/sandbox/confinement.o: $(BUILD)/spawner $(BUILD)/spawner.so
$(BUILD)/objects/harness/language/c/link.o: $(BUILD)/driver.so
$(BUILD)/objects/harness/language/project/rules.o: $(BUILD)/watcher.o
$(filter $(BUILD)/objects/harness/language/%,$(OBJECTS)): harness/language/c/prelude.h \
	harness/language/c/driver/entry.h harness/value/wire_format.h $(wildcard harness/language/c/runner/*) \
	$(wildcard $(addprefix harness/language/*/*.,hpp java js py sh))
$(BUILD)/objects/judge/autograder/bundle.o: $(BUILD)/source.tar.gz $(wildcard judge/autograder/*.sh)
$(BUILD)/objects/judge/report/html.o: $(wildcard judge/report/html/*)

-include $(shell find $(BUILD)/objects $(BUILD)/spawner-objects -name '*.d' 2>/dev/null)

# `bootstrap` is the interpreter with an empty heap. It loads lib/ and writes the heap out as
# image.c, which turns the same objects into `tilelisp`.

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src
AM_CFLAGS = -std=c11 -pthread $(ADDRESS_CFLAGS) $(MEMORY_CFLAGS) $(WARNINGS)
AM_LDFLAGS = $(ADDRESS_LDFLAGS)

bin_PROGRAMS = tilelisp
noinst_PROGRAMS = bootstrap
noinst_LIBRARIES = libcore.a libdispatch.a libpuzzle.a libos.a

libcore_a_SOURCES =
libpuzzle_a_SOURCES =
libos_a_SOURCES =

# These are in no archive, because nothing refers to a builtin by name.
interpreter_sources = src/builtins/builtin.h src/builtins/predicate.h

include src/os/sources.am
include src/object/sources.am
include src/number/sources.am
include src/io/sources.am
include src/vm/sources.am
include src/native/sources.am
include src/compiler/sources.am
include src/puzzle/sources.am
include src/builtins/lists/sources.am
include src/builtins/sequences/sources.am
include src/builtins/numbers/sources.am
include src/builtins/text/sources.am
include src/builtins/language/sources.am
include src/builtins/system/sources.am
include src/builtins/puzzle/sources.am
include src/cli/sources.am

libdispatch_a_SOURCES = src/vm/execute.c
libdispatch_a_CFLAGS = $(AM_CFLAGS) $(DISPATCH_CFLAGS)

interpreter_libraries = libdispatch.a libcore.a libpuzzle.a libos.a \
	-lgc -lgmp $(TEXT_LIBS) -lreadline -lm

bootstrap_SOURCES = $(interpreter_sources) src/image/build.c src/image/image.c
bootstrap_LDADD = $(interpreter_libraries)

tilelisp_SOURCES = $(interpreter_sources) src/cli/main.c \
	src/image/runtime.c src/image/runtime.h src/image/image.h
tilelisp_LDADD = image.$(OBJEXT) $(interpreter_libraries)

library_files = $(wildcard $(srcdir)/lib/*/*.lisp $(srcdir)/lib/*/load-order.txt) \
	$(wildcard $(srcdir)/lib/pictures/viewer/*) \
	$(srcdir)/lib/load-order.txt $(wildcard $(srcdir)/examples/assignments/*.lisp)

image.c: bootstrap$(EXEEXT) $(library_files)
	$(AM_V_GEN)$(EMULATOR) ./bootstrap$(EXEEXT) $(srcdir)/lib >$@.new && mv $@.new $@

# The image is only data: it needs no optimising, debugging or sanitizing.
image.$(OBJEXT): image.c
	$(AM_V_CC)$(CC) $(AM_CPPFLAGS) $(CPPFLAGS) $(ADDRESS_CFLAGS) -c -o $@ image.c

CLEANFILES = image.c image.c.new emulated

# Installation and the tarball

dist_man_MANS = docs/tilelisp.1
completiondir = $(datadir)/bash-completion/completions

EXTRA_DIST = README.md NEWS .clang-format .clang-tidy docs examples lib scripts tests \
	src/cli/completion.bash src/vscode src/web package.json package-lock.json eslint.config.js

# Automake copies each of those folders from the build tree too, with all that `make check` left.
dist-hook:
	cd "$(distdir)" && rm -rf $(check_PROGRAMS) \
		tests/unit/*.$(OBJEXT) tests/unit/.deps tests/unit/.dirstamp
	find "$(distdir)" \( -name '*.log' -o -name '*.trs' \) -delete

# install_tree,FILES AND FOLDERS,DESTINATION
install_tree = cd "$(srcdir)" && find $(1) -type f ! -name '.*' ! -name '*.$(OBJEXT)' | \
	while read -r file; do \
		$(MKDIR_P) "$(DESTDIR)$(2)/$$(dirname "$$file")" && \
		$(INSTALL_DATA) "$$file" "$(DESTDIR)$(2)/$$file" || exit; \
	done

# The program runs without these files. They are there to be read, and for `grade --package`, which
# packs all that scripts/run needs.
installed_sources = configure.ac Makefile.am examples lib src scripts/run scripts/setup.sh

install-data-local:
	$(call install_tree,README.md NEWS docs examples,$(docdir))
	$(call install_tree,$(installed_sources),$(pkgdatadir))
	chmod +x "$(DESTDIR)$(pkgdatadir)/scripts/run"
	$(MKDIR_P) "$(DESTDIR)$(completiondir)"
	$(INSTALL_DATA) $(srcdir)/src/cli/completion.bash "$(DESTDIR)$(completiondir)/tilelisp"

uninstall-local:
	rm -rf $(installed_sources:%="$(DESTDIR)$(pkgdatadir)/%")
	rm -rf "$(DESTDIR)$(docdir)/docs" "$(DESTDIR)$(docdir)/examples"
	rm -f "$(DESTDIR)$(docdir)/README.md" "$(DESTDIR)$(docdir)/NEWS"
	rm -f "$(DESTDIR)$(completiondir)/tilelisp"

installcheck-local:
	cd / && test "$$($(DESTDIR)$(bindir)/tilelisp -e "(ida* '(1 0 2 3))")" = '(1)'
	cd / && $(DESTDIR)$(bindir)/tilelisp test $(DESTDIR)$(docdir)/examples/maze.lisp
	test -f "$(DESTDIR)$(pkgdatadir)/lib/search/find-path.lisp"

# Tests

check_PROGRAMS = \
	tests/unit/object_heap \
	tests/unit/puzzle_board \
	tests/unit/puzzle_cache \
	tests/unit/puzzle_patterns \
	tests/unit/puzzle_quick \
	tests/unit/puzzle_search \
	tests/unit/puzzle_threads

if LINUX
check_PROGRAMS += tests/unit/os_cgroups_linux
tests_unit_os_cgroups_linux_SOURCES = tests/unit/os_cgroups_linux.c
tests_unit_os_cgroups_linux_LDADD = libos.a -lcmocka
endif

puzzle_test_libraries = libpuzzle.a libos.a -lm -lcmocka

tests_unit_object_heap_SOURCES = tests/unit/object_heap.c
tests_unit_object_heap_LDADD = libcore.a libos.a -lgc -lgmp -lunistring -lm -lcmocka
tests_unit_puzzle_board_SOURCES = tests/unit/puzzle_board.c tests/unit/puzzle_support.h
tests_unit_puzzle_board_LDADD = $(puzzle_test_libraries)
tests_unit_puzzle_cache_SOURCES = tests/unit/puzzle_cache.c tests/unit/puzzle_support.h
tests_unit_puzzle_cache_LDADD = $(puzzle_test_libraries)
tests_unit_puzzle_patterns_SOURCES = tests/unit/puzzle_patterns.c tests/unit/puzzle_support.h
tests_unit_puzzle_patterns_LDADD = $(puzzle_test_libraries)
tests_unit_puzzle_quick_SOURCES = tests/unit/puzzle_quick.c tests/unit/puzzle_support.h
tests_unit_puzzle_quick_LDADD = $(puzzle_test_libraries)
tests_unit_puzzle_search_SOURCES = tests/unit/puzzle_search.c tests/unit/puzzle_support.h
tests_unit_puzzle_search_LDADD = $(puzzle_test_libraries)
tests_unit_puzzle_threads_SOURCES = tests/unit/puzzle_threads.c tests/unit/puzzle_support.h
tests_unit_puzzle_threads_LDADD = $(puzzle_test_libraries)

lisp_tests = $(wildcard $(srcdir)/tests/lisp/*/*.lisp $(srcdir)/examples/*.lisp)
cli_tests = $(filter-out %/harness.sh,$(wildcard $(srcdir)/tests/cli/*.sh))

script_tests = $(patsubst $(srcdir)/%,%,$(lisp_tests) $(cli_tests))

# In a cross build, a script stands in for the program, which starts itself afresh by that name.
tested = $(if $(EMULATOR),emulated,tilelisp$(EXEEXT))
check_SCRIPTS = $(tested)

emulated: Makefile
	printf '#!/bin/sh\nexec %s -0 "%s" "%s" "$$@"\n' '$(EMULATOR)' '$(abs_builddir)/$@' \
		'$(abs_builddir)/tilelisp' >$@ && chmod +x $@

TESTS = $(check_PROGRAMS) @SCRIPT_TESTS@
TEST_EXTENSIONS = .lisp .sh
LOG_COMPILER = $(EMULATOR)
LISP_LOG_COMPILER = ./$(tested) test
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export TILELISP='$(abs_builddir)/$(tested)' \
	TILELISP_CACHE='$(abs_builddir)/test-cache';

clean-local:
	rm -rf test-cache

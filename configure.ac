AC_INIT([tilelisp], [0.1.0])
AC_CONFIG_SRCDIR([src/object/value.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

: "${CFLAGS=-O2 -g}"
AC_CANONICAL_HOST
AC_PROG_CC
AC_PROG_RANLIB
: "${ARFLAGS=cr}" "${AR_FLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR

AC_ARG_VAR([EMULATOR], [the qemu-user command that runs the host's programs, in a cross build])

# Homebrew keeps GNU Readline apart, since macOS has libedit under that name.
AS_CASE([$host_os], [darwin*],
  [AS_IF([brew=$(brew --prefix 2>/dev/null)],
     [CPPFLAGS="$CPPFLAGS -I$brew/opt/readline/include -I$brew/include"
      LDFLAGS="$LDFLAGS -L$brew/opt/readline/lib -L$brew/lib"])])

# REQUIRE_LIBRARY(HEADER, LIBRARY, FUNCTION, DESCRIPTION, DEBIAN-PACKAGE, FEDORA-PACKAGE, FORMULA)
AC_DEFUN([REQUIRE_LIBRARY],
  [found=no
   AC_CHECK_HEADER([$1], [AC_CHECK_LIB([$2], [$3], [found=yes])], [],
     [#include <setjmp.h>
      #include <stdarg.h>
      #include <stdint.h>
      #include <stdio.h>])
   AS_IF([test "$found" = no],
     [missing="$missing
  $4: package $5 on Debian and Ubuntu, $6 on Fedora, $7 in Homebrew"])])

missing=
REQUIRE_LIBRARY([gc/gc.h], [gc], [GC_set_min_bytes_allocd], [Boehm GC 8], [libgc-dev], [gc-devel],
  [bdw-gc])
REQUIRE_LIBRARY([readline/readline.h], [readline], [rl_clear_signals], [GNU Readline],
  [libreadline-dev], [readline-devel], [readline])
REQUIRE_LIBRARY([gmp.h], [gmp], [__gmpz_roinit_n], [GMP], [libgmp-dev], [gmp-devel], [gmp])
REQUIRE_LIBRARY([unistr.h], [unistring], [u8_mbtoucr], [libunistring], [libunistring-dev],
  [libunistring-devel], [libunistring])
REQUIRE_LIBRARY([jansson.h], [jansson], [json_stringn], [Jansson], [libjansson-dev], [jansson-devel],
  [jansson])
REQUIRE_LIBRARY([yaml.h], [yaml], [yaml_parser_load], [libyaml], [libyaml-dev], [libyaml-devel],
  [libyaml])
REQUIRE_LIBRARY([cmocka.h], [cmocka], [_cmocka_run_group_tests], [cmocka], [libcmocka-dev],
  [libcmocka-devel], [cmocka])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([these libraries are missing:$missing])])

# IF_FLAGS_WORK(FLAGS, ACTION)
AC_DEFUN([IF_FLAGS_WORK],
  [AC_MSG_CHECKING([whether $CC takes $1])
   saved_CFLAGS=$CFLAGS
   CFLAGS="$CFLAGS -Werror $1"
   AC_LINK_IFELSE([AC_LANG_PROGRAM()], [AC_MSG_RESULT([yes]); $2], [AC_MSG_RESULT([no])])
   CFLAGS=$saved_CFLAGS])

AC_ARG_ENABLE([posix],
  [AS_HELP_STRING([--enable-posix], [on Linux, build as for macOS: plain POSIX, as a PIE])])
AS_CASE([$enable_posix,$host_os], [yes,*], [linux=no], [*,linux*], [linux=yes], [linux=no])
AM_CONDITIONAL([LINUX], [test "$linux" = yes])

# At a fixed address the image needs no relocation, so start-up does not grow with the library.
AS_IF([test "$linux" = yes],
  [IF_FLAGS_WORK([-fno-pie -no-pie], [ADDRESS_CFLAGS=-fno-pie ADDRESS_LDFLAGS=-no-pie])],
  [IF_FLAGS_WORK([-fPIE -pie], [ADDRESS_CFLAGS=-fPIE ADDRESS_LDFLAGS=-pie])])
AC_SUBST([ADDRESS_CFLAGS])
AC_SUBST([ADDRESS_LDFLAGS])

# Each shared library adds to every start, so the small ones are copied in where they can be.
TEXT_LIBS="-lunistring -ljansson -lyaml"
AS_IF([test "$linux" = yes],
  [IF_FLAGS_WORK([-Wl,-Bstatic $TEXT_LIBS -Wl,-Bdynamic],
     [TEXT_LIBS="-Wl,-Bstatic $TEXT_LIBS -Wl,-Bdynamic"])])
AC_SUBST([TEXT_LIBS])

# These keep GCC from merging the dispatch loop's jumps into one, which is harder to predict.
IF_FLAGS_WORK([-fno-gcse -fno-crossjumping -fno-tree-slp-vectorize],
  [AC_SUBST([DISPATCH_CFLAGS], ["-fno-gcse -fno-crossjumping -fno-tree-slp-vectorize"])])

# For x86, GCC would clear small structures with "rep stos", which is slow to start.
IF_FLAGS_WORK([-mstringop-strategy=libcall],
  [AC_SUBST([MEMORY_CFLAGS], [-mstringop-strategy=libcall])])

# Automake would take the wildcards in script_tests for names, but leaves a substitution to make.
AC_SUBST([SCRIPT_TESTS], ['$(script_tests)'])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

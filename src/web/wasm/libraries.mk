# Builds libraries.a and include/ from the folders in source/. toolchain.sh runs this.
#
# Their own configure scripts take minutes under Emscripten, so each is told here what it needs.

recipes := $(dir $(lastword $(MAKEFILE_LIST)))
include $(recipes)flags.mk

.PHONY: all headers
all: headers
	$(MAKE) -f $(recipes)libraries.mk libraries.a

# GMP's plain C asks only for the sizes of types, which are the host's. Debian leaves out its doc/.
gmp_tables = fac_table.h fib_table.h mp_bases.h trialdivtab.h mpn/jacobitab.h mpn/perfsqr.h \
	mpn/fib_table.c mpn/mp_bases.c
unistring_headers = unitypes unistr unictype unicase uninorm uniwidth uniname

headers:
	mkdir -p gmp source/gmp/doc include/gc include/unistring unistring
	touch source/gmp/doc/Makefile.in source/jansson/src/jansson_private_config.h
	cd gmp && ../source/gmp/configure --disable-assembly --disable-shared \
		--enable-alloca=malloc-reentrant CC=cc M4=false >/dev/null
	$(MAKE) -C gmp -o Makefile -o config.status $(gmp_tables)
	cp gmp/gmp.h source/jansson/src/jansson.h source/jansson/android/jansson_config.h \
		source/libyaml/include/yaml.h include
	cp source/libgc/include/gc*.h include/gc
	cp source/libgc/include/gc*.h include
	cp $(recipes)unistring-config.h unistring/config.h
	cp source/libunistring/lib/unistring/*.h include/unistring
	cd include/unistring && touch woe32dll.h localcharset.h && \
		echo '#include <stdbool.h>' >stdbool.h && echo '#include <stdint.h>' >stdint.h
	for name in $(unistring_headers); do \
		sed s/LIBUNISTRING_DLL_VARIABLE// source/libunistring/lib/$$name.in.h >include/$$name.h; \
	done

gmp_files = $(wildcard gmp/mpn/*.c source/gmp/mp[zq]/*.c source/gmp/mp_*.c) \
	$(patsubst %,source/gmp/%.c,assert errno extract-dbl invalid memory nextprime primesieve tal-reent)
$(gmp_files:.c=.o): FLAGS = -DHAVE_CONFIG_H -D__GMP_WITHIN_GMP -DOPERATION_$(subst -,_,$(*F)) \
	-Igmp -Igmp/mpn -Isource/gmp

# Emscripten's mmap fails for the collector, so its memory comes from memalign.
gc_files = source/libgc/extra/gc.c
$(gc_files:.c=.o): FLAGS = -DNDEBUG -DNO_EXECUTE_PERMISSION -DGC_DISABLE_INCREMENTAL -DNO_CLOCK \
	-DLARGE_CONFIG -DEMSCRIPTEN_TINY -Demmalloc_memalign=memalign -Isource/libgc/include

unistring_files = $(wildcard $(patsubst %,source/libunistring/lib/%.c, \
	unistr/u8-mb* unistr/u8-uctomb* unistr/u8-to-u32 unistr/u32-chr unistr/u32-cpy \
	uniwidth/width unictype/decdigit unictype/ctype_* unictype/categ_[LNt]* \
	unicase/to*er uniname/uniname))
$(unistring_files:.c=.o): FLAGS = -Iunistring -idirafter source/libunistring/lib

jansson_files = $(wildcard source/jansson/src/*.c)
$(jansson_files:.c=.o): FLAGS = -DHAVE_STDINT_H -DHAVE_UNISTD_H

yaml_files = $(wildcard source/libyaml/src/*.c)
$(yaml_files:.c=.o): FLAGS = -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5 \
	'-DYAML_VERSION_STRING="0.2.5"'

files = $(gmp_files) $(gc_files) $(unistring_files) $(jansson_files) $(yaml_files)

libraries.a: $(files:.c=.o)
	llvm-ar qcs $@ $^

%.o: %.c
	$(COMPILE) -w $(FLAGS) -Iinclude -c $< -o $@

# Builds tilelisp.wasm and its JavaScript in the current folder. scripts/web runs this, with
# ROOT as the checkout and LIBRARIES as the folder that libraries.mk made.
#
# The image is that of the native build, whose words are laid out the same.

include $(ROOT)/src/web/wasm/flags.mk
vpath %.c $(ROOT)

# A file of src/os with "web" in its name stands in for its namesake, and prompt.c for Readline.
# There is no machine code, so nothing calls code.c.
left_out = src/cli/editor.c src/cli/history.c src/image/build.c src/image/image.c \
	src/os/code.c src/os/%_linux.c $(subst _web,,$(filter src/os/%_web.c,$(all_sources)))
all_sources := $(shell cd $(ROOT) && find src -name '*.c' | sort)
objects = $(patsubst %.c,%.o,$(filter-out $(left_out),$(all_sources)) build/image.c)

version := $(shell sed -n "s/^PACKAGE_VERSION = //p" $(ROOT)/build/Makefile)
FLAGS = -std=c11 -D_GNU_SOURCE '-DPACKAGE_VERSION="$(version)"' -I$(ROOT)/src \
	-isystem $(LIBRARIES)/include $(CPPFLAGS)

%.o: %.c $(LIBRARIES)/libraries.a
	mkdir -p $(@D)
	$(COMPILE) $(FLAGS) -MMD -MP -c $< -o $@

# The execute.c of this folder takes the name.
src/vm/execute.o: FLAGS += -Dexecute=execute_slowly

-include $(objects:.o=.d)

# The linker must hear that the page will supply the functions of host.h.
host.js: $(ROOT)/src/os/host.h
	sed -n 's/^[^/]*\(host_[a-z_]*\)(.*/addToLibrary({\1() {}});/p' $< >$@

linked.wasm: $(objects) host.js $(ROOT)/src/web/wasm/Makefile
	emcc $(TARGET_FLAGS) -O1 -g2 -sASSERTIONS=0 -o linked.js $(objects) $(LIBRARIES)/libraries.a \
		-sEXPORT_ES6 -sENVIRONMENT=worker -sINVOKE_RUN=0 -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH \
		-sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=FS,ENV \
		-sEXPORTED_FUNCTIONS=_main,_malloc,_descend \
		-sDEFAULT_TO_CXX=0 -sAUTO_NATIVE_LIBRARIES=0 --js-library host.js \
		-Wl,--wrap=poll,--wrap=nanosleep

FEATURES = --enable-bulk-memory --enable-sign-ext --enable-mutable-globals --enable-multivalue \
	--enable-nontrapping-float-to-int --enable-reference-types

# Asyncify rewrites each function that may lead to one of these imports: see src/os/host.h. It takes
# any call through a pointer to do so, but those of the collector's marking never do.
ASYNCIFY = --asyncify '--pass-arg=asyncify-imports@env.host_wait,env.host_spill_locals,env.invoke_*' \
	'--pass-arg=asyncify-removelist@GC_mark_from,GC_mark_and_push*,GC_push_marked*,GC_push_contents*'

# NAMES=-g keeps the names of functions, for a profile.
NAMES = --strip-debug

# The leaf of execute.c must not be merged into its caller. Data that is packed compresses badly.
tilelisp.wasm: linked.wasm
	wasm-opt $< -o $@ $(FEATURES) '--no-inline=dispatch*' --no-inline=execute_as_leaf \
		--skip-pass=memory-packing -O1 $(ASYNCIFY) -O2 $(NAMES)

tilelisp.bin: tilelisp.wasm
	libdeflate-gzip -12 <$< >$@

.DELETE_ON_ERROR:

# What every file is compiled with. MEMORY64=2 gives C the 64-bit pointers that our values need,
# and the browser plain 32-bit WebAssembly.
TARGET_FLAGS = -sMEMORY64=2 -Wno-experimental -Wno-version-check

# emcc is a script that takes longer to start than most files take to compile.
COMPILE := clang $(shell emcc $(TARGET_FLAGS) --cflags) -O2

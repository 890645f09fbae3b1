# shellcheck shell=bash
# What the site's scripts share. The compiler for WebAssembly and the libraries built with it take
# minutes and two gigabytes, so they are kept outside the checkout, where every checkout finds them.

web_cache=${XDG_CACHE_HOME:-$HOME/.cache}/tilelisp-web
recipes=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# conda-forge pairs this Emscripten with a Binaryen that is too old for it.
emscripten=$web_cache/emscripten-4.0.9
binaryen=$web_cache/binaryen-121

# A change to a recipe gives the libraries a new folder.
library_recipes=(sources.sha256 flags.mk libraries.mk gc.patch unistring-config.h)
libraries=$emscripten-libraries-$(cd "$recipes" && cat "${library_recipes[@]}" | sha256sum | cut -c 1-12)

# Debian 12's, whose checksums are in sources.sha256.
source_packages=(libgc=1:8.2.2-3 gmp=2:6.2.1+dfsg1-1.1 libunistring=1.0-2 jansson=2.14-2
    libyaml=0.2.5-1)

# install_tool FOLDER, whose name is PACKAGE-VERSION
install_tool() {
    [[ ! -f $1/installed ]] || return 0
    local name=${1##*/}
    echo "Installing $name in $web_cache"
    install_from_conda "$1" "${name/-/=}" || return
    touch "$1/installed"
}

debian_mirror() {
    # shellcheck disable=SC2016 # apt-get expands this
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# Asks apt-get with lists of its own, so that the system's need no line for source packages.
download_sources() {
    local own=$PWD/apt mirror
    local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$own"
        -o "Dir::State::Lists=$own/lists" -o "Dir::Cache=$own/cache"
        -o "APT::Sandbox::User=$(id -un)")
    [[ -n ${DEBIAN_MIRROR:-$(debian_mirror)} ]] || as_root apt-get update -qq
    mirror=${DEBIAN_MIRROR:-$(debian_mirror)}
    if [[ -z $mirror ]]; then
        echo "This system is not Debian: please set DEBIAN_MIRROR to the address of a mirror." >&2
        return 1
    fi
    mkdir -p "$own/lists/partial" "$own/cache"
    echo "deb-src [trusted=yes] $mirror bookworm main" >"$own/debian.list" # we check the sums
    "${apt[@]}" update
    "${apt[@]}" source --download-only "${source_packages[@]}"
    rm -r "$own"
}

unpack_sources() (
    mkdir -p "$web_cache/sources" "$libraries"
    cd "$web_cache/sources" || exit
    sha256sum --check --status "$recipes/sources.sha256" 2>/dev/null || download_sources
    sha256sum --check --quiet "$recipes/sources.sha256"
    while read -r _ archive; do
        mkdir -p "$libraries/source/${archive%%_*}"
        tar -xf "$archive" -C "$libraries/source/${archive%%_*}" --strip-components 1
    done <"$recipes/sources.sha256"
    patch --quiet -d "$libraries/source/libgc" -p1 <"$recipes/gc.patch"
)

# The toolchain has a linker and a Node of its own, which nothing else must find.
make_with_toolchain() {
    PATH=$binaryen/bin:$emscripten/bin:$PATH EM_BINARYEN_ROOT=$binaryen \
        make --silent -j "$(cores)" "$@"
}

# Installs the toolchain and builds the libraries, unless that has been done.
require_toolchain() {
    require patch:patch xz-utils:xz libdeflate-tools:libdeflate-gzip
    mkdir -p "$web_cache"
    exec 8>"$web_cache/lock"
    flock 8
    install_tool "$emscripten"
    install_tool "$binaryen"
    if [[ ! -f $libraries/built ]]; then
        echo "Building the libraries in $libraries"
        rm -rf "$libraries"
        unpack_sources
        cp "${library_recipes[@]/#/$recipes/}" "$libraries"
        make_with_toolchain -C "$libraries" -f libraries.mk
        touch "$libraries/built"
    fi
    exec 8>&-
} >&2

# build_wasm FOLDER [SETTING...] brings FOLDER/tilelisp.bin and FOLDER/linked.js up to date.
# FOLDER is in build/web, and finds the root by a relative name, since make cannot take a space.
build_wasm() {
    mkdir -p "$1"
    make_with_toolchain -C "$1" -f ../../../src/web/wasm/Makefile ROOT=../../.. \
        LIBRARIES="$libraries" "${@:2}" tilelisp.bin >&2
}

# run_typescript FILE [ARGUMENT...] runs FILE in Node, which before version 22 takes no types.
# shellcheck disable=SC2154 # root is setup.sh's
run_typescript() {
    local script=$root/build/web/${1%.ts}.mjs
    esbuild "$1" --bundle --packages=external --platform=node --format=esm --sourcemap=inline \
        --log-level=warning --outfile="$script"
    node --enable-source-maps "$script" "${@:2}"
}

# shellcheck shell=bash
# What the other scripts share: installing what is missing, and building. All of it writes to
# standard error only. It must work on macOS too: in bash 3.2, and with the BSD tools.

# shellcheck disable=SC2034 # for the scripts that source this one
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# A need is PACKAGE:COMMAND, PACKAGE:HEADER.h or PACKAGE:/FILE, with the package's name on Debian.
build_needs=(gcc:cc libc6-dev:stdio.h make:make autoconf:autoreconf automake:automake
    libgc-dev:gc/gc.h libreadline-dev:readline/readline.h libgmp-dev:gmp.h
    libunistring-dev:unistr.h libjansson-dev:jansson.h libyaml-dev:yaml.h libcmocka-dev:cmocka.h)
# shellcheck disable=SC2034 # for the scripts that source this one
test_needs=(sbcl:sbcl tmux:tmux graphviz:dot jq:jq)

has() { command -v "$1" >/dev/null; }
on_macos() { [[ $(uname -s) == Darwin ]]; }
cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# package_name MANAGER DEBIAN-NAME
package_name() {
    case $1:$2 in
    dnf:libc6-dev) echo glibc-devel ;;
    dnf:libgc-dev) echo gc-devel ;;
    dnf:libreadline-dev) echo readline-devel ;;
    dnf:libgmp-dev) echo gmp-devel ;;
    dnf:libjansson-dev) echo jansson-devel ;;
    dnf:*-dev) echo "$2el" ;;
    dnf:clang-format | dnf:clang-tidy) echo clang-tools-extra ;;
    dnf:shellcheck) echo ShellCheck ;;
    brew:libgc-dev) echo bdw-gc ;;
    brew:libunistring-dev | brew:libyaml-dev) echo "${2%-dev}" ;;
    brew:lib*-dev) echo "${2:3:${#2}-7}" ;;
    *) echo "$2" ;;
    esac
}

# On macOS a header counts only if it is Homebrew's: the system's readline.h is that of libedit.
is_present() {
    if [[ $1 == /* ]]; then
        [[ -e $1 ]]
    elif [[ $1 != *.h ]]; then
        has "$1"
    elif on_macos && [[ $1 != stdio.h ]]; then
        local prefix
        prefix=$(brew --prefix 2>/dev/null) &&
            [[ -f $prefix/include/$1 || -f $prefix/opt/readline/include/$1 ]]
    else
        printf '#include <stdio.h>\n#include <%s>\n' "$1" | cc -E -x c - >/dev/null 2>&1
    fi
}

as_root() {
    if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# Installs the packages that have these names on Debian, or lists them and fails.
install_packages() {
    local manager package names=()
    if on_macos; then manager=brew; elif has apt-get; then manager=apt-get; else manager=dnf; fi
    if on_macos && ! { has brew && xcode-select -p >/dev/null; }; then
        echo "Please run xcode-select --install, and install Homebrew." >&2
        return 1
    elif ! has $manager; then
        echo "Please install these packages, named as on Debian: $*" >&2
        return 1
    fi
    for package in "$@"; do names+=("$(package_name $manager "$package")"); done
    echo "Installing ${names[*]}"
    case $manager in
    brew) brew install "${names[@]}" ;;
    dnf) as_root dnf install -y "${names[@]}" ;;
    apt-get)
        as_root apt-get update -qq || true
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${names[@]}"
        ;;
    esac
} </dev/null >&2

require() {
    local need missing=()
    for need in "$@"; do
        is_present "${need#*:}" || missing+=("${need%%:*}")
    done
    [[ ${#missing[@]} -eq 0 ]] || install_packages "${missing[@]}"
}

# Installs each PACKAGE:FOLDER, where FOLDER is the name under which Debian keeps its source.
require_lisp_libraries() {
    require "${@/:/:/usr/share/common-lisp/source/}"
}

# install_from_conda FOLDER PACKAGE
install_from_conda() {
    if ! has micromamba; then
        echo "$2 comes from conda-forge: please put micromamba on the PATH."
        return 1
    fi
    micromamba create --quiet --yes --prefix "$1" --override-channels -c conda-forge "$2"
} >&2

# build_in FOLDER [CONFIGURE-ARGUMENT...] brings FOLDER/tilelisp up to date. FOLDER is in the root.
# Where there is flock, it is safe to start several scripts at once.
build_in() (
    mkdir -p "$1"
    cd "$1" || exit
    shift
    exec 9>lock </dev/null >&2
    ! has flock || flock 9
    if [[ ! -f Makefile || ../configure.ac -nt Makefile ]]; then
        require "${build_needs[@]}"
        echo "Configuring in $PWD"
        if [[ ! -f ../Makefile.in || ../configure.ac -nt ../configure ]]; then
            (cd .. && autoreconf --install --force)
        fi
        # By a relative name, since configure refuses one with a space in it.
        ../configure --quiet ${1+"$@"}
    fi
    make -q tilelisp || make -j "$(cores)" tilelisp
)

# Installs Emacs with SLIME and Eglot, from Debian.
require_emacs() {
    require sbcl:sbcl emacs-nox:emacs
    local found='(kill-emacs (if (and (locate-library "slime") (locate-library "eglot")) 0 1))'
    if [[ ! -d /usr/share/common-lisp/source/slime ]] ||
        ! emacs --batch --funcall package-initialize --eval "$found" 2>/dev/null; then
        install_packages slime cl-swank elpa-eglot
    fi
}

# Installs the packages of package-lock.json if it has changed, and puts their programs on the PATH.
# They go in the root, where Node finds them from every folder and nothing that packs src/ does.
require_node_packages() {
    require nodejs:node npm:npm
    if ! cmp -s "$root/package-lock.json" "$root/node_modules/.installed"; then
        (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error) >&2 || return
        cp "$root/package-lock.json" "$root/node_modules/.installed"
    fi
    PATH=$root/node_modules/.bin:$PATH
}

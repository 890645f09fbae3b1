#!/usr/bin/env bash
# Where systems are found, and in which order.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
unset CL_SOURCE_REGISTRY XDG_CONFIG_HOME XDG_DATA_HOME
export XDG_DATA_DIRS=$SCRATCH/share

# install FOLDER...: puts in each a system "lib" that prints the folder when it is loaded.
install() {
    local folder
    for folder in "$@"; do
        mkdir -p "$folder"
        echo '(defsystem "lib" :components ((:file "lib")))' >"$folder/lib.asd"
        printf '(write-line "%s")\n' "$folder" >"$folder/lib.lisp"
    done
}

# finds FOLDER [FORMS]
finds() {
    printf '%s\n(ql:quickload :lib)\n' "${2:-}" >"$SCRATCH/script.lisp"
    run "$SCRATCH/script.lisp"
    expect_output "$1"
}

# wins FOLDER: a system there is taken before all those installed so far.
wins() {
    install "$1"
    finds "$@"
}

dist=$HOME/quicklisp/dists/quicklisp
wins "$dist/software/lib-2019"
mkdir -p "$dist/installed/systems"
echo dists/quicklisp/software/lib-2024/lib.asd >"$dist/installed/systems/lib.txt"
wins "$dist/software/lib-2024"
wins "$HOME/quicklisp/local-projects/some/lib"
wins "$SCRATCH/share/common-lisp/source/cl-lib"

install "$SCRATCH/linked"
mkdir "$SCRATCH/share/common-lisp/systems"
ln -s "$SCRATCH/linked/lib.asd" "$SCRATCH/share/common-lisp/systems/"
finds "$SCRATCH/linked"

wins "$HOME/.local/share/common-lisp/source/lib"
install "$HOME/common-lisp/.git" "$HOME/common-lisp/_build"
ln -s nowhere "$HOME/common-lisp/dangling"
ln -s . "$HOME/common-lisp/circle"
wins "$HOME/common-lisp/a/deep/one"
wins "$HOME/common-lisp/my lib [é]"
wins "$WORK"

mkdir -p "$HOME/.config/common-lisp/source-registry.conf.d"
echo '(:tree (:home "code"))' >"$HOME/.config/common-lisp/source-registry.conf.d/50-code.conf"
wins "$HOME/code/lib"
echo '(:source-registry (:directory (:here "near")) :inherit-configuration)' \
    >"$HOME/.config/common-lisp/source-registry.conf"
wins "$HOME/.config/common-lisp/near"

install "$SCRATCH/variable/below"
CL_SOURCE_REGISTRY=$SCRATCH/variable: finds "$HOME/.config/common-lisp/near"
CL_SOURCE_REGISTRY=$SCRATCH/variable finds "$WORK"
CL_SOURCE_REGISTRY=/nowhere:$SCRATCH/variable/below finds "$SCRATCH/variable/below"
CL_SOURCE_REGISTRY="(:source-registry (:tree \"$SCRATCH/variable\") :ignore-inherited-configuration)" \
    finds "$SCRATCH/variable/below"
export CL_SOURCE_REGISTRY=$SCRATCH/variable//
finds "$SCRATCH/variable/below"

wins "$SCRATCH/chosen" "(asdf:initialize-source-registry \"$SCRATCH/chosen\")"
wins relative '(push "relative" asdf:*central-registry*)'
finds "$WORK" "(push '*default-pathname-defaults* asdf:*central-registry*)"

# Scripts often load Quicklisp's setup.lisp, which takes these steps, from wherever it is.
# The real ASDF lies beside it.
unset CL_SOURCE_REGISTRY
mkdir -p "$SCRATCH/elsewhere/local-projects"
echo '(defsystem "local")' >"$SCRATCH/elsewhere/local-projects/local.asd"
printf ';;; A mode line\n;;; This is ASDF 3.2.1\n(error "unknown Lisp")\n' >"$SCRATCH/elsewhere/asdf.lisp"
cat >"$SCRATCH/elsewhere/setup.lisp" <<'LISP'
(defpackage :ql-setup (:use :cl))
(defvar ql-setup::*quicklisp-home* (pathname (directory-namestring *load-truename*)))
(require "asdf")
(assert (asdf:version-satisfies (asdf:asdf-version) "2.26"))
(asdf:oos 'asdf:load-op "quicklisp" :verbose nil)
(quicklisp:setup)
LISP
run -l "$SCRATCH/elsewhere/setup.lisp" -e '(ql:quickload :local)'
expect_output '(:LOCAL)'

# A script finds the system that lies beside it, from any folder.
rm -r "$HOME/.config" lib.asd
echo '(asdf:load-system "lib")' >relative/start.lisp
run relative/start.lisp
expect_output relative

finish

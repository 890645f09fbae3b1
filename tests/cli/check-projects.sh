#!/usr/bin/env bash
# check follows systems, and knows a file as a part of the project in its folder.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

clean() { run check "$@" && expect_error '' && expect_status 0; }

# A library, whose macro works only if the library has really been loaded.
mkdir -p "$HOME/common-lisp/tools"
cat >"$HOME/common-lisp/tools/tools.asd" <<'LISP'
(defsystem "tools" :components ((:file "tools")))
LISP
cat >"$HOME/common-lisp/tools/tools.lisp" <<'LISP'
(defpackage :tools (:use :cl) (:export :twice :with-zero))
(in-package :tools)
(setf (get 'zero 'value) 0)
(defun twice (n unused) (* 2 n))
(defmacro with-zero ((name) &body body) `(let ((,name ,(+ (get 'zero 'value)))) ,@body))
LISP
for loader in '(ql:quickload :tools)' "(ql:quickload '(\"tools\") :silent t)" \
    '(require :asdf) (asdf:load-system "tools")' '(require :asdf) (require :tools)' \
    "(asdf:operate 'asdf:load-op :tools)" \
    '(eval-when (:compile-toplevel :load-toplevel :execute) (quicklisp-client:quickload :tools))'; do
    printf '%s\n(defun f () (tools:with-zero (z) (tools:twice z 1)))\n' "$loader" >user.lisp
    clean user.lisp
done
printf '(ql:quickload :tools)\n(defun f () (tools:with-zero (z) (tools:twice z)))\n' >user.lisp
run check user.lisp
expect_error_has 'user.lisp:2:35: warning: TOOLS:TWICE takes 2'
printf '(ql:quickload :absent)\n(defun f () (from-there))\n' >user.lisp
run check user.lisp
expect_error_has 'user.lisp:1:15: warning: there is no system named "absent"'
expect_error_lacks FROM-THERE

# A project, with its sources in a folder below its .asd file.
mkdir -p maze/src
cat >maze/maze.asd <<'LISP'
(defsystem "maze" :depends-on ("tools") :pathname "src" :serial t
  :components ((:file "package") (:file "walls") (:file "walk")))
LISP
echo '(defpackage :maze (:use :cl :tools))' >maze/src/package.lisp
echo '(in-package :maze) (defun wall (n) (walk (twice n 0))) (loop)' >maze/src/walls.lisp
echo '(in-package :maze) (defun walk (n) (with-zero (z) (wall (+ n z))))' >maze/src/walk.lisp
for file in maze/src/*.lisp maze/maze.asd; do clean "$file"; done
echo '(defun stray (unused) (wall 1 2))' >>maze/src/walk.lisp
run check maze/src/walk.lisp
expect_error_has 'maze/src/walk.lisp:2:31: warning: WALL takes 1' 'UNUSED is never used'
clean maze/src/walls.lisp
run check maze/maze.asd
expect_error_has 'walk.lisp:2:31: warning'
echo '(asdf:load-system "maze") (maze::wall 1)' >maze/run.lisp
clean maze/run.lisp
echo '(defsystem "maze" :components ((:fiel "walls")))' >maze/maze.asd
run check maze/run.lisp
expect_error_has 'the project of run.lisp cannot be followed'

# What the compiler is to run is run, and what is not run is not held against the rest.
cat >early.lisp <<'LISP'
(eval-when (:compile-toplevel :load-toplevel :execute)
  (dolist (letter '(#\!))
    (set-macro-character letter (lambda (stream letter) (declare (ignore letter)) (read stream)))))
(defpackage :made (:use :cl))
(dolist (name '("ONE")) (export (intern name :made) :made))
(defvar *size* (parse-integer "3"))
(defun f (x) (list !x))
(defun g () (list 'made:one #.*size*))
(defun h () #.*size*)
LISP
clean early.lisp
echo '(defun f () #.(/ 1 0))
(defun g (unused) 1)' >early.lisp
run check early.lisp
expect_error_has 'early.lisp:1:' 'UNUSED is never used'

for file in "$ROOT"/examples/*/*.lisp "$ROOT"/examples/*/*.asd; do clean "$file"; done
finish

#!/usr/bin/env bash
# Defining, loading and testing systems. Each file of a test system prints its name when it loads.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
needs sbcl
unset CL_SOURCE_REGISTRY XDG_CONFIG_HOME XDG_DATA_HOME XDG_DATA_DIRS

# sources FILE...: makes each FILE.lisp.
sources() {
    local file
    for file in "$@"; do
        mkdir -p "$(dirname "$file")"
        echo "(format t \"$file \")" >"$file.lisp"
    done
}

# script FORMS: runs them as a file.
script() {
    printf '(require :asdf)\n%s\n' "$1" >"$SCRATCH/script.lisp"
    run "$SCRATCH/script.lisp"
}

# gives FORMS OUTPUT
gives() {
    script "$1"
    expect_output "$2"
    expect_error ''
}

# both_give FORMS OUTPUT: so does SBCL, with the real ASDF.
both_give() {
    gives "$@"
    run_command env CL_SOURCE_REGISTRY="$WORK" sbcl --noinform --no-userinit --non-interactive \
        --eval '(setq *compile-verbose* nil)' --load "$SCRATCH/script.lisp"
    expect_output "$2"
}

# refuses DEFINITION PART...: loading the system "bad" is an error whose message has each PART.
refuses() {
    echo "$1" >bad.asd
    script '(asdf:load-system "bad")'
    expect_status 1
    expect_error_has "${@:2}"
}

# The options of defsystem

sources base extra src/first src/deep/one src/deep/two src/flat src/v1.2 src/other/name checks
echo '"1.10"' >version.sexp
cat >base.asd <<'LISP'
(defsystem :base :version (:read-file-form "version.sexp") :components ((:file "base")))
(defsystem "base/extra" :components ((:file "extra")))
LISP
cat >whole.asd <<'LISP'
(defsystem "whole"
  :author "A. Student" :license "MIT"
  :depends-on ((:version "base" "1.9") (:feature :nonesuch "absent") (:feature :unix "base/extra"))
  :weakly-depends-on ("absent")
  :pathname "src"
  :components ((:module "deep" :depends-on ("first") :serial t
                :components ((:file "two") (:file "gone" :if-feature (:not :unix)) (:file "one")))
               (:file "first" :perform (load-op :after (o c) (princ "after-first ")))
               (:module "here" :pathname "" :depends-on ("deep") :components ((:file "flat")))
               (:file "v1.2" :depends-on ("here"))
               (:file "renamed" :pathname "other/name" :depends-on ("v1.2")))
  :in-order-to ((test-op (test-op "whole/tests"))))
(defsystem "whole/tests"
  :depends-on ("whole") :components ((:file "checks"))
  :perform (test-op (o c) (format t "testing-~a " (component-name c))))
(defmethod perform :after ((o load-op) (c (eql (find-system "whole")))) (princ "ready "))
LISP
all='base extra src/first after-first src/deep/two src/deep/one src/flat src/v1.2 src/other/name ready '
before=$(find . "$HOME" | sort)
gives '(asdf:load-system :whole)' "$all"
check 'no file is written' test "$(find . "$HOME" | sort)" = "$before"
both_give '(asdf:test-system :whole) (asdf:operate (quote asdf:test-op) "whole")' \
    "${all}checks testing-whole/tests testing-whole/tests "
both_give '(princ (list (asdf:component-version (asdf:find-system "base"))
                        (asdf:system-author (asdf:find-system "whole"))
                        (asdf:find-system "absent" nil)
                        (enough-namestring (asdf:system-relative-pathname "whole" "a/b.txt")
                                           (uiop:getcwd))))' '(1.10 A. Student NIL a/b.txt)'
both_give '(require :base) (princ (asdf:component-loaded-p "base"))' 'base T'
gives '(princ (ql:quickload (list :base "BASE/EXTRA")))' 'base extra (BASE BASE/EXTRA)'
gives '(format t "~{~a ~}" (mapcar (function file-namestring) (sys::required-files "base")))' \
    'base.asd version.sexp base.lisp '

# Files are loaded as if they had been compiled, each starting in CL-USER.

cat >moments.lisp <<'LISP'
(eval-when (:compile-toplevel) (defparameter *seen* (pathname-name *compile-file-truename*)))
(eval-when (:load-toplevel) (format t "~a ~a ~a" #.*seen* (package-name *package*) (type-of 1.0)))
(eval-when (:execute) (princ "not wanted"))
LISP
cat >moments.asd <<'LISP'
(defclass precise-file (cl-source-file) ())
(defmethod perform :around ((o compile-op) (c precise-file))
  (let ((*read-default-float-format* 'double-float)) (call-next-method)))
(defsystem "moments" :default-component-class precise-file :components ((:file "moments")))
(defsystem "moments/wrapped" :components ((:file "moments"))
  :around-compile (lambda (next) (let ((*read-default-float-format* 'double-float)) (funcall next))))
LISP
both_give '(asdf:load-system :moments)' 'moments COMMON-LISP-USER DOUBLE-FLOAT'
both_give '(asdf:load-system :moments/wrapped)' 'moments COMMON-LISP-USER DOUBLE-FLOAT'

# A second load

sources low a b c
echo '(defsystem "low" :components ((:file "low")))' >low.asd
echo '(defsystem "high" :depends-on ("low")
        :components ((:file "a") (:file "b" :depends-on ("a")) (:file "c")))' >high.asd

# again FORMS OUTPUT: after "high" has been loaded, FORMS and a second load print OUTPUT.
again() {
    gives '(defun add (file text)
             (with-open-file (out file :direction :output :if-exists :append) (write-line text out)))
           (asdf:load-system :high) (princ "| ") '"$1"' (asdf:load-system :high)' "low a b c | $2"
}
again '' ''
again '(add "c.lisp" ";")' 'c '
again '(add "a.lisp" ";")' 'a b '
again '(add "low.lisp" ";")' 'low a b c '
again '(add "low.lisp" ";") (asdf:load-system :low)' 'low a b c '
again '(add "high.asd" ";")' 'a b c '
again '(asdf:load-system :high :force t)' 'a b c '
again '(asdf:clear-system :high)' 'a b c '
again '(defvar *fail* t) (add "a.lisp" "(when (boundp (quote *fail*)) (error \"no\"))")
       (ignore-errors (asdf:load-system :high)) (makunbound (quote *fail*))' 'a a b '

# A slip in an .asd file that no search would find does not lose it.
sources away/away
echo '(defsystem "away" :components ((:file "away")))' >away/away.asd
gives '(defun save (text) (with-open-file (out "away/away.asd" :direction :output :if-exists :supersede)
                            (write-line text out)))
       (asdf:load-asd "away/away.asd")
       (save "(defsystem :away :components (:file))")
       (princ (ignore-errors (asdf:load-system :away)))
       (save "(defsystem :away :components ((:file :away)))")
       (asdf:load-system :away)' 'NILaway/away '

# A compiled file may name the packages in a process that has yet to ask for them.
echo '(princ (uiop:split-string "a b"))' >splits.lisp
run -e '(compile-file "splits.lisp")'
rm splits.lisp
run -l splits.fasl
expect_output '(a b)'

# Package-inferred systems

mkdir -p tree/src/parts
echo '(defsystem "tree" :class :package-inferred-system :pathname "src" :depends-on ("tree/all"))
      (register-system-packages "tree/parts/odd" :unusual)' >tree/tree.asd
echo '(uiop:define-package :tree/all (:use :cl) (:use-reexport :tree/parts/leaf)
        (:import-from :unusual)) (princ "all ")' >tree/src/all.lisp
echo '(defpackage :tree/parts/leaf (:use :cl :uiop) (:export #:green)) (princ "leaf ")' \
    >tree/src/parts/leaf.lisp
echo '(defpackage :unusual (:use :cl)) (princ "odd ")' >tree/src/parts/odd.lisp
both_give '(asdf:load-asd (truename "tree/tree.asd")) (asdf:load-system :tree) (asdf:load-system :tree)
           (princ (nth-value 1 (find-symbol "GREEN" :tree/all)))' 'leaf odd all EXTERNAL'

# Mistakes

echo '(defsystem "round" :depends-on ("bad"))' >round.asd
refuses '(defsystem "bad" :depends-on ("round"))' 'cycle' '"bad" -> "round" -> "bad"'
refuses '(defsystem "bad" :components ((:file "a" :depends-on ("b")) (:file "b" :depends-on ("a"))))' \
    'cycle' '"a" -> "b" -> "a"'
refuses '(defsystem "bad" :depends-on ("absent"))' 'no system named "absent", which "bad" depends on' \
    "$HOME/common-lisp/" /usr/share/common-lisp/source/ 'apt install cl-absent'
refuses '(defsystem "other")' 'bad.asd does not define it'
refuses '(defsystem "bad" :depends-on ((:version "base" "2")))' 'version 2 of "base"' 1.10
refuses '(defsystem "bad" :components ((:file "absent")))' 'absent.lisp' 'no such file'
refuses '(defsystem "bad" :components ((:file "a" :depends-on ("z"))))' '"a" depends on "z"'
refuses '(defsystem "bad" :components (:file "a"))' 'like (:file "name")'
refuses '(defsystem "bad" :components ((:file "a") (:file "a")))' 'two components named "a"'
refuses '(defsystem "bad" :depends-on "base")' ':depends-on of "bad" must be a list'
refuses "(defsystem \"bad\" :depends-on '(\"base\"))" 'without a quote'
refuses '(defsystem "bad" :depend-on ("base"))' ':depend-on' ':depends-on'
refuses '(defsystem "bad" :components ((:c-source-file "a")))' 'c-source-file' 'only a part'
refuses '(defsystem "bad" :perform (program-op (o c) 1))' 'program-op' 'only a part'
for function in component-depends-on input-files output-files perform-with-restarts; do
    refuses "(defsystem \"bad\") (defmethod $function ((o load-op) (c system)) nil)" \
        "method of $function" 'only a part'
done
refuses '(defsystem "bad" :output-files (compile-op (o c) nil))' 'method of output-files'
refuses '(defsystem "bad") (defmethod component-relative-pathname ((c system)) #p"src/")' \
    'method of component-relative-pathname'
refuses '(output-files 1 2)' 'OUTPUT-FILES is undefined' 'only a part of ASDF'
gives '(defmethod asdf:output-files ((o asdf:test-op) c) nil) (asdf:defsystem "idle")
       (princ (asdf:load-system "idle"))
       (handler-case (asdf:test-system "idle") (asdf:system-definition-error () (princ 1)))' T1
refuses '(uiop:run-program "ls")' 'run-program' 'only a part of UIOP'
printf '(defun f (x)\n  (car x))\n(f 5)\n' >broken.lisp
refuses '(defsystem "bad" :components ((:file "broken")))' 'broken.lisp:2:3: error'

# Programs that have their own things of these names keep them.

mkdir own && cd own || exit 1
cat >own.lisp <<'LISP'
(make-package :asdf)
(defpackage :uiop (:use :cl) (:export #:getenv))
(defpackage :ql (:use :cl) (:export #:quickload))
(defun ql:quickload (name) (list :mine name))
(defun uiop:getenv (name) name)
(defclass door () ())
(let ((*error-output* (make-broadcast-stream))) (defmethod close ((door door)) :shut))
(defun getenv (name) (length name))
(print (list (ql:quickload 1) (uiop:getenv 2) (getenv "abc") (close (make-instance 'door))
             (find-symbol "LOAD-SYSTEM" :asdf) #+(or asdf quicklisp) :feature))
LISP
run own.lisp
expect_output '' '((:MINE 1) 2 3 :SHUT NIL) '
echo '(defpackage :asdf (:use :cl) (:export #:mine)) (princ "my copy ")' >asdf.lisp
gives "(princ (find-symbol \"LOAD-SYSTEM\" :asdf))" 'my copy NIL'

finish

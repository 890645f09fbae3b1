#!/usr/bin/env bash
# Compiled files: what a new process gets from one, and which file LOAD takes.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# The source is gone, and so are the macros that it used.
cat >macros.lisp <<'LISP'
(defmacro swap (a b) (let ((old (gensym))) `(let ((,old ,a)) (setf ,a ,b ,b ,old))))
(defmacro head (list) `(car ,list))
LISP
cat >work.lisp <<'LISP'
(defpackage :work (:use :cl))
(eval-when (:compile-toplevel) (load "macros") (import '(swap head) :work) (princ "compiling"))
(in-package :work)
(defstruct point x y)
(eval-when (:compile-toplevel :load-toplevel)
  (defmethod make-load-form ((point point) &optional environment)
    (make-load-form-saving-slots point :environment environment)))
(defun origin () '#s(point :x 0 :y 1/2))
(defun turn (a b) (swap a b) (let ((list (list a b))) (incf (head list) 10) list))
(defun size () (load-time-value (length (turn 1 2))))
(defun broken (x)
  (car x))
(prin1 (list (turn 1 2) (origin) (size) (pathname-type *load-truename*) "é"))
LISP
run -e '(progn (compile-file "work") (values))'
expect_output compiling
expect_error ''
rm macros.lisp work.lisp
for name in work.fasl ./work; do
    run -e "(progn (load \"$name\") (values))"
    expect_output '((12 1) #S(POINT :X 0 :Y 1/2) 2 "fasl" "é")'
    expect_error ''
done
run -e '(with-open-file (in "work.fasl" :element-type (quote (unsigned-byte 8))) (load in))'
expect_output_has '((12 1) '
run check work.fasl
expect_error_has 'its source is not beside it'
run -l work.fasl -e '(work::broken 5)'
expect_status 1
expect_error_has 'work.lisp:12:3' '(car x)'

# What is cleaned up is not the source, nor is the source ever written over.
echo '(princ "old")' >hw.lisp
run -e '(file-namestring (compile-file "hw.lisp" :output-file "other"))' \
    -e '(delete-file (compile-file "hw.lisp"))' -e '(compile-file "hw" :output-file "hw.lisp")'
expect_output '"other.fasl"' T
expect_error_has 'would overwrite it'
check 'the source is as it was' test "$(cat hw.lisp)" = '(princ "old")'

# A name without a type means the source.
run -e '(compile-file "hw")'
echo '(princ "new")' >hw.lisp
run -e '(progn (load "hw") (load "hw.fasl") (values))'
expect_output newold

# Another version's file and another Lisp's give way to the source, and are never misread.
sed '1s/format [0-9]*/format 0/' hw.fasl >outdated.fasl
printf '# FASL\n  compiled from "hw.lisp"\n\377\001\002' >foreign.fasl
sed '$d' hw.fasl >damaged.fasl
for case in 'outdated:another version' 'foreign:did not compile it' 'damaged:is damaged'; do
    run "${case%:*}.fasl"
    expect_status 1
    expect_output ''
    expect_error_has "${case#*:}"
done
for name in outdated foreign; do
    cp hw.lisp $name.lisp
    run $name.fasl
    expect_output new
done

# Where nothing can be written, the result is kept in memory.
run -e '(progn (load (compile-file "hw" :output-file "no-such-folder/hw")) (values))'
expect_output new
expect_error_has 'kept in memory'

# Code that leans on being loaded form by form gets a warning, and works.
cat >leaning.lisp <<'LISP'
(defun three () 3)
(defmacro three-now () (three))
(princ (three-now))
(make-package :late)
(princ '(late::x #.(three)))
LISP
run -e '(multiple-value-bind (file warned failed) (compile-file "leaning")
          (load file) (princ (list warned failed)) (values))'
expect_output '3(X 3)(T T)'
expect_error_has 'leaning.lisp:5:' LATE

printf '(make-package :own :use (list :cl))\n(in-package :own)\n(defun name () 1)' >homeless.lisp
run -e '(load (compile-file "homeless"))' -e '(funcall (find-symbol "NAME" :own))'
expect_output T 1
expect_error_has 'homeless.lisp:2:'

# A warning is given once, when the file is compiled.
echo '(defun f (x) (car x x))' >wrong.lisp
run -e '(load (compile-file "wrong"))'
check 'there is one warning' test "$(grep -c 'warning:' <<<"$error")" = 1

# Those of style come too, as from tilelisp check.
printf '(defun f () 1)\n(defvar *v*)\n(defvar *v* 1)\n(progn (defun f () 2))\n' >twice.lisp
run -e '(rest (multiple-value-list (compile-file "twice")))'
expect_output '(T NIL)'
expect_error_has 'twice.lisp:4:' 'F is defined twice: also at line 1'
expect_error_lacks '*V* is defined twice'

# None is given for what another file of the unit may define, or for what only a local macro uses.
echo '(defun first-part (x) (macrolet ((both () (quote (list x x)))) (elsewhere (both))))' >unit.lisp
run -e '(nth-value 1 (with-compilation-unit () (compile-file "unit")))'
expect_output NIL
run -e '(rest (multiple-value-list (compile-file "unit")))'
expect_output '(T NIL)'
expect_error_has 'ELSEWHERE is undefined'

# Systems are loaded as if compiled, with nothing written.
cat >part.lisp <<'LISP'
(eval-when (:compile-toplevel) (princ 1))
(macrolet ((both (form) `(eval-when (:compile-toplevel :load-toplevel) ,form))) (both (princ 2)))
(eval-when (:execute) (princ "never"))
(let () (eval-when (:execute) (princ 3)))
(princ #.(pathname-name *compile-file-truename*))
LISP
run -e '(progn (sys::load-as-if-compiled "part.lisp") (values))'
expect_output 123part
check 'no file was written' test ! -e part.fasl

# A file that loads itself, directly or not, is stopped. A long chain of other files is not.
echo '(princ "a") (load "pong")' >ping.lisp
echo '(load "ping")' >pong.lisp
run ping.lisp
expect_status 1
expect_output aaaaaaaaaaaaaaaaaaaa
expect_error_has 'ping.lisp loads itself' '20 nested loads'
for number in {1..30}; do echo "(load \"link$((number + 1))\")" >"link$number.lisp"; done
echo '(princ "end")' >link31.lisp
run link1.lisp
expect_output end

finish

#!/usr/bin/env bash
# A program may use the name of any function or macro that tilelisp adds for a thing of its own. So a
# new name in tilelisp breaks no program that was written before it.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

run -e '(dolist (package (list :tilelisp :ext) (values))
          (do-external-symbols (name package)
            (when (fboundp name) (format t "~(~a~)~%" (symbol-name name)))))'
mapfile -t names <<<"$output"
check 'the names were found' test "${#names[@]}" -gt 50

# expect_sevens ARGUMENT...: tilelisp prints a 7 for each name, and gives no warning.
expect_sevens() {
    run "$@"
    expect_error ''
    expect_output "$(printf '7%.0s' "${names[@]}")"
}

# for_each_name TEXT: runs a program that has TEXT for each name, with that name in place of @.
for_each_name() {
    local name
    for name in "${names[@]}"; do echo "${1//@/$name}"; done >program.lisp
    expect_sevens program.lisp
}

for_each_name '(defun use-@ () (@ 3 4)) (defun @ (a b) (+ a b)) (princ (use-@))'
expect_sevens -e '(progn (load (compile-file "program")) (values))'
for_each_name '(defun use-@ () (@ 3 4)) (defmacro @ (a b) (+ a b)) (princ (use-@))'
for_each_name '(defun use-@ () (@ 3 4)) (defmethod @ ((a integer) b) (+ a b)) (princ (use-@))'
for_each_name '(defvar @ 7) (princ @)'
for_each_name '(defstruct (@ (:conc-name own-@-) (:constructor new-@)) (x 7)) (princ (own-@-x (new-@)))'
for_each_name "(defclass @ () ((x :initform 7 :accessor @))) (princ (@ (make-instance '@)))"
for_each_name '(defpackage :own-@ (:use) (:export #:@)) (defun own-@:@ () 7)
               (use-package :own-@) (princ (@))'
finish

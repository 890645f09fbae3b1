#!/usr/bin/env bash
# HELP knows every name, and the examples that it shows are true.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

cat >extract.lisp <<'LISP'
(defun help-text (symbol)
  (with-output-to-string (*standard-output*) (help symbol)))

(do-external-symbols (symbol "CL")
  (when (and (fboundp symbol) (< (count #\Newline (help-text symbol)) 2))
    (format t "~s has no docstring~%" symbol)))

(dolist (package '("TILELISP" "EXT"))
  (do-external-symbols (symbol package)
    (let* ((text (help-text symbol))
           (start (search (format nil "Example:~%") text)))
      (cond (start (with-open-file (out (format nil "example-~(~a~).lisp" (remove #\* (string symbol)))
                                        :direction :output :if-exists :append
                                        :if-does-not-exist :create)
                     (write-string text out :start (+ start (length "Example:")))))
            (t (format t "~s has no example~%" symbol))))))
LISP
run extract.lisp
expect_status 0
expect_output ''
examples=(example-*.lisp)
check 'there are examples' test "${#examples[@]}" -gt 35
run test "${examples[@]}"
expect_status 0

run -e help
expect_output_has '(load "' 'check-heuristic' 'ida*'
run -e "(help 'ida*)"
expect_output_has '(ida* board [goal] &key heuristic' 'Example:'

finish

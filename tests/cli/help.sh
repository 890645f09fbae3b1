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

(with-open-file (out "standard.lisp" :direction :output)
  (do-external-symbols (symbol "CL")
    (let* ((text (help-text symbol))
           (start (search (format nil "Example:~%") text)))
      (when start
        (dolist (line (rest (sys::split-text (subseq text start) #\Newline)))
          (when (sys::text-at-p "    " line) (write-line line out)))))))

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

# Those of the standard names are SBCL's results too.
check 'the standard names have examples' test "$(grep -c ';=>' standard.lisp)" -gt 120
run test standard.lisp
expect_status 0
needs sbcl
run_command "$ROOT/scripts/check-with-sbcl" standard.lisp
expect_status 0
for name in cond 'let*' mapcar; do
    run -e "(help '$name)"
    expect_output_has 'Example:' "($name "
done

run -e help
expect_output_has 'tilelisp check' '(load "' 'check-heuristic' 'ida*'
run -e "(help 'ida*)"
expect_output_has '(ida* board [goal] &key heuristic' 'Example:'

finish

#!/usr/bin/env bash
# Every standard name stands in some form of a *.standard.lisp test, which SBCL must agree with.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

cat >untested.lisp <<'LISP'
;; SBCL has these and tilelisp does not, so no check can suit both. See language-page.sh.
(defparameter *left-out*
  '(ed logical-pathname-translations load-logical-pathname-translations translate-logical-pathname))

(defun symbols-read (piece text)
  "Returns what the reader makes of the tokens in PIECE. Comments and #+ forms left out have none."
  (case (sys::piece-kind piece)
    (:token (ignore-errors (list (read-from-string (sys::piece-text piece text)))))
    ((:list :other) (mapcan (lambda (part) (symbols-read part text)) (sys::piece-parts piece)))))

(let ((used (make-hash-table)))
  (dolist (file *args*)
    (let ((text (sys::file-contents file)))
      (dolist (piece (sys::scan-pieces text))
        (dolist (symbol (symbols-read piece text))
          (setf (gethash symbol used) t)))))
  (do-external-symbols (name :common-lisp)
    (unless (or (gethash name used) (member name *left-out*))
      (format t "~(~a~)~%" name))))
LISP

run untested.lisp "$ROOT"/tests/lisp/*/*.standard.lisp
expect_status 0
expect_output ''

# Only code counts.
cat >few.lisp <<'LISP'
(list 'mapcar #'maplist "mapcan" :mapcon '#:mapl #+nil (maphash)) ; mapc
LISP
run untested.lisp few.lisp
check 'the names in code count' test "$(grep -cx -e list -e mapcar -e maplist <<<"$output")" = 0
check 'no others do' test "$(grep -cxE 'map(can|con|l|hash|c)' <<<"$output")" = 5

finish

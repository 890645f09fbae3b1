;;;; Misleading indentation is warned of, and mere untidiness is not.
;;;; tests/cli/misplaced-parentheses.sh measures how much is noticed.

(defun misled (&rest lines)
  "Returns the line and the message of each warning of the indentation of LINES, where > is a tab."
  (let* ((text (substitute #\Tab #\> (format nil "~{~a~%~}" lines)))
         (source (sys::source-at (sys::next-position (sys::open-source "new.lisp" text))))
         (found '())
         (sys::*on-warning*
           (lambda (warning)
             (push (list (sys::position-line (sys::condition-position warning))
                         (princ-to-string warning))
                   found))))
    (sys::call-with-warnings (lambda () (sys::check-indentation source)) :check)
    (reverse found)))

;;; Misleading

(misled "(defun f (l)"
        "  (dolist (x l)"
        "    (print x))"
        "    (terpri))")
;=> ((4 "this is indented as a part of the (dolist ...) at line 2, but that has ended"))

(misled "(defun f (l)"
        "  (when l"
        "    (print l) ; a comment"
        "  (terpri)))")
;=> ((4 "this is indented as if the (when ...) at line 2 had ended, but is a part of it"))

(misled "(defun f (l)"
        "  (print l))"
        "  (terpri)")
;=> ((3 "this is indented as a part of the (defun ...) at line 1, but that has ended"))

(misled "(defun f (l)"
        "  (print l)"
        "(defun g (l)"
        "  (print l)))")
;=> ((3 "this is indented as if the (defun ...) at line 1 had ended, but is a part of it"))

;;; Unindented

(misled "(defun f (l)" "(cond ((null l) 0)" "(t (print l)" "(f (cdr l)))))") ;=> NIL
(misled "(defun f (l)" "  (let ((x 1))" "  (print x)" "  (if l" "  1" "  2)))") ;=> NIL
(misled "(eval-when (:execute)" "(defun f ()" "  1)" "(defun g ()" "  2))") ;=> NIL

(misled "(defun f (l) (print l)" "(terpri))") ;=> NIL

;;; Untidy

(misled "(defun f (x)" "  (let ((y x))" "        (print y)" "        y))") ;=> NIL
(misled "(defun f (x)" "  (if (null x)" "  0" "  1))") ;=> NIL
(misled "(defun f (x)" "  (cond ((null x) 0)" "  ((atom x) 1)" "  (t 2)))") ;=> NIL
(misled "(defun f (x)" "  (print x)" "   (print x)" " (print x))") ;=> NIL
(misled "(defun f (x)" "  (case x" "    ((1)" "      :one)))") ;=> NIL
(misled "(defun f (x)" "  (mapcar #'(lambda (y)" "    (print y))" "    x))") ;=> NIL
(misled "(defun f (x)" "  (when x" "    (print x)" "  )" "    (terpri)" ")") ;=> NIL
(misled "(defvar *rows* '(" "  (1 2)" "  (3 4)))") ;=> NIL
(misled "(let ((a #2a((1 2)" "         (3 4)" "         (5 6))))" "  a)") ;=> NIL

;;; What would be misleading is not, in a file whose indentation is often untidy.

(misled "(defun f (x)" "  (if (null x)" "  0" "  1))"
        "(defun g (x)" "  (let ((y x))" "  y))"
        "(defun h (l)" "  (when l (print l)" "  (terpri)))")
;=> NIL

;;; Tidy, for one whose tabs are four columns wide

(misled "(defun f (x)" "    (when x" ">>(print x))" ">(terpri))") ;=> NIL
(misled "(defun f (x)" ">(list (print x)" ">      (print x))" "    (terpri))") ;=> NIL

;;; Unbalanced

(misled "(defun f (x)" "  (when x" "    (print x)" "  (terpri))") ;=> NIL

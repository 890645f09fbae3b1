;;;; What the site asks. tests/web has the same requests as the page makes them.

(defun ask (kind &rest fields)
  (sys::json-text (sys::answer-page (apply #'sys::json-object "ask" kind fields))))

(defun lines (&rest lines) (format nil "~{~a~^~%~}" lines))

(ask "finished" "text" "(a (b)")                          ;=> "false"
(ask "finished" "text" "(a #\\( (b))")                    ;=> "true"
(ask "indentation" "text" (lines "(let ((a 1))" ""))      ;=> "2"
(ask "indentation" "text" (lines "(print \"a" ""))        ;=> "null"

(sys::parse-json (ask "shifts" "text" (lines "(when a" " b" "c)") "first" 2 "last" 2))
;=> ((:OBJECT ("line" . 2) ("blanks" . 1) ("column" . 2)))

;;; The form that the cursor is in, or else the one before it.

(defun form-between (before after)
  (sys::parse-json (ask "form" "before" before "after" after)))

(form-between (lines "1" "(a ") "b) 2")   ;=> (:OBJECT ("text" . "(a b)") ("line" . 2))
(form-between "(a) ; why" " not")         ;=> (:OBJECT ("text" . "(a)") ("line" . 1))
(form-between "; nothing yet" "")         ;=> :NULL

;;; Only a definition makes a solver.

(ask "solver" "text" "(DEFUN IDA* (board) board)")        ;=> "\"ida*\""
(ask "solver" "text" "(ida* b) ; (defun astar (b))")      ;=> "null"
(ask "solver" "text" "x \"s\" (defun) (defun astar (b")   ;=> "\"astar\""

(sys::parse-json (ask "solution" "board" '(3 1 2 6 4 5 7 8 0))) ;=> (8 7 6 3)
(ask "solution" "board" '(0 1 2 3))                             ;=> "[]"

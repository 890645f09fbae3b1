;;;; Indenting text that is unusual or unfinished. tests/cli/indent.sh has the layouts themselves.

(defun lines (&rest lines) (format nil "~{~a~^~%~}" lines))
(defun show (&rest lines) (write-line (sys::indent-text (apply #'lines lines))) (values))

;;; The insides of strings, block comments and barred names stay.

(show "(list \"a" "   b\"" "#| c" "   d |#" "'|e" "   f|" "g)")
;>> (list "a
;>>    b"
;>> #| c
;>>    d |#
;>>       '|e
;>>    f|
;>>       g)

;;; Parentheses that are not syntax count for nothing.

(show "(list #\\( \")\" ; (" "x" ")" "  y")
;>> (list #\( ")" ; (
;>>       x
;>>       )
;>> y

;;; Unbalanced text shows where it went wrong.

(show "(defun f (x)" "(g x" "(defun h ()" "1)")
;>> (defun f (x)
;>>   (g x
;>>      (defun h ()
;>>        1)
(show "(f x))" "  (g" "y)")
;>> (f x))
;>> (g
;>>  y)

;;; Where a quotation mark is missing, nothing that may be a string is touched.

(show "(f" "\"a" "(g \"b" "     c\")")
;>> (f
;>>  "a
;>> (g "b
;>>      c")

;;; One semicolon goes with the code, or under the comment that it continues. Three stay.

(show "; a" "(f x ; b" "; c" "y" "; d" "   ;;; e" "z)")
;>> ; a
;>> (f x ; b
;>>      ; c
;>>    y
;>>    ; d
;>>    ;;; e
;>>    z)

;;; Columns are those of the screen.

(show "(表 a" "b)")
;>> (表 a
;>>     b)
(sys::next-line-indentation (format nil "(f~cx~%" #\Tab)) ;=> 8

;;; The next line, as the REPL and the editors ask for it. Earlier lines are taken as they are.

(sys::next-line-indentation (lines "(defun f (x)" "")) ;=> 2
(sys::next-line-indentation (lines "(defun f (x)" "") :margin 2) ;=> 4
(sys::next-line-indentation (lines "(defun f (x)" "        (if x" "  ")) ;=> 12
(sys::next-line-indentation (lines "(f)" "")) ;=> 0
(sys::next-line-indentation (lines "(f \"a" "")) ;=> NIL

(defmacro twice (&whole whole label &body body)
  (declare (ignore whole label))
  `(progn ,@body ,@body))
(sys::next-line-indentation (lines "(twice a" "")) ;=> 2
(sys::next-line-indentation (lines "(twice" "")) ;=> 4

;;; On any jumble, only the blanks that begin lines change, and a second pass changes nothing.

(defun jumble ()
  (let ((words (vector "(" "(" "(" ")" ")" " " " " (lines "" "") (lines "" "  ") "\"" ";" "'" "`"
                       "," "#'" "#(" "#+" "#|" "|#" "#\\" "a " ":k " "&key " "loop " "for " "when "
                       "do " "else " "and " "let " "defun " "defmethod " "defmacro " "&body "
                       "cond " "(:method " "flet " (string #\Tab) (string #\Return))))
    (format nil "~{~a~}" (loop repeat (random 40) collect (aref words (random (length words)))))))

(defun without-indentation (text)
  (loop for (start end) on (coerce (sys::line-starts text) 'list)
        collect (string-left-trim '(#\Space #\Tab) (subseq text start end))))

(loop repeat 3000
      for text = (jumble)
      for indented = (sys::indent-text text)
      unless (and (equal (without-indentation text) (without-indentation indented))
                  (equal indented (sys::indent-text indented)))
        return text)
;=> NIL

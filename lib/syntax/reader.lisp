;;;; The parts of the reader that are Lisp: calling a program's macro characters, and building the
;;;; objects that are written with #. src/io/reader.c does the rest.

(defvar *outer-reader* nil "Within the function of a macro character, the reader that called it.")

(defun call-reader-macro (function arguments reader purpose package)
  "Returns a list of the values of a macro character's FUNCTION, which READER calls for the PURPOSE
:READ, :SKIP or :SCAN. Symbols are to be read into PACKAGE, unless that is NIL."
  (let ((*outer-reader* reader)
        (*read-suppress* (not (eq purpose :read))))
    (flet ((call () (multiple-value-list (apply function arguments))))
      (cond ((eq purpose :scan)
             ;; FUNCTION may choke on the NILs that it is given to read. It has still moved on.
             (handler-case (let ((*standard-output* (make-broadcast-stream))) (call))
               ((and error (not end-of-file)) () '(nil))))
            (package (let ((*package* package)) (call)))
            (t (call))))))

(defun literal-array (rank contents)
  "Returns the array of RANK whose elements are in the nested sequences CONTENTS."
  (make-array (loop repeat rank
                    for level = contents then (and (plusp (length level)) (elt level 0))
                    collect (length level))
              :initial-contents contents))

(defun build-literal (letter form number positions)
  "Returns a list of the object written as #, NUMBER, LETTER and FORM, or a string that says why
there is none. POSITIONS is NIL or the reader's table of them."
  (ecase letter
    (#\. (if *read-eval*
             (let ((*on-code* nil))
               (list (evaluate form positions)))
             "#. is not allowed while *read-eval* is false"))
    (#\P (list (pathname form)))
    (#\C (if (typep form '(cons real (cons real null)))
             (list (complex (first form) (second form)))
             "#C needs two real numbers, as in #C(1 2)"))
    (#\S (if (and (typep form '(cons symbol)) (oddp (or (ignore-errors (list-length form)) 0)))
             (list (read-structure (first form) (rest form)))
             "#S needs a name and slots, as in #S(point :x 1 :y 2)"))
    (#\A (handler-case
             (cond (number (list (literal-array (min number array-rank-limit) form)))
                   ((typep form '(cons list cons))
                    (list (make-array (first form) :element-type (second form)
                                                   :initial-contents (cddr form))))
                   (t "#A needs the array's rank, as in #2A((1 2) (3 4))"))
           (error (condition) (format nil "this is not an array: ~a" condition))))))

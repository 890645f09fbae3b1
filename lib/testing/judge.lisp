;;;; The judge of test and grade: comparing what a form did with what its markers expect.
;;;;
;;;; This file is portable Common Lisp but for CIRCULAR-P, so scripts/check-with-sbcl can use it.

(defstruct (outcome (:type list) (:copier nil))
  "What a form did. It is a plain list, so that it can come from another process."
  values                                ; as printed
  (output "")
  error                                 ; the message, if it signalled one
  missing                               ; the function's name, if the error is that it is undefined
  explanation                           ; what reports say of the error, if more than its message
  ending                                ; :FULL if it left the heap full, :EXIT if it called EXIT
  ;; Only grade asks for these.
  data                                  ; the values themselves
  types                                 ; the names of the classes that the error belongs to
  breakage                              ; the one of them that shows a broken program, if any
  doubles)                              ; true if floats were read as doubles by default

;;; Data as text

(defun datum-text (object)
  "Returns OBJECT printed in full on one line, whatever the printer's variables say."
  (write-to-string object :escape t :readably nil :pretty nil :circle (circular-p object) :array t
                          :length nil :level nil :base 10 :radix nil :case :upcase))

(defun read-all-data (string)
  "Returns a list of the Lisp data in STRING."
  (let ((*read-base* 10))
    (with-input-from-string (stream string)
      (loop for datum = (read stream nil stream)
            until (eq datum stream)
            collect datum))))

;;; Comparing. Each function returns NIL, or a list of what was expected and what happened.

(defun explained-error (outcome)
  "Returns what to say of the error of OUTCOME, or NIL if it has none."
  (or (outcome-explanation outcome) (outcome-error outcome)))

(defun describe-outcome (outcome)
  "Returns the values or the error of OUTCOME, for a report."
  (cond ((outcome-error outcome) (format nil "error: ~a" (explained-error outcome)))
        ((outcome-values outcome) (join-text (outcome-values outcome) #\Space))
        (t "no values")))

(defun expected-value-texts (trial)
  "Returns the values that TRIAL expects, as printed; or NIL and the reason that it cannot."
  (handler-case (values (mapcar #'datum-text (read-all-data (trial-values-text trial)))
                        "it has nothing to expect")
    (end-of-file () (values nil "it is unfinished"))
    (error (condition) (values nil (error-text condition)))))

(defun values-mismatch (trial outcome read-expected)
  "Compares the values of OUTCOME with those after ;=>, which READ-EXPECTED gets from TRIAL."
  (multiple-value-bind (expected reason) (funcall read-expected trial)
    (cond ((null expected)
           (list (format nil "~{~a~^ ~}, which cannot be read: ~a" (trial-values trial) reason)
                 (describe-outcome outcome)))
          ((or (outcome-error outcome)
               (< (length (outcome-values outcome)) (length expected))
               (notevery #'string= expected (outcome-values outcome)))
           (list (join-text expected #\Space) (describe-outcome outcome))))))

(defun error-has-p (outcome part)
  "Returns true if the error of OUTCOME has the text PART, and not just within the name of a
missing function: a function that nobody wrote must not seem to refuse its arguments."
  (let* ((message (outcome-error outcome))
         (name (outcome-missing outcome))
         (start (and name (search name message :test #'char-equal :from-end t))))
    (flet ((within (text) (search part text :test #'char-equal)))
      (cond ((and start (within name))
             (or (within (subseq message 0 start))
                 (within (subseq message (+ start (length name))))))
            (t (and message (within message)))))))

(defun error-mismatch (parts outcome)
  "Compares the error of OUTCOME with the texts PARTS, which it must all contain."
  (unless (every (lambda (part) (error-has-p outcome part)) parts)
    (list (format nil "an error containing ~{~s~^ and ~}" parts) (describe-outcome outcome))))

(defun significant-text (lines)
  "Returns LINES as one string, without trailing blanks or empty lines at either end."
  (string-trim '(#\Newline)
               (join-text (mapcar (lambda (line) (trim-white line :left nil)) lines) #\Newline)))

(defun output-mismatch (lines outcome)
  "Compares the output of OUTCOME with LINES."
  (let ((expected (significant-text lines))
        (actual (significant-text (split-text (outcome-output outcome) #\Newline))))
    (unless (string= expected actual)
      (list expected (if (string= actual "") "no output" actual)))))

(defun trial-mismatch (trial outcome &optional (read-expected #'expected-value-texts))
  "Compares OUTCOME with all that TRIAL expects."
  (or (cond ((trial-errors trial) (error-mismatch (trial-errors trial) outcome))
            ((trial-values trial) (values-mismatch trial outcome read-expected))
            ((outcome-error outcome) (list "no error" (describe-outcome outcome))))
      (and (trial-output trial) (output-mismatch (trial-output trial) outcome))))

;;; Reports

(defun form-title (text)
  "Returns the start of the first line of TEXT, which may be NIL."
  (if text (abridge (subseq text 0 (position #\Newline text)) 70) ""))

(defun labelled-text (label text limit)
  "Returns TEXT, abridged to LIMIT characters, in a column beside LABEL."
  (format nil "  ~10a~{~a~^~%            ~}" label (split-text (abridge text limit) #\Newline)))

(defun describe-mismatch (trial mismatch)
  "Returns the lines that show the form of TRIAL, and the expected and actual parts of MISMATCH."
  (join-text (list (labelled-text "form:" (trial-text trial) 400)
                   (labelled-text "expected:" (first mismatch) 4000)
                   (labelled-text "actual:" (second mismatch) 4000))
             #\Newline))

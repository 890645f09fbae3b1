;;;; Running one form of a test script, and comparing what it did with what was expected.
;;;;
;;;; An outcome is all text, so it can come from another process. This file is portable Common
;;;; Lisp but for CALL-TRAPPING-ERRORS and STRUCTURE-PARTS, which test.lisp defines.

(defstruct (outcome (:copier nil))
  "What a form did: the values that it returned or the error that it signalled, and its output."
  values error (output "")
  (remark ""))                          ; where the error arose and a hint, for reports alone

;;; Data as text

(defun object-parts (object)
  "Returns a list of the objects that are printed as parts of OBJECT."
  (cond ((consp object) (list (car object) (cdr object)))
        ((stringp object) '())
        ((arrayp object)
         (loop for i below (array-total-size object) collect (row-major-aref object i)))
        (t (structure-parts object))))

(defun contains-itself-p (object)
  "Returns true if OBJECT or a part of it is circular."
  (let ((states (make-hash-table :test 'eq)))
    (labels ((visit (object)
               (let ((parts (object-parts object)))
                 (when parts
                   (case (gethash object states)
                     (:open (return-from contains-itself-p t))
                     (:closed)
                     (t (setf (gethash object states) :open)
                        (dolist (part parts) (visit part))
                        (setf (gethash object states) :closed)))))))
      (visit object)
      nil)))

(defun datum-text (object)
  "Returns OBJECT printed in full on one line, whatever the printer's variables say."
  (flet ((text (circle)
           (write-to-string object :escape t :readably nil :pretty nil :circle circle :array t
                                   :length nil :level nil :base 10 :radix nil :case :upcase)))
    (let ((labelled (text t)))
      (if (and (search "#1=" labelled) (not (contains-itself-p object)))
          (text nil)
          labelled))))

(defun read-all-data (string)
  "Returns a list of the Lisp data in STRING."
  (let ((*read-base* 10))
    (with-input-from-string (stream string)
      (loop for datum = (read stream nil stream)
            until (eq datum stream)
            collect datum))))

;;; Running

(defun call-with-output-to (stream function)
  "Calls FUNCTION with no input, and with all that would reach standard output sent to STREAM."
  (let* ((*standard-output* stream)
         (*trace-output* stream)
         (*standard-input* (make-string-input-stream ""))
         (*terminal-io* (make-two-way-stream *standard-input* stream))
         (*query-io* *terminal-io*)
         (*debug-io* *terminal-io*))
    (funcall function)))

(defun observe-call (function &key (values 0) output)
  "Calls FUNCTION, and returns its outcome and any error. The outcome has all the values if VALUES
is T, or at most so many. It has the output if OUTPUT is T; or else OUTPUT is its stream."
  (let ((stream (if (eq output t) (make-string-output-stream) output))
        (texts '()))
    (flet ((run ()
             (setf texts (loop for result in (multiple-value-list
                                              (call-with-output-to stream function))
                               for count from 1
                               while (or (eq values t) (<= count values))
                               collect (datum-text result)))))
      (let ((condition (call-trapping-errors #'run)))
        (values (make-outcome :values texts
                              :error (and condition (error-text condition))
                              :output (if (eq output t) (get-output-stream-string stream) ""))
                condition)))))

(defun observe-trial (trial function)
  "Returns as much of the outcome of FUNCTION as is needed to judge TRIAL."
  (observe-call function :values (if (or (trial-values trial) (trial-errors trial)) t 0)
                         :output (if (trial-output trial) t (make-broadcast-stream))))

;;; Comparing. Each function returns NIL, or a list of what was expected and what happened.

(defun remarked-error (outcome)
  "Returns the error of OUTCOME with its remark, or NIL if it has no error."
  (and (outcome-error outcome)
       (concatenate 'string (outcome-error outcome) (outcome-remark outcome))))

(defun describe-outcome (outcome)
  "Returns the values or the error of OUTCOME, for a report."
  (cond ((outcome-error outcome) (format nil "error: ~a" (remarked-error outcome)))
        ((outcome-values outcome) (join-text (outcome-values outcome) #\Space))
        (t "no values")))

(defun expected-value-texts (trial)
  "Returns the values that TRIAL expects, as printed; or NIL and the reason that it cannot."
  (handler-case (let ((data (read-all-data (join-text (trial-values trial) #\Newline))))
                  (values (mapcar #'datum-text data) "it has nothing to expect"))
    (end-of-file () (values nil "it is unfinished"))
    (error (condition) (values nil (error-text condition)))))

(defun values-mismatch (trial outcome)
  "Compares the values of OUTCOME with those after ;=>."
  (multiple-value-bind (expected reason) (expected-value-texts trial)
    (cond ((null expected)
           (list (format nil "~{~a~^ ~}, which cannot be read: ~a" (trial-values trial) reason)
                 (describe-outcome outcome)))
          ((or (outcome-error outcome)
               (< (length (outcome-values outcome)) (length expected))
               (notevery #'string= expected (outcome-values outcome)))
           (list (join-text expected #\Space) (describe-outcome outcome))))))

(defun error-mismatch (trial outcome)
  "Compares the error of OUTCOME with the texts after ;!!."
  (let ((message (outcome-error outcome)))
    (unless (and message (every (lambda (part) (search part message :test #'char-equal))
                                (trial-errors trial)))
      (list (format nil "an error containing ~{~s~^ and ~}" (trial-errors trial))
            (describe-outcome outcome)))))

(defun significant-text (lines)
  "Returns LINES as one string, without trailing blanks or empty lines at either end."
  (string-trim '(#\Newline)
               (join-text (mapcar (lambda (line) (trim-white line :left nil)) lines) #\Newline)))

(defun output-mismatch (trial outcome)
  "Compares the output of OUTCOME with the lines after ;>>."
  (let ((expected (significant-text (trial-output trial)))
        (actual (significant-text (split-text (outcome-output outcome) #\Newline))))
    (unless (string= expected actual)
      (list expected (if (string= actual "") "no output" actual)))))

(defun trial-mismatch (trial outcome)
  "Compares OUTCOME with all that TRIAL expects."
  (or (cond ((trial-errors trial) (error-mismatch trial outcome))
            ((trial-values trial) (values-mismatch trial outcome))
            ((outcome-error outcome) (list "no error" (describe-outcome outcome))))
      (and (trial-output trial) (output-mismatch trial outcome))))

;;; Reports

(defun labelled-text (label text limit)
  "Returns TEXT, abridged to LIMIT characters, in a column beside LABEL."
  (format nil "  ~10a~{~a~^~%            ~}" label (split-text (abridge text limit) #\Newline)))

(defun describe-mismatch (trial mismatch)
  "Returns the lines that show the form of TRIAL, and the expected and actual parts of MISMATCH."
  (join-text (list (labelled-text "form:" (trial-text trial) 400)
                   (labelled-text "expected:" (first mismatch) 4000)
                   (labelled-text "actual:" (second mismatch) 4000))
             #\Newline))

(defun call-trapping-errors (function)
  "Calls FUNCTION. Returns NIL, or else the error that none of its own handlers took."
  (block trap
    (let ((*on-unhandled-error* (lambda (condition) (return-from trap condition))))
      (funcall function)
      nil)))

(defun structure-parts (object)
  "Returns the values of the slots of OBJECT, or NIL if it is not a structure."
  (let ((layout (structure-layout object)))
    (and layout
         (loop for index below (length (layout-slot-names layout))
               collect (structure-ref object index)))))

(defun evaluate-next-form (stream)
  "Evaluates the next form of STREAM and returns its values. At the end, throws to NO-FORM."
  (multiple-value-bind (form positions start) (read-with-positions stream stream)
    (when (eq form stream) (throw 'no-form nil))
    (let ((*top-level-position* start))
      (evaluate form positions))))

(defun form-title (text)
  "Returns the start of the first line of TEXT, which may be NIL."
  (if text (abridge (subseq text 0 (skip-to-line-end text 0)) 70) ""))

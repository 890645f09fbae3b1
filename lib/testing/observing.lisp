;;;; Running a form, and noting what it did for the judge.

(defconstant +fixed-seed+ 1 "The seed of RANDOM under test and grade, unless --seed gives one.")

(defun heap-full-p ()
  "True if there is no room left to work in."
  (handler-case (null (make-list 250000))
    (storage-condition () t)))

(defun failed-outcome (condition)
  "Returns the outcome of a form that CONDITION put an end to."
  (make-outcome :error (error-text condition)
                :missing (and (typep condition 'undefined-function)
                              (datum-text (cell-error-name condition)))
                :ending (and (typep condition 'storage-condition) (heap-full-p) :full)))

(defun observe (function &key (input "") keep-output)
  "Calls FUNCTION, which returns a new outcome with any values in it, and adds the rest: what it
printed, if KEEP-OUTPUT, and how it failed. Further values are its error and the position of that."
  (let ((output (and keep-output (make-string-output-stream))))
    (multiple-value-bind (ending result position)
        (call-contained function :input input :output output)
      (let ((outcome (ecase ending
                       (:ok (first result))
                       (:error (failed-outcome result))
                       (:exit (make-outcome :error "it called quit" :ending :exit)))))
        (when output
          (setf (outcome-output outcome) (get-output-stream-string output)))
        (values outcome (and (eq ending :error) result) position)))))

;;;; Running a form, and noting what it did for the judge.

(defconstant +fixed-seed+ 1 "The seed of RANDOM under test and grade, unless --seed gives one.")

(defun evaluate-next-form (stream)
  "Evaluates the next form of STREAM as LOAD would, and returns its values."
  (multiple-value-bind (form positions start) (read-with-positions stream nil)
    (let ((*top-level-position* start))
      (evaluate form positions))))

(defun failed-outcome (condition)
  "Returns the outcome of a form that CONDITION put an end to."
  (let ((message (error-text condition)))
    (make-outcome :error message
                  :missing (and (typep condition 'undefined-function)
                                (datum-text (cell-error-name condition)))
                  :ending (and (typep condition 'storage-condition)
                               (text-at-p "out of memory" message)
                               :full))))

(defun observe (function &key (input "") keep-output)
  "Calls FUNCTION, which returns a new outcome with any values in it, and adds the rest: what it
printed, if KEEP-OUTPUT, and how it failed. Further values are its error and the position of that."
  (let ((output (and keep-output (make-string-output-stream))))
    (multiple-value-bind (ending result position)
        (call-suspect function :input input :output output)
      (let ((outcome (ecase ending
                       (:ok (first result))
                       (:error (failed-outcome result))
                       (:exit (make-outcome :error "it called quit" :ending :exit)))))
        (when output
          (setf (outcome-output outcome) (get-output-stream-string output)))
        (values outcome (and (eq ending :error) result) position)))))

(defun trial-shows-values-p (trial)
  "Returns true if the values of the form of TRIAL are judged, or else shown if it fails."
  (and (or (trial-values trial) (trial-errors trial)) t))

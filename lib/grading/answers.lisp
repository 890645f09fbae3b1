;;;; Judging what a submission did for a CHECK. Its values arrive as data (testing/messages.lisp).

(defconstant +default-tolerance+ 1d-5 "The relative difference within which two floats agree.")
(defconstant +predicate-seconds+ 20 "How long a function given as :SATISFIES may take.")

;;; Comparing

(defun same-number-p (expected actual tolerance)
  "True if ACTUAL is near enough to EXPECTED. An exact number must be met unless TOLERANCE is given.
Near 0 no difference is relatively small, so for that the tolerance is absolute."
  (if (or tolerance (floatp (realpart expected)))
      (ignore-errors (<= (abs (- actual expected))
                         (* (or tolerance +default-tolerance+)
                            (if (zerop expected) 1 (abs expected)))))
      (eql expected actual)))

(defun structure-like-p (datum)
  "True if DATUM is a structure, or stands in for one."
  (and (typep datum 'structure-object) (not (hash-table-p datum)) (structure-parts datum)))

(defun same-answer-p (expected actual tolerance)
  "True if the data EXPECTED and ACTUAL are alike, in all their parts."
  (flet ((same-by (key) (same-answer-p (funcall key expected) (funcall key actual) tolerance)))
    (loop while (and (consp expected) (consp actual))
          unless (same-answer-p (pop expected) (pop actual) tolerance)
            do (return-from same-answer-p nil))
    (typecase expected
      (number (and (numberp actual) (same-number-p expected actual tolerance)))
      (string (equal expected actual))
      (array (and (arrayp actual) (same-by #'array-dimensions) (same-by #'array-elements)))
      (hash-table (and (hash-table-p actual)
                       (same-elements-p (hash-table-pairs expected) (hash-table-pairs actual)
                                        tolerance)))
      (structure-object (if (structure-like-p expected)
                            (and (structure-like-p actual) (same-by #'structure-parts))
                            (and (stand-in-p actual) (same-by #'stand-in-text))))
      (t (equal expected actual)))))

(defun same-elements-p (expected actual tolerance)
  "True if EXPECTED and ACTUAL are lists that differ only in their order."
  (flet ((sorted (list) ; which nearly always puts each element beside its match
           (mapcar #'cdr (sort (mapcar (lambda (element) (cons (datum-text element) element)) list)
                               #'string< :key #'car))))
    (and (finite-list-p expected) (finite-list-p actual) (= (length expected) (length actual))
         (let ((unmatched (cons nil (sorted actual))))
           (loop for element in (sorted expected)
                 always (loop for cell on unmatched
                              thereis (and (rest cell)
                                           (same-answer-p element (second cell) tolerance)
                                           (progn (pop (rest cell)) t))))))))

;;; Each kind of expectation. These return NIL, or a sentence on what is wrong.

(defun brief-text (datum)
  "Returns DATUM as printed, cut short if it is long."
  (abridge (datum-text datum) 180))

(defun value-fault (expected actual order tolerance)
  "Judges the value ACTUAL. An EXPECTED value of T stands for any true one."
  (cond ((eq expected t) (and (null actual) "returned NIL, not a true value"))
        ((and order (listp expected))
         (unless (same-elements-p expected actual tolerance)
           (format nil "returned ~a, not ~a in any order"
                   (brief-text actual) (brief-text expected))))
        ((not (same-answer-p expected actual tolerance))
         (format nil "returned ~a, not ~a" (brief-text actual) (brief-text expected)))))

(defun predicate-fault (predicate values)
  "Judges VALUES by the teacher's PREDICATE. It may well fail on an answer of the wrong kind; but a
name that it lacks is no fault of the student's, and is an error here."
  (multiple-value-bind (ending result position)
      (call-suspect (lambda () (apply predicate (or values '(nil)))) :seconds +predicate-seconds+)
    (let ((returned (format nil "returned ~{~a~^ ~}" (mapcar #'brief-text (or values '(nil))))))
      (cond ((and (eq ending :error) (typep result '(or undefined-function unbound-variable)))
             (error "the function given as :satisfies ~a" (error-phrase result position)))
            ((not (eq ending :ok)) (format nil "~a, which is not of the kind asked for" returned))
            ((first result) nil)
            ((second result) (format nil "~a~%It ~a." (one-line (princ-to-string (second result)))
                                     returned))
            (t (format nil "~a, which is wrong" returned))))))

(defun signal-fault (expected outcome)
  "Judges the error of OUTCOME. EXPECTED is a part of its message, its type, or T for any error."
  (let ((type (if (eq expected t) 'error expected)))
    (cond ((stringp type) (mismatch-text (error-mismatch (list type) outcome)))
          ((not (and (member (symbol-name type) (outcome-types outcome) :test #'string=)
                     (or (not (outcome-missing outcome)) (eq type 'undefined-function))))
           (format nil "expected an error~:[ of type ~a~;~*~], got ~a" (eq type 'error) type
                   (if (outcome-error outcome) (describe-outcome outcome) "none"))))))

(defun mismatch-text (mismatch)
  "Returns a sentence for what a function of the judge has returned, unless that is NIL."
  (and mismatch (one-line (format nil "expected ~a, got ~a"
                                  (abridge (first mismatch) 180) (second mismatch)))))

(defun model-fault (model)
  "Says why the outcome MODEL cannot serve as the right one, if it cannot."
  (let ((text (first (outcome-values model))))
    (and text (search "#<" text) (search "?s" (encoded-text (outcome-data model)))
         (format nil "~a cannot be compared: let the check's form take it apart"
                 (abridge text 100)))))

(defun answer-fault (outcome model
                     &key by-reference (is nil isp) satisfies order tolerance prints signals)
  "Judges OUTCOME by the arguments of a CHECK. MODEL is the outcome in the reference solution."
  (let ((values (outcome-data outcome)))
    (or (cond (signals (signal-fault signals outcome))
              ((outcome-error outcome) (one-line (describe-outcome outcome)))
              (by-reference (or (and (eq outcome model) (model-fault model))
                                (value-fault (first (outcome-data model)) (first values)
                                             order tolerance)))
              ((and isp (value-fault (decode-datum (encoded-text is)) (first values)
                                     order tolerance)))
              (satisfies (predicate-fault satisfies values)))
        (and prints
             (mismatch-text (output-mismatch (split-text (if (eq prints t)
                                                             (outcome-output model)
                                                             prints)
                                                         #\Newline)
                                             outcome))))))

;;;; Judging what a submission did for a CHECK. Its values arrive as data (testing/messages.lisp).

(defconstant +default-tolerance+ 1d-5 "The relative difference within which two floats agree.")
(defconstant +predicate-seconds+ 20 "How long a function given as :SATISFIES may take.")

(defstruct (expectation (:copier nil))
  "What a check asks for. The slots are its keywords, but for these two."
  source                                ; of a value to compare with: :IS, :REFERENCE or NIL
  value-count
  is satisfies order tolerance prints signals)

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
      (symbol (and (symbolp actual) (string= expected actual)
                   (eq (keywordp expected) (keywordp actual))))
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

(defun one-line (text)
  "Returns TEXT with one space for each line break and the indentation after it."
  (join-text (mapcar #'trim-white (split-text text #\Newline)) #\Space))

(defun brief-text (datum)
  "Returns DATUM as printed, cut short if it is long."
  (abridge (datum-text datum) 180))

(defun sequence-elements (datum model)
  "Returns a list of the elements of DATUM, if it is the same kind of sequence as MODEL, and
otherwise :NONE."
  (cond ((listp model) (if (listp datum) datum :none))
        ((and (vectorp datum) (or (stringp datum) (not (stringp model)))) (array-elements datum))
        (t :none)))

(defun order-fault (expected)
  "Says why the value EXPECTED cannot be compared in any order, if it cannot. One that has no parts,
such as a FAIL in place of a list, can."
  (and (or (and (arrayp expected) (not (vectorp expected))) (structure-like-p expected))
       (format nil ":order :any is for a list or a vector, and ~a is neither"
               (brief-text expected))))

(defun value-fault (expected actual expectation t-is-truth)
  "Judges the value ACTUAL. If T-IS-TRUTH, an EXPECTED value of T stands for any true one."
  (let ((tolerance (expectation-tolerance expectation)))
    (cond ((and (eq expected t) t-is-truth) (and (null actual) "NIL, not a true value"))
          ((and (expectation-order expectation) (or (finite-list-p expected) (vectorp expected)))
           (unless (same-elements-p (sequence-elements expected expected)
                                    (sequence-elements actual expected) tolerance)
             (format nil "~a, not ~a in any order" (brief-text actual) (brief-text expected))))
          ((not (same-answer-p expected actual tolerance))
           (format nil "~a, not ~a" (brief-text actual) (brief-text expected))))))

(defun given-value-fault (expectation actual)
  "Judges ACTUAL by the :IS of EXPECTATION, which is first made to travel as an answer has."
  (let ((fault (value-fault (decode-datum (encoded-text (expectation-is expectation))) actual
                            expectation t)))
    (and fault (format nil "returned ~a" fault))))

(defun predicate-answers-p (case question index)
  "True if the reference solution's value number INDEX, from 0, is T or NIL in all the checks of
QUESTION that are about the same function as CASE."
  (loop for other in (question-cases question)
        always (or (not (equal (grade-case-operator other) (grade-case-operator case)))
                   (typep (nth index (outcome-data (grade-case-model other))) 'boolean))))

(defun reference-fault (expectation values case question)
  "Judges VALUES by those of the reference solution for CASE of QUESTION."
  (loop for index below (expectation-value-count expectation)
        for expected = (nth index (outcome-data (grade-case-model case)))
        for fault = (value-fault expected (nth index values) expectation
                                 (and (eq expected t) (predicate-answers-p case question index)))
        when fault
          return (format nil "~@[as its ~:r value, ~]returned ~a"
                         (and (plusp index) (1+ index)) fault)))

(defun predicate-fault (predicate values)
  "Judges VALUES by the teacher's PREDICATE. It may well fail on an answer of the wrong kind; but a
name that it lacks is no fault of the student's, and is an error here."
  (multiple-value-bind (ending result position)
      (call-contained (lambda () (apply predicate (or values '(nil)))) :seconds +predicate-seconds+)
    (let ((returned (format nil "returned ~{~a~^ ~}" (mapcar #'brief-text (or values '(nil))))))
      (cond ((and (eq ending :error) (typep result '(or undefined-function unbound-variable)))
             (error "the function given as :satisfies ~a" (error-phrase result position)))
            ((not (eq ending :ok)) (format nil "~a, which is not of the kind asked for" returned))
            ((first result) nil)
            ((second result) (format nil "~a~%It ~a." (one-line (princ-to-string (second result)))
                                     returned))
            (t (format nil "~a, which is wrong" returned))))))

(defun unintended-breakage (outcome model)
  "Returns the name of the type of error that shows the program of OUTCOME to be simply broken, or
NIL. Where the reference solution, whose outcome is MODEL, fails in the same way, the check must
mean that, as one for an interpreter may. A missing function is never meant."
  (let ((breakage (outcome-breakage outcome)))
    (and (or (outcome-missing outcome) (not (equal breakage (outcome-breakage model))))
         breakage)))

(defun signal-fault (expected outcome model)
  "Judges the error of OUTCOME. EXPECTED is a part of its message, its type, or T for any error.
The error of a program that is simply broken counts only if its very type is asked for, or else, for
an undefined function, words of its message."
  (let* ((type (if (eq expected t) 'error expected))
         (broken (unintended-breakage outcome model))
         (met (if (stringp type)
                  (and (error-has-p outcome type) (or (not broken) (outcome-missing outcome)))
                  (member (symbol-name type) (if broken (list broken) (outcome-types outcome))
                          :test #'string=))))
    (unless met
      (one-line (format nil "expected ~a, ~a"
                        (cond ((stringp type) (format nil "an error containing ~s" type))
                              ((eq type 'error) "an error")
                              (t (format nil "an error of type ~a" type)))
                        (cond (broken (format nil "but the program is broken: ~a"
                                              (explained-error outcome)))
                              ((outcome-error outcome)
                               (format nil "got ~a" (describe-outcome outcome)))
                              (t "got none")))))))

(defun mismatch-text (mismatch)
  "Returns a sentence for what a function of the judge has returned, unless that is NIL."
  (and mismatch (one-line (format nil "expected ~a, got ~a"
                                  (abridge (first mismatch) 180) (second mismatch)))))

(defun output-fault (prints outcome model)
  "Judges the output of OUTCOME by the string PRINTS or, if that is T, by the outcome MODEL."
  (let ((expected (if (eq prints t) (outcome-output model) prints)))
    (mismatch-text (output-mismatch (split-text expected #\Newline) outcome))))

(defun opaque-p (datum)
  "True if DATUM holds something of which only an unreadable name, #<...>, has arrived."
  (typecase datum
    (function t)
    (cons (or (loop while (consp datum) thereis (opaque-p (pop datum))) (opaque-p datum)))
    ((array t) (opaque-p (array-elements datum)))
    (hash-table (opaque-p (hash-table-pairs datum)))
    (structure-object (if (structure-like-p datum)
                          (opaque-p (structure-parts datum))
                          (text-at-p "#<" (stand-in-text datum))))))

(defun model-fault (expectation model)
  "Says why the outcome MODEL cannot serve as the right one for EXPECTATION, if it cannot."
  (loop for value in (outcome-data model)
        for text in (outcome-values model)
        thereis (cond ((opaque-p value)
                       (format nil "~a cannot be compared: let the check's form take it apart"
                               (abridge text 100)))
                      ((expectation-order expectation) (order-fault value)))))

(defun values-fault (expectation outcome case question)
  "Judges the values of OUTCOME, which had no error, for CASE of QUESTION."
  (let ((values (outcome-data outcome))
        (predicate (expectation-satisfies expectation)))
    (or (case (expectation-source expectation)
          (:is (given-value-fault expectation (first values)))
          (:reference (if (eq outcome (grade-case-model case))
                          (model-fault expectation outcome)
                          (reference-fault expectation values case question))))
        (and predicate (predicate-fault predicate values)))))

(defun answer-fault (expectation outcome case question)
  "Judges OUTCOME by all of the EXPECTATION of CASE, which is in QUESTION."
  (let ((signals (expectation-signals expectation))
        (prints (expectation-prints expectation)))
    (or (cond (signals (signal-fault signals outcome (grade-case-model case)))
              ((outcome-error outcome) (one-line (describe-outcome outcome)))
              (t (values-fault expectation outcome case question)))
        (and prints (output-fault prints outcome (grade-case-model case))))))

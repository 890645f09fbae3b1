;;;; CHECK, with which a question says what a form should do.
;;;;
;;;; A new kind of check needs a keyword of CHECK and of GIVEN-EXPECTATION, a slot of EXPECTATION,
;;;; and its judge in ANSWER-FAULT (answers.lisp). The judge sees only the values and the output
;;;; that EXPECTATION-REQUEST has asked for. A keyword that makes sense only with others also needs
;;;; a line of IDLE-KEYWORD.

(defun form-text (form)
  "Returns the text from which a submission can read FORM."
  (let* ((gensyms (some (lambda (part) (and (symbolp part) (not (symbol-package part))))
                        (subforms form)))
         (text (write-to-string form :escape t :length nil :level nil :base 10 :array t
                                     :pretty t :right-margin most-positive-fixnum :case :downcase
                                     :circle (or gensyms (circular-p form)))))
    (unless (ignore-errors (read-all-data text))
      (error "a submission could not read ~a: a check's form can hold only data that print readably"
             (abridge text 100)))
    text))

(defparameter *enclosing-operators*
  '(progn block the let let* flet labels macrolet symbol-macrolet multiple-value-bind
    destructuring-bind with-input-from-string when unless and)
  "The operators whose forms have the value of their last part, or else NIL.")

(defun checked-operator (form)
  "Returns the name of the function whose value the FORM of a check has, if it is a call."
  (cond ((not (and (consp form) (finite-list-p form))) nil)
        ((and (member (first form) *enclosing-operators*) (rest form) (not (circular-p form)))
         (checked-operator (first (last form))))
        ((and (member (first form) '(funcall apply))
              (typep (second form) '(cons (member function quote) cons)))
         (second (second form)))
        (t (first form))))

(defun idle-keyword (expectation)
  "Returns a sentence on a part of EXPECTATION that could have no effect, or NIL if there is none."
  (let ((source (expectation-source expectation))
        (satisfies (expectation-satisfies expectation)))
    (cond ((and (expectation-signals expectation) (or source satisfies))
           "a form that :signals an error has no value")
          ((and (expectation-order expectation) (not source))
           ":order needs a value to compare with, from :is or from the reference solution")
          ((and (expectation-tolerance expectation) (not source))
           ":tolerance needs a value to compare with, from :is or from the reference solution")
          ((and (> (expectation-value-count expectation) 1) (not satisfies)
                (not (eq source :reference)))
           (format nil ":values goes with :satisfies or with the reference solution's answer; for ~
                        :is, put multiple-value-list round the form"))
          ((and (eq source :is) (expectation-order expectation))
           (order-fault (expectation-is expectation))))))

(defun require-sound-expectation (expectation)
  "Signals an error unless all of EXPECTATION can be judged."
  (cond ((idle-keyword expectation) (error "~a" (idle-keyword expectation)))
        ((circular-p (expectation-is expectation))
         (bad-argument :is (expectation-is expectation) "data that are not circular"))
        ((and (or (eq (expectation-source expectation) :reference)
                  (eq (expectation-prints expectation) t))
              (not (assignment-reference *assignment*)))
         (error "this check expects what the reference solution does, but the assignment has no ~
                 :reference"))))

(defun given-expectation (&key (is nil isp) satisfies (values 1) order tolerance prints signals
                          &allow-other-keys)
  "Returns the expectation that the keyword arguments of a check give."
  (when satisfies (function-argument :satisfies satisfies))
  (make-expectation
   :source (cond (isp :is) ((not (or satisfies prints signals)) :reference))
   :is is
   :satisfies satisfies
   :value-count (require-argument :values values '(integer 1 20) "a number of values")
   :order (require-argument :order order '(member nil :any) ":any")
   :tolerance (require-argument :tolerance tolerance '(or null (real 0)) "0 or more")
   :prints (require-argument :prints prints '(or boolean string) "a string, or T")
   :signals (require-argument :signals signals '(or symbol string)
                              "a type of condition, a string, or T")))

(defun expectation-request (expectation input)
  "Returns the keyword arguments of ANSWER-CHECK that get what EXPECTATION needs."
  (list :value-count (if (or (expectation-source expectation) (expectation-satisfies expectation))
                         (expectation-value-count expectation)
                         0)
        :keep-data t
        :keep-output (and (expectation-prints expectation) t)
        :input input))

(defun check (form &rest options
              &key is satisfies values order tolerance prints signals
                (input "") hidden timeout name (points 1))
  "Adds to the question a case that evaluates FORM in the submission."
  (declare (ignore is satisfies values order tolerance prints signals))
  (unless *question* (error "a check must be inside a question"))
  (refuse-repeated-keys options)
  (require-argument :input input 'string "a string")
  (require-argument :timeout timeout '(or null (real (0))) "a positive number of seconds")
  (require-argument :name name '(or null string) "a string")
  (let ((expectation (apply #'given-expectation options))
        (question *question*))
    (require-sound-expectation expectation)
    (let ((case (make-grade-case :text (form-text form) :operator (checked-operator form)
                                 :name name :weight (points-argument points)
                                 :hidden hidden :timeout timeout
                                 :request (expectation-request expectation input))))
      (setf (grade-case-judge case)
            (lambda (outcome session)
              (declare (ignore session))
              (answer-fault expectation outcome case question)))
      (push case (question-cases question))
      nil)))

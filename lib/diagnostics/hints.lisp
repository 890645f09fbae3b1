;;;; Guesses at what the user meant, for the hint under an error or a warning.
;;;;
;;;; A SITE gives the form at fault, those round it and its scope. It is NIL if there is none. Each
;;;; guess is a function that returns NIL, a string or a FIX (fixes.lisp), and FIND-HINT tries them
;;;; from the most particular to the most general. They go by the slots of the condition, the forms
;;;; and the reader's scan of the source, and never by the wording of a message.

(defun form-at (site)
  "Returns the form at SITE, or NIL."
  (and site (site-form site)))

(defun line-has-piece-p (position test)
  "True if TEST holds of the kind and the text of some piece on the line of POSITION."
  (let ((line (or (and position (position-line-text position)) "")))
    (map-pieces (lambda (piece)
                  (when (funcall test (piece-kind piece) (piece-text piece line))
                    (return-from line-has-piece-p t)))
                (text-pieces line))
    nil))

;;; Lists that are no calls

(defun misplaced-clause-hint (site)
  "Returns a hint if the form at SITE is like a clause of a COND or a CASE."
  (let* ((operator (form-operator (form-at site)))
         (owner (and site (enclosing-site (site-outer site) '(cond case ecase typecase)))))
    (cond ((and owner (or (member operator '(t otherwise))
                          (and (consp operator) (rest (form-at site))
                               (eq (first (site-form owner)) 'cond)
                               (not (member (form-at site) (mapcar #'form-operator
                                                                   (rest (site-form owner))))))))
           (format nil "this looks like a clause of the ~(~a~) that the clause before it has ~
                        swallowed; that one lacks a )" (first (site-form owner))))
          ((member operator '(t otherwise))
           "this looks like a clause outside its cond or case; check the parentheses before it"))))

(defun infix-hint (form)
  "Returns a hint if FORM is a list such as (x + 1)."
  (and (typep form '(cons atom (cons (member + - * / = < > <= >= /=) (cons t null))))
       (not (member (first form) '(apply funcall mapcar reduce)))
       (rewriting-fix "the operator comes first: ~a"
                      (list (second form) (first form) (third form)))))

(defun unquoted-list-hint (form)
  "Returns a hint if FORM is a list such as (b 1 2), which looks like data."
  (and (typep form '(cons symbol cons)) (= (length (symbol-name (first form))) 1)
       (every #'atom form)
       (rewriting-fix "if this list is data, quote it: ~a" `',form)))

(defun illegal-call-hint (form)
  "Returns a hint for the list FORM, which does not start with the name of a function."
  (let ((operator (first form)))
    (cond ((symbolp operator) nil)
          ((quoted-name-p operator)
           (rewriting-fix "drop the quote: ~a" (cons (second operator) (rest form))))
          ((and (member operator '(1 -1)) (typep (rest form) '(cons (or symbol cons) null)))
           (rewriting-fix "the sign comes after the 1: ~a"
                          (cons (if (= operator 1) '1+ '1-) (rest form))))
          ((and (atom operator) (null (rest form)))
           (make-fix (format nil "for the value itself, drop the parentheses; for a list of it, ~
                                  write ~a" (brief-code `',form))
                     (code-text operator) :form))
          ((atom operator) (rewriting-fix "for the list itself, quote it: ~a" `',form))
          (t (format nil "there may be one pair of parentheses too many~@[; ~a~]; or, for the ~
                          list itself, quote it: '~a"
                     (and (rest form) "to do several things in turn, write (progn ...)")
                     (brief-code form))))))

(defun sound-call-p (form)
  "True if the function or macro that FORM starts with may be given its arguments."
  (or (not (names-function-p (first form)))
      (not (arguments-fault (untraced (fdefinition (first form))) form))))

(defun bare-test-hint (cell)
  "Returns a hint for the clause in CELL, which starts with the name of a function. It may be a test
alone, as in (cond (null l) 0), or a test and its result, as in (cond (null l 0))."
  (let* ((clause (first cell))
         (next (second cell))
         (sound (sound-call-p clause))
         (alone (and sound (rest cell) (not (typep next '(cons (or (eql t) cons))))))
         ;; If the whole is a sound call, as (= x 0) is, a test needs two arguments to be likely.
         (with-result (and (> (length clause) (if sound 3 1)) (sound-call-p (butlast clause)))))
    (cond ((and alone (or (not with-result) (atom next) (literal-p next)))
           (format nil "each clause needs parentheses round its test and its result: ~a"
                   (brief-code (list clause next))))
          ((and with-result (not alone))
           (format nil "the test needs parentheses of its own: ~a"
                   (brief-code (cons (butlast clause) (last clause)))))
          (t "a clause is a test and then its result, in parentheses, as in ((null l) 0)"))))

(defun bare-clause-hint (form &optional name)
  "Returns a hint if FORM is a COND in which a clause starts with the name of a function, and not
with a call of it. If NAME is given, it must be that name."
  (and (eq (form-operator form) 'cond)
       (finite-list-p form)
       (loop for cell on (rest form)
             for operator = (form-operator (first cell))
             when (and (finite-list-p (first cell)) (symbolp operator) (fboundp operator)
                       (not (eq operator 'quote))
                       (or (null name) (eq operator name)))
               return (bare-test-hint cell))))

(defun malformed-hint (form)
  "Returns a hint for FORM, which could not be compiled."
  (cond ((bare-binding-p form) (bare-binding-fix form))
        ((bare-clause-hint form))
        ((and (eq (form-operator form) 'if)
              (some (lambda (part) (or (named-p part "THEN") (named-p part "ELSE"))) form))
         "leave out the words then and else, as in (if (< x 0) (- x) x)")
        ((typep form '(cons (eql if) (cons t (cons t (cons t cons)))))
         "to do several things in one branch, write (progn ...); or is a ) missing before this?")))

;;; Wrong arguments

(defun wants-integer-p (type)
  "True if TYPE takes small integers, and no floats."
  (and (or (typep 0 type) (typep 1 type)) (not (typep 1.0 type))))

(defun inexact-index-hint (number)
  "Returns a hint for a ratio or a float, NUMBER, that came where an integer was needed."
  (cond ((rationalp number) "/ gives a fraction; (floor a b) gives a whole number")
        ((or *clisp* (/= number (round number))) "round or floor makes an integer of a float")
        (t "use isqrt or round; or run with --clisp, under which (sqrt 9) is the integer 3")))

(defun type-error-hint (datum type form)
  "Returns a hint for a DATUM that is not of TYPE, in the call FORM."
  (cond ((and (typep datum '(or float ratio)) (wants-integer-p type)) (inexact-index-hint datum))
        ((typep datum '(cons (eql lambda))) "write (lambda ...) with no quote before it")
        ((typep datum '(cons (eql function))) "#' is idle in a quoted list: use (list #'f ...)")
        ((and datum (eq datum (find-symbol "FAIL")))
         "a search found no solution; check its result with listp")
        ((and (eq (form-operator form) 'nth)
              (if (listp datum) (wants-integer-p type) (integerp datum)))
         "the index comes first: (nth 0 list)")))

(defun type-keywords (type)
  "Returns the keywords that TYPE lists by name."
  (case (form-operator type)
    (member (remove-if-not #'keywordp (rest type)))
    (or (mapcan #'type-keywords (copy-list (rest type))))))

(defun keyword-hint (given choices)
  "Suggests the nearest of the keywords CHOICES, if what was GIVEN is a keyword too."
  (and (keywordp given) (spelling-fix given choices)))

(defun undefined-type-hint (name)
  "Returns a hint for NAME, which stands where the name of a type or a class should."
  (let ((own (own-symbol name)))
    (cond ((and own (find-class own nil)) (format nil "write ~(~s~)" own))
          ((absent-name-hint name))
          (t (suggest-name name (symbols-passing (lambda (other) (find-class other nil))))))))

;;; Any error

(defun guess-hint (condition position site)
  "Returns a hint for CONDITION, which arose at POSITION and SITE, by its type."
  (typecase condition
    (undefined-function (or (unreached-definition-hint (cell-error-name condition) position)
                            (neighbor-hint condition position)
                            (undefined-function-hint (cell-error-name condition) site)))
    (undefined-type (undefined-type-hint (cell-error-name condition)))
    (unbound-variable (or (neighbor-hint condition position)
                          (unbound-variable-hint (cell-error-name condition) site position)))
    (type-error (let ((datum (type-error-datum condition))
                      (type (type-error-expected-type condition)))
                  (or (keyword-hint datum (type-keywords type))
                      (type-error-hint datum type (form-at site)))))
    (unknown-keyword (keyword-hint (unknown-keyword-given condition)
                                   (unknown-keyword-choices condition)))
    (illegal-call (illegal-call-hint (illegal-call-form condition)))
    (program-error (malformed-hint (form-at site)))
    (file-error (and (line-has-piece-p position (lambda (kind text)
                                                  (and (eq kind :string) (find #\\ text))))
                     "a string drops each single backslash; write / between the parts of a path"))
    (stack-overflow
     (and (in-function-p site)
          "check that the recursion has a base case, and that each call comes nearer to it"))))

(defun find-hint (condition position &optional site)
  "Returns the likeliest hint for CONDITION, which arose at POSITION and SITE, or NIL.
A guess may fail on a form of any shape, and then there is no hint."
  (let ((form (form-at site)))
    (or (and (typep condition '(or undefined-function program-error))
             (ignore-errors (or (infix-hint form) (misplaced-clause-hint site))))
        (condition-hint condition)
        (and (typep form '(cons (eql format) (cons string)))
             "the destination comes first: (format t \"...\")")
        (ignore-errors (guess-hint condition position site)))))

(defun choose-hint (condition position &optional site)
  "Returns the text of the likeliest hint for CONDITION, which arose at POSITION and SITE, or NIL."
  (hint-text (find-hint condition position site)))

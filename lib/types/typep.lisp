;;;; Testing an object against a type: TYPEP and TYPECASE.
;;;;
;;;; The function TYPEP takes a type apart each time. Where the type is quoted, the compiler macro
;;;; does that once and leaves plain tests, so the two must agree for every kind of type.

(defun within-bounds-p (number &optional (low '*) (high '*))
  "True if NUMBER lies between the bounds. A bound in a list is exclusive, and * is none."
  (and (cond ((eq low '*)) ((consp low) (> number (first low))) (t (>= number low)))
       (cond ((eq high '*)) ((consp high) (< number (first high))) (t (<= number high)))))

(defun dimensions-match-p (actual pattern)
  "True if the list of dimensions ACTUAL fits PATTERN: *, a rank, or a list of sizes and *s."
  (cond ((eq pattern '*) t)
        ((integerp pattern) (= pattern (length actual)))
        ((or (null actual) (null pattern)) (eq actual pattern))
        (t (and (or (eq (first pattern) '*) (eql (first pattern) (first actual)))
                (dimensions-match-p (rest actual) (rest pattern))))))

(defun array-matches-p (array &optional (element '*) (dimensions '*))
  "True if ARRAY holds ELEMENTs and has DIMENSIONS, as in the type (ARRAY element dimensions)."
  (and (or (eq element '*)
           (equal (array-element-type array) (upgraded-array-element-type element)))
       (dimensions-match-p (array-dimensions array) dimensions)))

(defun cons-matches-p (cons &optional (head '*) (tail '*))
  "True if the car of CONS is of the type HEAD and its cdr of the type TAIL."
  (and (or (eq head '*) (typep (car cons) head))
       (or (eq tail '*) (typep (cdr cons) tail))))

(defun complex-matches-p (number &optional (part '*))
  "True if both parts of the complex NUMBER are of the type PART."
  (or (eq part '*) (and (typep (realpart number) part) (typep (imagpart number) part))))

(defun compound-typep (object type)
  "True if OBJECT is of TYPE, a list that is no abbreviation."
  (let ((head (first type))
        (arguments (rest type)))
    (case head
      (and (dolist (part arguments t) (unless (typep object part) (return nil))))
      (or (dolist (part arguments nil) (when (typep object part) (return t))))
      (not (not (typep object (first arguments))))
      ((member eql) (member object arguments))
      (satisfies (funcall (first arguments) object))
      ((integer rational real float single-float double-float)
       (and (typep object head) (apply #'within-bounds-p object arguments)))
      ((array simple-array) (and (typep object head) (apply #'array-matches-p object arguments)))
      (cons (and (consp object) (apply #'cons-matches-p object arguments)))
      (complex (and (complexp object) (apply #'complex-matches-p object arguments)))
      (t (if arguments (unknown-type type) (typep object head))))))

(defun typep (object type &optional environment)
  "True if OBJECT is of TYPE, such as INTEGER, (INTEGER 0 8), (OR NULL STRING) or a structure."
  (declare (ignore environment))
  (let ((predicate (and (symbolp type) (info type :type-predicate))))
    (and (cond (predicate (funcall predicate object))
               ((type-class type) (structure-typep object (type-class type)))
               ((classp type) (subclassp (class-of object) type))
               ((info (type-head type) :type-expander) (typep object (expand-type type)))
               ((consp type) (compound-typep object type))
               (t (unknown-type type)))
         t)))

;;; The same tests, written out for the compiler

(defun bound-test-form (bound comparisons)
  "Returns a form that holds X to BOUND, by the exclusive or the inclusive one of COMPARISONS."
  (cond ((eq bound '*) t)
        ((consp bound) `(,(first comparisons) x ,(first bound)))
        (t `(,(second comparisons) x ,bound))))

(defun fixnum-range-p (kind &optional low high &rest more)
  "True if the type (KIND LOW HIGH), a range of numbers, is of integers between two fixnums."
  (and (eq kind 'integer) (fixnump low) (fixnump high) (null more)))

(defun type-test-form (type)
  "Returns a form that is true if the variable X is of TYPE."
  (cond ((symbolp type)
         (cond ((info type :type-predicate) (info type :type-test))
               ((type-class type) `(structure-typep x ',(type-class type)))
               ((info type :type-expander) (type-test-form (expand-type type)))
               (t (real-call 'typep `(x ',type)))))
        ((not (finite-list-p type)) (real-call 'typep `(x ',type)))
        (t (case (first type)
             ((and or not) (cons (first type) (mapcar #'type-test-form (rest type))))
             ((member eql) `(or ,@(mapcar (lambda (item) `(eql x ',item)) (rest type))))
             ((integer rational real float single-float double-float)
              `(and ,(type-test-form (if (apply #'fixnum-range-p type) 'fixnum (first type)))
                    ,@(mapcar #'bound-test-form (rest type) '((> >=) (< <=)))))
             (cons (destructuring-bind (&optional (head '*) (tail '*)) (rest type)
                     `(and (consp x)
                           ,(or (eq head '*) `(typep (car x) ',head))
                           ,(or (eq tail '*) `(typep (cdr x) ',tail)))))
             (t (if (info (type-head type) :type-expander)
                    (type-test-form (expand-type type))
                    (real-call 'typep `(x ',type))))))))

(define-compiler-macro typep (&whole form &optional object type &rest others)
  (if (and (consp type) (eq (first type) 'quote) (null others))
      `(let ((x ,object))
         (declare (ignorable x))
         ,(type-test-form (second type)))
      form))

;;; Choosing by type

(defun typecase-clauses (operator clauses)
  "Returns the COND clauses that do for the variable TYPECASE-KEY what CLAUSES of OPERATOR do."
  (mapcar (lambda (clause)
            (when (atom clause)
              (bad-syntax "a clause of ~(~a~) is a list (type form...), but ~s is not"
                          operator clause))
            `(,(if (member (first clause) '(t otherwise)) t `(typep typecase-key ',(first clause)))
              ,@(or (rest clause) '(nil))))
          clauses))

(defmacro typecase (key &body clauses)
  "Evaluates the forms of the first clause (type form...) whose type KEY is of, else returns NIL."
  (check-last-clause 'typecase clauses '(otherwise))
  `(let ((typecase-key ,key))
     (declare (ignorable typecase-key))
     (cond ,@(typecase-clauses 'typecase clauses))))

(defun not-of-type (object type)
  "Signals that OBJECT is not of TYPE."
  (signal-error 'type-error "~s is not of type ~s" (list object type)
                (list :datum object :expected-type type)))

(defmacro etypecase (key &body clauses)
  "Like TYPECASE, but it is an error if no clause applies."
  `(let ((typecase-key ,key))
     (cond ,@(typecase-clauses 'etypecase clauses)
           (t (not-of-type typecase-key '(or ,@(mapcar #'first clauses)))))))

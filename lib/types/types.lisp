;;;; Type specifiers: the named types, abbreviations, and testing an object against one.

;;; The named types

(defun array-simple-p (object)
  "True if OBJECT is an array that has no fill pointer and is neither adjustable nor displaced."
  (and (arrayp object) (not (adjustable-array-p object))))

(defparameter *classless-types*
  '(nil atom keyword boolean base-char extended-char standard-char simple-array compiled-function)
  "The named types that REPRESENTATION does not tell apart, and which therefore have no class.")

(defmacro define-named-types (&body rows)
  "Each row has a type's name, its direct supertypes, and a form that is true if X is of it."
  `(progn ,@(mapcar (lambda (row)
                      (destructuring-bind (name supertypes test) row
                        `(progn (set-info ',name :supertypes ',supertypes)
                                (define-built-in-class ',name ',supertypes
                                                       (not (member ',name *classless-types*)))
                                (set-info ',name :type-test ',test)
                                (set-info ',name :type-predicate
                                          (lambda (x) (declare (ignorable x)) ,test)))))
                    rows)))

(define-named-types
  (t () t)
  (nil () nil)
  (atom (t) (atom x))
  (symbol (atom) (symbolp x))
  (keyword (symbol) (keywordp x))
  (boolean (symbol) (or (null x) (eq x t)))
  (sequence (t) (or (listp x) (vectorp x)))
  (list (sequence) (listp x))
  (null (boolean list) (null x))
  (cons (list) (consp x))
  (number (atom) (numberp x))
  (complex (number) (complexp x))
  (real (number) (realp x))
  (rational (real) (rationalp x))
  (ratio (rational) (eq (representation x) 'ratio))
  (integer (rational) (integerp x))
  (fixnum (integer) (fixnump x))
  (bignum (integer) (eq (representation x) 'bignum))
  (float (real) (floatp x))
  (single-float (float) (eq (representation x) 'single-float))
  (double-float (float) (eq (representation x) 'double-float))
  (character (atom) (characterp x))
  (base-char (character) (and (characterp x) (< (char-code x) 128)))
  (extended-char (character) (and (characterp x) (>= (char-code x) 128)))
  (standard-char (base-char) (and (characterp x) (or (<= 32 (char-code x) 126) (eql x #\Newline))))
  (array (atom) (arrayp x))
  (simple-array (array) (array-simple-p x))
  (vector (array sequence) (vectorp x))
  (simple-vector (vector simple-array) (simple-vector-p x))
  (string (vector) (stringp x))
  (simple-string (string simple-array) (simple-string-p x))
  (bit-vector (vector) (bit-vector-p x))
  (simple-bit-vector (bit-vector simple-array) (simple-bit-vector-p x))
  (function (atom) (functionp x))
  (compiled-function (function) (functionp x))
  (hash-table (atom) (hash-table-p x))
  (package (atom) (packagep x))
  (stream (atom) (streamp x))
  (file-stream (stream) (eq (representation x) 'file-stream))
  (string-stream (stream) (eq (representation x) 'string-stream))
  (broadcast-stream (stream) (eq (representation x) 'broadcast-stream))
  (two-way-stream (stream) (eq (representation x) 'two-way-stream))
  (echo-stream (stream) (eq (representation x) 'echo-stream))
  (concatenated-stream (stream) (eq (representation x) 'concatenated-stream))
  (synonym-stream (stream) (eq (representation x) 'synonym-stream))
  (pathname (atom) (structure-typep x 'pathname))
  (logical-pathname (pathname) nil)
  (random-state (atom) (structure-typep x 'random-state))
  (readtable (atom) (structure-typep x 'readtable)))

(defun type-class (type)
  "Returns the class that TYPE is or names, unless that is built in. Otherwise returns NIL."
  (let ((class (if (symbolp type) (info type :class) type)))
    (and (classp class) (not (built-in-class-p class)) class)))

;;; Abbreviations

(defun default-to-star (lambda-list)
  "Returns LAMBDA-LIST with * as the default of each optional and keyword parameter."
  (let ((parsed (parse-lambda-list lambda-list)))
    (dolist (parameter (defaulted-parameters parsed))
      (give-default parameter ''*))
    (written-lambda-list parsed)))

(defparameter *yielding-type-names*
  '(built-in-class class concatenated-stream echo-stream generic-function method method-combination
    readtable restart standard-class standard-generic-function standard-method standard-object
    structure-class)
  "The standard types whose names a program may take for its own. The library keeps the originals.")

(defun check-new-type-name (name)
  "Signals an error unless a program may define a type called NAME."
  (unless (and name (symbolp name))
    (bad-syntax "the name of a type must be a symbol, but ~s is not" name))
  (when (and (eq (symbol-package name) (find-package :common-lisp))
             (not (defining-library-p))
             (not (member name *yielding-type-names*))
             (or (info name :type-predicate)
                 (and (info name :type-expander) (library-function-p (info name :type-expander)))
                 (and (info name :class) (class-fixed-p (info name :class)))))
    (bad-syntax "~s is a standard type already; choose another name" name)))

(defmacro deftype (name lambda-list &body body)
  "Defines NAME as short for the type specifier that BODY returns."
  (check-new-type-name name)
  `(progn ,@(and (not (defining-library-p)) `((forget-type ',name)))
          (set-info ',name :type-expander ,(make-expander name (default-to-star lambda-list) body))
          (set-info ',name :type-documentation ,(nth-value 2 (parse-body body t)))
          ',name))

(deftype bit () '(integer 0 1))
(deftype mod (limit) `(integer 0 ,(1- limit)))
(deftype unsigned-byte (&optional size) `(integer 0 ,(if (eq size '*) '* (1- (expt 2 size)))))
(deftype short-float (&rest bounds) `(single-float ,@bounds))
(deftype long-float (&rest bounds) `(double-float ,@bounds))
(deftype base-string (&optional size) `(string ,size))
(deftype simple-base-string (&optional size) `(simple-string ,size))
(deftype vector (&optional element size) `(array ,element (,size)))
(deftype simple-vector (&optional size) `(simple-array t (,size)))
(deftype string (&optional size) `(array character (,size)))
(deftype simple-string (&optional size) `(simple-array character (,size)))
(deftype bit-vector (&optional size) `(array bit (,size)))
(deftype simple-bit-vector (&optional size) `(simple-array bit (,size)))

(deftype signed-byte (&optional size)
  (if (eq size '*) 'integer `(integer ,(- (expt 2 (1- size))) ,(1- (expt 2 (1- size))))))

(defun type-head (type)
  "Returns the symbol that TYPE is or starts with."
  (let ((head (if (consp type) (first type) type)))
    (cond ((symbolp head) head)
          ((classp type) (class-label type))
          (t (unknown-type type)))))

(defun type-arguments (type)
  "Returns what follows the head of TYPE."
  (if (consp type) (rest type) '()))

(defun expand-type (type)
  "Returns TYPE with any abbreviation at its head written out."
  (cond ((classp type) (if (built-in-class-p type) (expand-type (class-label type)) type))
        ((info (type-head type) :type-expander) ; no tail call, since this may not end
         (values (expand-type (funcall (info (type-head type) :type-expander) (as-list type) nil))))
        (t type)))

(defun unknown-type (type)
  "Signals that TYPE is no type specifier."
  (cond ((and (consp type) (eq (first type) 'quote))
         (error "~s is not a type: write it here without the quote" type))
        (t (signal-error 'undefined-type "~s is not the name of a type" (list type)
                         (list :name type)))))

;;; Testing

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

(defun bound-test-form (bound comparisons)
  "Returns a form that holds X to BOUND, by the exclusive or the inclusive one of COMPARISONS."
  (cond ((eq bound '*) t)
        ((consp bound) `(,(first comparisons) x ,(first bound)))
        (t `(,(second comparisons) x ,bound))))

(defun fixnum-range-p (type)
  "True if TYPE, a range of numbers, is of integers between two fixnums."
  (and (eq (first type) 'integer) (fixnump (second type)) (fixnump (third type))))

(defun type-test-form (type)
  "Returns a form that is true if the variable X is of TYPE."
  (cond ((symbolp type)
         (cond ((info type :type-predicate) (info type :type-test))
               ((type-class type) `(structure-typep x ',(type-class type)))
               ((info type :type-expander) (type-test-form (expand-type type)))
               (t `(funcall #'typep x ',type))))
        ((atom type) `(funcall #'typep x ',type))
        (t (case (first type)
             ((and or not) (cons (first type) (mapcar #'type-test-form (rest type))))
             ((member eql) `(or ,@(mapcar (lambda (item) `(eql x ',item)) (rest type))))
             ((integer rational real float single-float double-float)
              `(and ,(type-test-form (if (fixnum-range-p type)
                                         'fixnum
                                         (first type)))
                    ,@(mapcar #'bound-test-form (rest type) '((> >=) (< <=)))))
             (cons (destructuring-bind (&optional (head '*) (tail '*)) (rest type)
                     `(and (consp x)
                           ,(or (eq head '*) `(typep (car x) ',head))
                           ,(or (eq tail '*) `(typep (cdr x) ',tail)))))
             (t (if (info (type-head type) :type-expander)
                    (type-test-form (expand-type type))
                    `(funcall #'typep x ',type)))))))

(define-compiler-macro typep (&whole form object type &optional environment)
  (if (and (consp type) (eq (first type) 'quote) (null environment))
      `(let ((x ,object))
         (declare (ignorable x))
         ,(type-test-form (second type)))
      form))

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

;;;; Type specifiers: the named types, and the abbreviations that DEFTYPE defines.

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

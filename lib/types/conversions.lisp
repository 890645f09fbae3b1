;;;; Naming an object's type, and converting it to another: TYPE-OF and COERCE.

(defun array-type-of (array)
  "Returns the type of ARRAY, with its element type and dimensions."
  (let ((element (array-element-type array))
        (dimensions (array-dimensions array))
        (simple (array-simple-p array)))
    (cond ((not (vectorp array)) (list (if simple 'simple-array 'array) element dimensions))
          ((eq element 'bit) (cons (if simple 'simple-bit-vector 'bit-vector) dimensions))
          ((not simple) `(vector ,element ,@dimensions))
          ((eq element t) `(simple-vector ,@dimensions))
          (t `(simple-array ,element ,dimensions)))))

(defun type-of (object)
  "Returns a type that OBJECT is of, and for a structure its name."
  (let ((name (representation object)))
    (case name
      (fixnum (cond ((< object 0) name)
                    ((< object 2) 'bit)
                    (t (list 'integer 0 most-positive-fixnum))))
      (bignum (if (< object 0) name (list 'integer (1+ most-positive-fixnum))))
      (symbol (cond ((eq object t) 'boolean) ((keywordp object) 'keyword) (t name)))
      (character (typecase object
                   (standard-char 'standard-char)
                   (base-char 'base-char)
                   (t 'extended-char)))
      (complex (list name (if (floatp (realpart object)) (type-of (realpart object)) 'rational)))
      (function (if (function-generic object) 'standard-generic-function 'compiled-function))
      (t (cond ((arrayp object) (array-type-of object))
               ((symbolp name) name)
               (t (let ((class (layout-class name)))
                    (if (or (class-fixed-p class) (eq class (info (class-label class) :class)))
                        (class-label class)
                        class))))))))

(defun convert-to-function (object)
  "Returns the function that OBJECT names or is the lambda expression of, or else OBJECT."
  (typecase object
    ((cons (eql lambda)) (eval `#',object))
    ((cons (eql setf)) (fdefinition object))
    (symbol (if (and (fboundp object) (not (names-function-p object))) object (fdefinition object)))
    (t object)))

(defun convert-to-vector (sequence &optional (element '*) dimensions)
  "Returns a fresh vector of the elements of SEQUENCE, for the type (ARRAY element dimensions)."
  (declare (ignore dimensions))
  (make-array (length sequence) :element-type (if (eq element '*) t element)
                                :initial-contents sequence))

(defun convert-to-complex (number &optional (part '*))
  "Returns NUMBER as a complex whose parts are of the type PART, or as a rational if it is one."
  (flet ((convert (real) (if (eq part '*) real (coerce real part))))
    (complex (convert (realpart number)) (convert (imagpart number)))))

(defun convert-object (object type)
  "Returns the counterpart of OBJECT among the objects of TYPE's kind, or else OBJECT itself."
  (case (type-head type)
    ((float single-float) (if (realp object) (float object 1.0) object))
    (double-float (if (realp object) (float object 1d0) object))
    ((character base-char standard-char)
     (if (and (typep object '(or string symbol)) (= (length (string object)) 1))
         (char (string object) 0)
         object))
    (function (convert-to-function object))
    ((list cons null) (if (vectorp object) (concatenate 'list object) object))
    ((array simple-array)
     (if (typep object 'sequence) (apply #'convert-to-vector object (type-arguments type)) object))
    (t object)))

(defun coerce (object type)
  "Converts OBJECT to TYPE: a sequence to another kind, a number to a float, a one-letter string
to a character, or a name to its function."
  (cond ((and (eq type 'list) (vectorp object)) (concatenate 'list object))
        ((and (eq type 'vector) (listp object)) (concatenate 'vector object))
        ((and (eq type 'string) (listp object)) (concatenate 'string object))
        ((and (eq type 'float) (realp object)) (float object))
        ((typep object type) object)
        ((and (numberp object) (eq (type-head (expand-type type)) 'complex))
         (apply #'convert-to-complex object (type-arguments (expand-type type))))
        (t (let ((result (convert-object object (expand-type type))))
             (unless (typep result type)
               (signal-error 'type-error "~s cannot be converted to type ~s" (list object type)
                             (list :datum object :expected-type type)))
             result))))

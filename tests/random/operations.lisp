;;;; Makes random functions out of the operations that machine code does in line, and calls each
;;;; with values of many types, right and wrong. Prints a line for each seed, with a digest of all
;;;; the results and error messages. Load it after programs.lisp, and call (run-operations first
;;;; count) or (run-unboxed first count).

(defstruct point x y)
(defstruct (spot (:include point)) z)
(defclass cell () ((x :initform 1 :accessor cell-x)))
(defclass wall (cell) ((y :initform 2)))
(defmethod print-object ((cell cell) stream) (format stream "<~s>" (cell-x cell)))

(defun keyed (a &key (b 1) c) (list a b c))
(defun passing (a &rest all &key b &allow-other-keys) (list a b all))
(defun spread (a &optional (b 2) &rest more) (list* a b more))

(defun sample-integer ()
  (one-of (below 3) (below 3) (- (below 300) 20) (constant) (- (below 130) 65)))

(defun random-word ()
  (ash (+ (ash (below (expt 2 31)) 33) (below (expt 2 31))) (one-of 0 0 -1 -2 -30)))

(defun sample-number ()
  (one-of (sample-integer) (sample-integer) (/ (sample-integer) 4.0) (/ (sample-integer) 8d0)
          (random-word) (pick '(1/3 3e38 1d308 1e-45 -0.0 #c(1 2)))))

(defun sample-array ()
  (let ((type (pick '(t t t character single-float double-float bit (unsigned-byte 2) fixnum
                      (unsigned-byte 4) (unsigned-byte 8) (signed-byte 8) (unsigned-byte 15)
                      (signed-byte 16) (unsigned-byte 32) (signed-byte 32) (unsigned-byte 62)
                      (unsigned-byte 64) (signed-byte 64)))))
    (one-of (make-array 11 :element-type type)
            (make-array 3 :element-type type)
            (make-array '(3 3) :element-type type)
            (make-array 3 :element-type type :fill-pointer 1)
            (make-array 2 :element-type type :displaced-index-offset 1
                          :displaced-to (make-array 4 :element-type type)))))

(defun sample-object ()
  (one-of (sample-number) (sample-array) (pick '(nil nil t x #\a #\b))
          (copy-tree (pick '((1) (0 1 2) (x . 1) ((1 . 2) nil (x . 3)) ((0) 1) (1 2.0 "a"))))
          (one-of (make-point :x 1) (make-spot :x 2) (make-instance 'cell) (make-instance 'wall))
          (pick (list #'car #'1+ #'list #'keyed #'spread 'abs))))

(defparameter *numeric*
  '((+ a b) (- a b) (* a b) (/ a b) (- a) (abs a) (min a b) (max a b) (floor a b) (mod a b)
    (rem a b) (truncate a b) (logand a b) (logior a b) (logxor a b) (ash a (rem b 99)) (evenp a)
    (oddp a) (< a b) (= a b) (>= a b) (eql a b) (equal a b) (logbitp a b) (lognot a)
    (ldb (byte 4 (mod a 70)) b) (multiple-value-list (floor a b)) (nth-value 1 (truncate a b))))

(defparameter *on-arrays*
  '((aref a b) (aref a b 1) (svref a b) (char a b) (length a) (elt a b) (setf (aref a b) c)
    (setf (aref a 1 b) c) (setf (svref a b) c) (setf (char a b) #\z) (incf (aref a b) c)))

(defparameter *general*
  '((car a) (cdr a) (cadr a) (endp a) (listp a) (atom a) (numberp a) (integerp a) (symbolp a)
    (floatp a) (stringp a) (functionp a) (length a) (nth b a) (nthcdr b a) (member a b) (assoc a b)
    (eq a nil) (eql a b) (equal a b) (char= a b) (char< a b) (char-code a) (point-x a) (spot-z a)
    (setf (point-y a) 5) (point-p a) (make-spot :z a :x b) (cell-x a) (slot-value a 'x)
    (setf (slot-value a 'x) 7) (keyed a :c b) (keyed a :c b :b c :c 0) (keyed a b c) (spread a)
    (passing a :c b :b c) (apply #'keyed a (list (if b :b :c) c)) (apply #'spread a b '(1 2))
    (apply #'passing a :c 1 (and b (list :b c))) (apply (lambda (&key b) (list a b)) (list :b c))
    (spread a b c a) (funcall a b) (apply a b) (member a b :test #'equal) (setf (car a) 3)))

(defun operation (forms)
  "Returns one of FORMS, in which some variables may have become constants or others."
  (sublis (loop for name in '(b c)
                when (zerop (below 3)) collect (cons name (one-of (sample-integer) 'a 2.5)))
          (pick forms)))

(defun operation-trial (seed)
  "Returns a function's definition, and lists of arguments for it."
  (let* ((*state* (* seed 2654435761))
         (kind (below 3))
         (forms (nth kind (list *numeric* *on-arrays* *general*))))
    (values `(lambda (a b c)
               (list ,(operation forms) (setq c ,(operation forms))
                     (if ,(operation forms) ,(operation forms) c)))
            (loop with array = (sample-array)
                  repeat 12
                  collect (ecase kind
                            (0 (list (sample-number) (sample-number) (sample-number)))
                            (1 (list (one-of array array (sample-array)) (below 4) (sample-number)))
                            (2 (list (sample-object) (one-of (below 3) (sample-object))
                                     (sample-object))))))))

(defun run-operations (first-seed count)
  (loop for seed from first-seed
        repeat count
        do (multiple-value-bind (definition calls) (operation-trial seed)
             (let ((function (eval definition))
                   (*print-pretty* nil) (*print-circle* t))
               (format t "~d~{ ~d~}~%" seed
                       (loop for arguments in calls
                             for result = (handler-case (apply function arguments)
                                            (error (condition) (princ-to-string condition)))
                             collect (mod (sxhash (prin1-to-string (cons result arguments)))
                                          9973)))))))

;;; Numbers that stay unboxed: loops over many variables, with calls, closures, catches and errors.

(defconstant +word+ (1- (expt 2 64)))

(defun variable-name () (pick '(a b c d e f g h i j)))

(defun word-form (depth)
  (flet ((part () (word-form (1- depth)))
         (wide () (let ((x (word-form (1- depth))) (y (word-form (1- depth))))
                    (one-of `(* ,x ,y) `(+ (* ,x 31) ,y) `(- ,x ,y) `(- ,x) `(lognot ,x) `(1- ,x)
                            `(ash ,x ,(below 70)) `(logxor (ash ,x (logand ,y 63)) ,y)))))
    (if (<= depth 0)
        (one-of (variable-name) (variable-name) (variable-name) (random-word) (below 9))
        (one-of `(logand ,(wide) +word+) `(logand ,(random-word) ,(wide)) `(logand ,(part) ,(wide))
                `(ldb (byte 64 0) ,(wide)) `(ldb (byte 40 ,(below 30)) ,(wide))
                `(logand ,(wide) ,(part)) `(logxor ,(part) ,(part)) `(ash ,(part) ,(- (below 66)))
                `(dpb ,(part) (byte 8 (mod ,(part) 57)) ,(part)) `(logcount ,(part))
                `(mod ,(wide) 1000003) `(if (< ,(part) ,(part)) ,(part) ,(part))))))

(defun float-form (depth)
  (flet ((part () (float-form (1- depth))))
    (if (<= depth 0)
        (one-of (variable-name) (variable-name) (variable-name) 0.25d0 1.5 (below 3))
        (one-of `(+ ,(part) ,(part)) `(- ,(part) ,(part)) `(* ,(part) ,(part)) `(- ,(part))
                `(/ ,(part) (+ (abs ,(part)) 1)) `(max ,(part) ,(part)) `(sin ,(part))
                `(sqrt (abs ,(part))) `(float ,(part) 1d0) `(values (identity ,(part)))
                `(if (< ,(part) ,(part)) ,(part) ,(part))))))

(defun unboxed-statement (write-form)
  (flet ((form () (funcall write-form (below 3)))
         (statement () (unboxed-statement write-form)))
    (one-of `(setq ,(variable-name) ,(form)) `(setq ,(variable-name) ,(form))
            `(setq ,(variable-name) ,(form)) `(rotatef ,(variable-name) ,(variable-name))
            `(push ,(form) seen) `(when (> ,(form) ,(form)) ,(statement))
            `(let ((kept ,(form))) (push (funcall (identity (lambda () kept))) seen))
            `(dotimes (turn 2) ,(statement))
            `(catch 'out ,(statement) (when (> ,(form) ,(form)) (throw 'out 0)) ,(statement))
            `(handler-case (progn ,(statement) (car ,(form))) (error () ,(statement)))
            `(setf (aref cells 1) (coerce ,(form) (array-element-type cells))
                   ,(variable-name) (aref cells 1)))))

(defun unboxed-trial (write-form make-number type)
  "Returns a form that computes with numbers of TYPE, and gives all its variables."
  (let ((variables '(a b c d e f g h i j)))
    `(let (,@(loop for name in variables collect (list name (funcall make-number)))
           (cells (make-array 2 :element-type ',type))
           (seen '()))
       (ignore-errors (dotimes (round 6) ,@(loop repeat 6 collect (unboxed-statement write-form))))
       (list seen cells ,@variables))))

(defun run-unboxed (first-seed count)
  (loop for seed from first-seed
        repeat (ceiling count 3)
        do (let* ((*state* (* seed 2654435761))
                  (form (if (evenp seed)
                            (unboxed-trial #'word-form #'random-word '(unsigned-byte 64))
                            (let ((seven (one-of 7d0 7f0)))
                              (unboxed-trial #'float-form (lambda () (/ (below 99) seven))
                                             (type-of seven))))))
             (format t "~d ~s~%" seed (funcall (eval `(lambda () ,form)))))))

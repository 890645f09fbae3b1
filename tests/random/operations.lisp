;;;; Makes random functions out of the operations that machine code does in line, and calls each with
;;;; values of many types, right and wrong. Prints a line for each seed, with a digest of all the
;;;; results and error messages. Load it after programs.lisp, and call (run-operations first count).

(defstruct point x y)
(defstruct (spot (:include point)) z)
(defclass cell () ((x :initform 1 :accessor cell-x)))
(defclass wall (cell) ((y :initform 2)))
(defmethod print-object ((cell cell) stream) (format stream "<~s>" (cell-x cell)))

(defun keyed (a &key (b 1) c) (list a b c))
(defun spread (a &optional (b 2) &rest more) (list* a b more))

(defun sample-integer ()
  (one-of (below 3) (below 3) (- (below 300) 20) (constant) (- (below 130) 65)))

(defun sample-number ()
  (one-of (sample-integer) (sample-integer) (/ (sample-integer) 4.0) (/ (sample-integer) 8d0)
          (pick '(1/3 3e38 1d308 1e-45 -0.0 #c(1 2)))))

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

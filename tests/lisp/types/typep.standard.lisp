;;;; TYPEP, and the macros that branch on a type.

(deftype tile (&optional (cells 9)) `(integer 0 (,cells)))
(defparameter *samples* (list 0 8 9 -1 (expt 2 70) 1/2 1.5 1d0 #\a "ab" :k 'a nil '(1) #(1) #'car))

;; The compiler writes out the test for a constant type. It must agree with the function.
(defmacro members (type)
  `(let ((found (remove-if-not (lambda (x) (typep x ',type)) *samples*)))
     (assert (equal found (remove-if-not (lambda (x) (funcall 'typep x ',type)) *samples*)))
     (substitute 'function #'car found)))

(members fixnum) ;=> (0 8 9 -1)
(members (or bignum ratio double-float)) ;=> (1180591620717411303424 1/2 1.0d0)
(members (and number (not integer))) ;=> (1/2 1.5 1.0d0)
(members tile) ;=> (0 8)
(members (tile 16)) ;=> (0 8 9)
(members (real (0) 3/2)) ;=> (1/2 1.5 1.0d0)
(members (mod 9)) ;=> (0 8)
(members (signed-byte 4)) ;=> (0 -1)
(members sequence) ;=> ("ab" nil (1) #(1))
(members (or keyword boolean function)) ;=> (:k nil function)
(members (member 8 a #\a)) ;=> (8 #\a a)
(members (and integer (satisfies evenp))) ;=> (0 8 1180591620717411303424)
(members (cons integer null)) ;=> ((1))
(members (vector * 2)) ;=> ("ab")
(members simple-vector) ;=> (#(1))
(members nil) ;=> nil
(typep (make-array '(2 3)) '(simple-array t (2 *))) ;=> t
(typep (make-array 2 :fill-pointer 0) 'simple-array) ;=> nil
(typep 1 'no-such-type) ;!! not the name of a type

(mapcar (lambda (x) (typecase x (null 0) (list 1) ((or string symbol) 2) (otherwise 3)))
        '(nil (1) a 5)) ;=> (0 1 2 3)
(typecase 1 (string 'no)) ;=> nil
(etypecase 1 (string 'no) (list 'no)) ;!! not of type

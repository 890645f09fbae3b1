;;;; TYPEP, TYPE-OF, SUBTYPEP, COERCE and the macros that branch on a type.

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

(mapcar #'type-of (list 1 -1 1/2 1.0 1d0 #\a))
;=> (bit fixnum ratio single-float double-float standard-char)
(mapcar #'type-of (list 'a :a t nil '(1) (make-hash-table)))
;=> (symbol keyword boolean null cons hash-table)
(mapcar #'type-of (list 5 "abc" #(1)))
;=> ((integer 0 4611686018427387903) (simple-array character (3)) (simple-vector 1))
(type-of (make-array '(2 2))) ;=> (simple-array t (2 2))

(subtypep 'fixnum 'number) ;=> t t
(subtypep 'number 'fixnum) ;=> nil t
(subtypep 'tile '(unsigned-byte 4)) ;=> t t
(subtypep '(integer 0 16) '(unsigned-byte 4)) ;=> nil t
(subtypep '(or null cons) 'sequence) ;=> t t
(subtypep 'string '(array * (*))) ;=> t t
(subtypep 'symbol 'list) ;=> nil t
(subtypep '(member 1 2) 'integer) ;=> t t
(subtypep 'integer '(not symbol)) ;=> t t
(subtypep 'atom 'list) ;=> nil t
(subtypep 'division-by-zero 'error) ;=> t t

(list (coerce "ab" 'list) (coerce '(1 2) 'vector) (coerce '(#\a) 'string))
;=> ((#\a #\b) #(1 2) "a")
(list (coerce 1/2 'float) (coerce 1 'double-float) (coerce 1d0 'float) (coerce "a" 'character))
;=> (0.5 1.0d0 1.0d0 #\a)
(funcall (coerce '(lambda (x) (+ x 1)) 'function) 1) ;=> 2
(coerce 1.5 'integer) ;!! cannot be converted
(coerce '(1 2) '(vector t 3)) ;!! cannot be converted

(mapcar (lambda (x) (typecase x (null 0) (list 1) ((or string symbol) 2) (otherwise 3)))
        '(nil (1) a 5)) ;=> (0 1 2 3)
(typecase 1 (string 'no)) ;=> nil
(etypecase 1 (string 'no) (list 'no)) ;!! not of type
(let ((x 1)) (check-type x integer)) ;=> nil
(let ((x 1)) (check-type x string)) ;!! x is 1

;;; SUBTYPEP of combined types

(subtypep '(cons integer symbol) '(cons number t)) ;=> t t
(subtypep '(cons number t) '(cons integer t)) ;=> nil t
(subtypep '(cons (or integer symbol) t) '(or (cons integer t) (cons symbol t))) ;=> t t
(subtypep '(cons nil t) nil) ;=> t t
(subtypep '(and list (not null)) 'cons) ;=> t t
(subtypep '(integer 0 10) '(or (integer 0 4) (integer 5 10))) ;=> t t
(subtypep '(rational 0 10) '(or (rational 0 4) (rational 5 10))) ;=> nil t
(subtypep '(not number) '(not integer)) ;=> t t
(subtypep '(and symbol integer) nil) ;=> t t
(subtypep '(and integer (satisfies evenp)) 'number) ;=> t t
(subtypep 'integer '(satisfies evenp)) ;=> nil nil

;;;; TYPE-OF and COERCE.

(mapcar #'type-of (list 1 -1 1/2 1.0 1d0 #\a))
;=> (bit fixnum ratio single-float double-float standard-char)
(mapcar #'type-of (list 'a :a t nil '(1) (make-hash-table)))
;=> (symbol keyword boolean null cons hash-table)
(mapcar #'type-of (list 5 "abc" #(1)))
;=> ((integer 0 4611686018427387903) (simple-array character (3)) (simple-vector 1))
(type-of (make-array '(2 2))) ;=> (simple-array t (2 2))

(list (coerce "ab" 'list) (coerce '(1 2) 'vector) (coerce '(#\a) 'string))
;=> ((#\a #\b) #(1 2) "a")
(list (coerce 1/2 'float) (coerce 1 'double-float) (coerce 1d0 'float) (coerce "a" 'character))
;=> (0.5 1.0d0 1.0d0 #\a)
(funcall (coerce '(lambda (x) (+ x 1)) 'function) 1) ;=> 2
(coerce 1.5 'integer) ;!! cannot be converted
(coerce '(1 2) '(vector t 3)) ;!! cannot be converted

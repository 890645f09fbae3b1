;;;; Signalling conditions and handling them.

(handler-case (values 1 2) (error () 3)) ;=> 1 2
(handler-case (values 1 2) (error () 3) (:no-error (a b) (list b a))) ;=> (2 1)
(handler-case (handler-case (error "inner") (error () (error "outer")))
  (error (c) (princ-to-string c))) ;=> "outer"
(handler-case (car (read-from-string "5")) (type-error (c) (type-error-datum c))) ;=> 5
(handler-case (/ 1 (read-from-string "0")) ((or type-error division-by-zero) (c) (type-of c)))
;=> division-by-zero
(handler-case (symbol-value 'nowhere) (unbound-variable (c) (cell-error-name c))) ;=> nowhere
(multiple-value-bind (value c) (ignore-errors (error "x")) (list value (type-of c)))
;=> (nil simple-error)

;; Handlers run innermost first, before any cleanup, and without themselves in effect.
(let ((trail '()))
  (handler-case
      (handler-bind ((error (lambda (c) (push 'outer trail) c)))
        (handler-bind ((error (lambda (c) (push 'inner trail) (signal c))))
          (unwind-protect (error "x") (push 'cleanup trail))))
    (warning () 'no)
    (error () (reverse trail)))) ;=> (inner outer cleanup)

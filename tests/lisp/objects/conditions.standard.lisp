;;;; Defining and making conditions.

(define-condition tile-problem (error)
  ((tile :initarg :tile :initform 0 :accessor problem-tile))
  (:report (lambda (c stream) (format stream "bad tile ~a" (problem-tile c)))))
(define-condition placed () ((position :initarg :position :reader place)))
(define-condition misplaced-tile (placed tile-problem) () (:default-initargs :tile 8))

(handler-case (error 'misplaced-tile :position 3)
  (warning () 'no)
  (tile-problem (c) (list (princ-to-string c) (place c) (typep c 'placed) (type-of c))))
;=> ("bad tile 8" 3 t misplaced-tile)
(let ((c (make-condition 'tile-problem))) (incf (problem-tile c)) (princ-to-string c))
;=> "bad tile 1"
(place (make-condition 'placed)) ;!! no value
(handler-case (error "~a and ~a" 1 2)
  (simple-error (c) (list (princ-to-string c) (simple-condition-format-arguments c))))
;=> ("1 and 2" (1 2))

(signal 'placed) ;=> nil
(error 'not-a-condition) ;!! not a condition type

;;; The standard types
(defun kinds-of (condition)
  (remove-if-not (lambda (type) (typep condition type))
                 '(condition serious-condition error warning style-warning simple-condition
                   cell-error)))
(subtypep 'storage-condition 'serious-condition)         ;=> t t
(kinds-of (make-condition 'style-warning))               ;=> (condition warning style-warning)
(kinds-of (make-condition 'unbound-variable :name 'x))
;=> (condition serious-condition error cell-error)
(handler-case (warn "~d left" 3)
  (simple-warning (w)
    (list (kinds-of w) (apply #'format nil (simple-condition-format-control w)
                              (simple-condition-format-arguments w)))))
;=> ((condition warning simple-condition) "3 left")
(let ((fault (make-condition 'simple-type-error :datum 1 :expected-type 'list
                                                :format-control "~a?" :format-arguments '(1))))
  (list (princ-to-string fault) (type-error-expected-type fault))) ;=> ("1?" list)

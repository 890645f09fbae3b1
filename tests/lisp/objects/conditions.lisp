;;;; Where conditions are more lenient than in SBCL.

;; A program's own :POSITION is not taken for a place in the source.
(define-condition off-board (error) ((square :initarg :position :reader square)))
(let ((condition (make-condition 'off-board :position 12)))
  (list (square condition) (sys::condition-position condition))) ;=> (12 nil)

;; A message whose format string is wrong still gets out.
(error "no tile ~a in ~a" 9)                              ;!! no tile ~a in ~a 9

;; A condition that lacks its slots can still be printed.
(prin1-to-string (make-condition 'type-error))            ;=> "#<TYPE-ERROR>"

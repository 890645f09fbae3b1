;;;; Wrappers round the user's functions: one record of them, which definitions respect.

(defun size (list) (length list))
(defparameter *size* #'size)
(defun watched (function)
  (let ((calls '()))
    (list (sys::call-watching '(size)
                              (lambda (name definition arguments)
                                (push (cons name arguments) calls)
                                (apply definition arguments))
                              function)
          calls)))

(watched (lambda () (size '(a b)))) ;=> (2 ((SIZE (A B))))
(eq #'size *size*) ;=> T

;; One wrapper may go round another, and a new definition goes behind both.
(trace size)
(first (watched (lambda () (eq (sys::untraced #'size) *size*)))) ;=> T
(watched (lambda () (defun size (list) (- (length list))) (size '(a)))) ;=> (-1 ((SIZE (A))))
(trace) ;=> (SIZE)

;; A wrapper that is copied to another name does not tie the two together.
(setf (fdefinition 'alias) #'size)
(defun alias (list) list)
(untrace)
(list (size '(a)) (alias '(a))) ;=> (-1 (A))

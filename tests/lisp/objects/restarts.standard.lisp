;;;; Restarts.

(defun skipping-evens (numbers)
  (mapcar (lambda (x) (restart-case (if (evenp x) (error "even") x) (skip (v) v))) numbers))
(handler-bind ((error (lambda (c) (invoke-restart (find-restart 'skip c) 7))))
  (skipping-evens '(1 2 3))) ;=> (1 7 3)
(restart-case (values 1 2) (unused () 3)) ;=> 1 2
(restart-case (invoke-restart 'pair 1 :b 2) (pair (a &key b) (values a b))) ;=> 1 2
(restart-case (invoke-restart-interactively 'ask) (ask (x) :interactive (lambda () '(4)) x)) ;=> 4
(restart-case (princ-to-string (find-restart 'a)) (a () :report "Do A.")) ;=> "Do A."
(restart-case (find-restart 'hidden) (hidden () :test (lambda (c) c))) ;=> nil
(with-simple-restart (leave "Leave ~a." 'it) (invoke-restart 'leave) 'stayed) ;=> nil t
(handler-case (invoke-restart 'nowhere) (control-error () 'refused)) ;=> refused

;; RESTART-BIND unwinds nothing, and RESTART-CASE unwinds before its clause runs.
(restart-bind ((twice (lambda (x) (* 2 x)))) (+ 1 (invoke-restart 'twice 3))) ;=> 7
(let ((trail '()))
  (restart-case (unwind-protect (invoke-restart 'out) (push 'cleanup trail))
    (out () (push 'clause trail)))) ;=> (clause cleanup)
(restart-case (restart-case (mapcar #'restart-name (subseq (compute-restarts) 0 3)) (a ()) (b ()))
  (c ())) ;=> (a b c)

;; A restart round a call of ERROR is for that condition alone.
(handler-bind ((error (lambda (c)
                        (use-value (list (and (find-restart 'mine c) t)
                                         (find-restart 'mine (make-condition 'warning)))))))
  (restart-case (error "x") (mine ()) (use-value (v) v))) ;=> (t nil)

(use-value 1 (make-condition 'error)) ;=> nil

;;; Restarts and their conditions
(restart-case (progn (abort) 'went-on) (abort () 'aborted)) ;=> aborted
(let ((one (make-condition 'error))
      (other (make-condition 'error)))
  (restart-case
      (with-condition-restarts one (list (find-restart 'again))
        (list (typep (find-restart 'again one) 'restart) (find-restart 'again other)))
    (again ())))                                         ;=> (t nil)

(with-simple-restart (skip "Skip ~a." 1) (values 1 2))                      ;=> 1 2

;;; A small interpreter: an imperative language compiled to a stack machine, which runs Collatz.

(defun translate (form)
  (cond ((numberp form) `((:push ,form)))
        ((symbolp form) `((:load ,form)))
        (t (destructuring-bind (operator &rest parts) form
             (case operator
               (set `(,@(translate (second parts)) (:store ,(first parts))))
               (do (mapcan (lambda (part) (copy-list (translate part))) parts))
               (if (destructuring-bind (test then else) (mapcar #'translate parts)
                     `(,@test (:unless ,(1+ (length then))) ,@then (:jump ,(length else)) ,@else)))
               (while (let ((test (translate (first parts)))
                            (body (translate (cons 'do (rest parts)))))
                        `(,@test (:unless ,(1+ (length body))) ,@body
                                 (:jump ,(- (+ (length test) (length body) 2))))))
               (t `(,@(translate (first parts)) ,@(translate (second parts))
                    (:call ,operator))))))))

(defun execute (code)
  (let ((stack '()) (variables '()) (place 0))
    (loop while (< place (length code))
          do (destructuring-bind (operation argument) (aref code place)
               (incf place)
               (ecase operation
                 (:push (push argument stack))
                 (:load (push (cdr (assoc argument variables)) stack))
                 (:store (let ((binding (assoc argument variables)))
                           (if binding
                               (rplacd binding (pop stack))
                               (setq variables (acons argument (pop stack) variables)))))
                 (:jump (incf place argument))
                 (:unless (unless (pop stack) (incf place argument)))
                 (:call (let* ((right (pop stack)) (left (pop stack)))
                          (push (funcall argument left right) stack))))))
    (cdr (assoc 'steps variables))))

(print (execute (coerce (translate '(do (set steps 0) (set start 1)
                                     (while (< start 8000)
                                       (set n start)
                                       (while (> n 1)
                                         (if (= (mod n 2) 0)
                                             (set n (floor n 2))
                                             (set n (+ (* n 3) 1)))
                                         (set steps (+ steps 1)))
                                       (set start (+ start 1)))))
                        'vector)))

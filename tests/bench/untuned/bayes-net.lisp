;;; Exact inference in a Bayesian network by enumeration, with rational probabilities.
(defparameter *rounds* 24)

(defclass variable-node ()
  ((name :initarg :name :reader name) (parents :initarg :parents :reader parents)))
(defclass noisy-or (variable-node) ())
(defclass vote (variable-node) ())

(defun true-parents (node evidence)
  (count-if (lambda (parent) (cdr (assoc parent evidence))) (parents node)))

(defgeneric chance (node evidence))
(defmethod chance ((node noisy-or) evidence) (- 1 (* 4/5 (expt 1/2 (true-parents node evidence)))))
(defmethod chance ((node vote) evidence) (/ (1+ (true-parents node evidence)) 4))

(defun enumerate (nodes evidence)
  (if (endp nodes)
      1
      (let* ((node (first nodes)) (chance (chance node evidence)) (known (assoc (name node) evidence)))
        (flet ((branch (truth)
                 (* (if truth chance (- 1 chance))
                    (enumerate (rest nodes) (acons (name node) truth evidence)))))
          (if known (branch (cdr known)) (+ (branch t) (branch nil)))))))

(let ((nodes (loop for n below 17
                   collect (make-instance (if (evenp n) 'noisy-or 'vote)
                                          :name n :parents (remove-if #'minusp (list (- n 1) (- n 3)))))))
  (format t "~d~%" (loop for n below *rounds*
                         sum (round (* 100000 (enumerate nodes `((,(mod n 6) . t) (16 . nil))))))))

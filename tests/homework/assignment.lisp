(assignment "Lists and logic"
  :file "hw1.lsp" :reference "solution.lsp" :skeleton "skeleton.lsp"
  :forbid '(setq setf loop do dolist dotimes))

(question "flatten" (:points 6 :penalty 1/2)
  (check '(flatten '(a (b (c)))) :is '(a b c))
  (check '(flatten '()))
  (check '(flatten '((() a) ((b)))) :hidden t))

(question "subsets" (:points 8
                     :allow '(quote cond if null car cdr first rest cons list append let let*))
  (dolist (set '(() (1) (1 2) (1 2 3)))
    (check `(subsets ',set) :order :any)))

(defun model-of (clauses)
  (lambda (model)
    (let ((failed (find-if-not (lambda (clause) (intersection clause model)) clauses)))
      (cond ((some (lambda (literal) (member (- literal) model)) model)
             (values nil "it holds a literal and its negation"))
            (failed (values nil (format nil "the clause ~a is false" failed)))
            (t t)))))

(question "sat" (:points 6)
  (dolist (clauses '(((1 2) (-1 2)) ((1 -2) (2 3) (-1 -3))))
    (check `(sat 3 ',clauses) :satisfies (model-of clauses) :timeout 2))
  (check '(sat 1 '((1) (-1))) :is nil :hidden t :timeout 2))

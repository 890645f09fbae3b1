;;;; The clauses of LOOP that build up a value: COLLECT, APPEND, NCONC, SUM, COUNT and the extremes.
;;;;
;;;; Clauses that go INTO the same variable, or into none, share one accumulator. A list is built
;;;; from front to back, behind a dummy first cons, so that its first element is no special case.

(define-record accumulator
  into                                  ; the user's variable, or NIL for the loop's own value
  kind                                  ; :LIST, :SUM, :EXTREME, :ALWAYS or :THEREIS
  value                                 ; the form that gives what there is so far
  head tail                             ; for a list, variables for the dummy cons and the last one
  started)                              ; for an extreme, a variable that is true once there is one

(defun bind-accumulator (into kind type)
  "Binds the variables for a value of KIND and TYPE that goes INTO a variable, or is the loop's own.
Returns their accumulator."
  (push '() *loop-bindings*)
  (loop-declare into nil)
  (flet ((bind-number () (loop-bind (or into (gensym)) (or (loop-default type) 0))))
    (ecase kind
      (:list (let ((head (loop-bind (gensym) '(list nil))))
               (push '() *loop-bindings*)
               (make-accumulator into kind (if into (loop-bind into nil) `(cdr ,head))
                                 head (loop-bind (gensym) head) nil)))
      (:sum (make-accumulator into kind (bind-number) nil nil nil))
      (:extreme (make-accumulator into kind (bind-number) nil nil (loop-bind (gensym) nil)))
      (:always (make-accumulator into kind t nil nil nil))
      (:thereis (make-accumulator into kind nil nil nil nil)))))

(defun loop-accumulator (into kind &optional type)
  "Returns the accumulator for the value of KIND that goes INTO a variable, or is the loop's own."
  (let ((accumulator (or (find into *loop-accumulators* :key #'accumulator-into)
                         (first (push (bind-accumulator into kind type) *loop-accumulators*)))))
    (unless (eq (accumulator-kind accumulator) kind)
      (loop-error "another clause already makes a different kind of value for ~
                   ~:[the loop; use INTO and a variable~;~s~]" into into))
    (unless into
      (setq *loop-result* (accumulator-value accumulator)))
    accumulator))

(defun loop-collect (word)
  "Parses COLLECT, APPEND or NCONC, and returns its form."
  (let* ((form (loop-value-form))
         (into (and (loop-accept :into) (loop-form)))
         (accumulator (loop-accumulator into :list))
         (tail (accumulator-tail accumulator))
         (addition `(setq ,tail ,(ecase word
                                   (:collect `(funcall #'(setf cdr) (list ,form) ,tail))
                                   (:append `(last (rplacd ,tail (copy-list ,form))))
                                   (:nconc `(last (rplacd ,tail ,form)))))))
    (if into
        `(progn ,addition (setq ,into (cdr ,(accumulator-head accumulator))))
        addition)))

(defun extreme-form (accumulator comparison form)
  "Returns a form that keeps the value of FORM in ACCUMULATOR, if by COMPARISON it is the best yet."
  (let ((best (accumulator-value accumulator))
        (started (accumulator-started accumulator)))
    (with-gensyms (value)
      `(let ((,value ,form))
         (if (or (not ,started) (,comparison ,value ,best))
             (setq ,started t ,best ,value))))))

(defun loop-tally (word)
  "Parses SUM, COUNT, MAXIMIZE or MINIMIZE, and returns its form."
  (let* ((form (loop-value-form))
         (into (and (loop-accept :into) (loop-form)))
         (kind (if (member word '(:sum :count)) :sum :extreme))
         (type (and (atom (first *loop-source*)) (loop-type)))
         (accumulator (loop-accumulator into kind type))
         (total (accumulator-value accumulator)))
    (ecase word
      (:sum `(setq ,total (+ ,total ,form)))
      (:count `(if ,form (setq ,total (1+ ,total))))
      (:maximize (extreme-form accumulator '> form))
      (:minimize (extreme-form accumulator '< form)))))

;;;; The variables of a LOOP: binding them, assigning them, and the clause WITH.
;;;;
;;;; A pattern is a variable, NIL for none, or a cons of patterns.

(defun loop-default (type)
  "Returns the value that a variable of TYPE starts with."
  (cond ((or (null type) (not (subtypep type 'number))) nil)
        ((subtypep type 'double-float) 0d0)
        ((subtypep type 'float) 0.0)
        (t 0)))

(defun loop-declare (pattern type)
  "Claims the variables of PATTERN, and returns bindings of them to their defaults."
  (cond ((null pattern) '())
        ((consp pattern)
         (append (loop-declare (car pattern) (if (consp type) (car type) type))
                 (loop-declare (cdr pattern) (if (consp type) (cdr type) type))))
        ((or (not (symbolp pattern)) (constantp pattern))
         (loop-variable-error "~s cannot be a variable" pattern))
        ((member pattern *loop-variables*)
         (loop-variable-error "the loop has a variable ~s already" pattern))
        (t (push pattern *loop-variables*)
           `((,pattern ,(loop-default type))))))

(defun loop-bind (variable form)
  "Adds a binding to the LET of the clause being parsed, and returns VARIABLE."
  (push (list variable form) (first *loop-bindings*))
  variable)

(defun loop-bind-pattern (pattern type)
  "Binds the variables of PATTERN to their defaults."
  (dolist (binding (loop-declare pattern type))
    (push binding (first *loop-bindings*))))

(defun loop-once (form)
  "Returns a constant or variable that has the value which FORM has before the loop starts."
  (if (numberp form) form (loop-bind (gensym) form)))

(defun pattern-parts (pattern form)
  "Returns a list (variable form) for each variable of PATTERN, whose whole value FORM gives."
  (cond ((null pattern) '())
        ((atom pattern) `((,pattern ,form)))
        (t (append (pattern-parts (car pattern) `(car ,form))
                   (pattern-parts (cdr pattern) `(cdr ,form))))))

(defun loop-assignment (pairs)
  "Returns a list of forms that carries out PAIRS, each (pattern form), in parallel."
  (cond ((null pairs) '())
        ((and (null (rest pairs)) (first (first pairs)) (atom (first (first pairs))))
         `((setq ,@(first pairs))))
        (t (let ((bindings (mapcar (lambda (pair) (list (gensym) (second pair))) pairs)))
             `((let ,bindings
                 ,@(mapcan (lambda (pair binding)
                             (mapcar (lambda (part) `(setq ,@part))
                                     (pattern-parts (first pair) (first binding))))
                           pairs bindings)))))))

(defun loop-with-variable ()
  "Parses pattern [= form]. Returns the bindings that take the value apart, for a LET further in."
  (let* ((pattern (loop-form))
         (type (loop-type)))
    (cond ((not (loop-accept :=))
           (loop-bind-pattern pattern type)
           '())
          ((listp pattern)
           (loop-declare pattern nil)
           (pattern-parts pattern (loop-bind (gensym) (loop-form))))
          (t (loop-declare pattern nil)
             (loop-bind pattern (loop-form))
             '()))))

(defun loop-with ()
  "Parses WITH pattern [= form] {AND ...}*."
  (push '() *loop-bindings*)
  (do ((parts (loop-with-variable) (append (loop-with-variable) parts)))
      ((not (loop-accept :and)) (push parts *loop-bindings*))))

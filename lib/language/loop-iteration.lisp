;;;; The clauses of LOOP that step a variable: FOR and REPEAT.
;;;;
;;;; Each binds its variables and returns a stepper, which says what happens before each turn. The
;;;; steppers that AND joins are added to the loop together, so that they step in parallel.

;;; All the parts but END are lists of (pattern form).
(define-record stepper
  first                                 ; assigned before the first turn
  later                                 ; assigned before each further turn
  end                                   ; next, a form that is true if the loop is over, or NIL
  then)                                 ; assigned one by one if it is not

(defun stepper-with (&key first later end then)
  "Returns a stepper that has only the parts given."
  (make-stepper first later end then))

;;; Lists and vectors, and = form

(defun loop-successor (tail)
  "Takes an optional BY function, and returns a form for the part of a list that follows TAIL."
  (if (loop-accept :by)
      (let ((function (loop-form)))
        (if (equal function '#'cddr)
            `(cddr ,tail)
            `(funcall ,(loop-once function) ,tail)))
      `(cdr ,tail)))

(defun loop-for-in (pattern type form)
  "Returns the stepper for the elements of the list that FORM gives."
  (loop-bind-pattern pattern type)
  (let ((tail (loop-bind (gensym) form)))
    (stepper-with :end `(endp ,tail)
                  :then `((,pattern (car ,tail)) (,tail ,(loop-successor tail))))))

(defun loop-for-on (pattern type)
  "Returns the stepper for the tails of a list."
  (if (listp pattern) (loop-bind-pattern pattern type) (loop-declare pattern nil))
  (let ((tail (loop-bind (if (listp pattern) (gensym) pattern) (loop-form))))
    (stepper-with :later `((,tail ,(loop-successor tail)))
                  :end `(atom ,tail)
                  :then (and (consp pattern) `((,pattern ,tail))))))

(defun loop-for-equals (pattern type)
  "Returns the stepper for = form [THEN form]."
  (loop-bind-pattern pattern type)
  (let ((initial `((,pattern ,(loop-form)))))
    (if (loop-accept :then)
        (stepper-with :first initial :later `((,pattern ,(loop-form))))
        (stepper-with :first initial :later initial))))

(defun loop-vector-length (vector)
  "Returns the length of VECTOR, which a loop is to go ACROSS."
  (if (vectorp vector)
      (length vector)
      (wrong-type vector 'vector
                  (if (listp vector) "a vector: for a list, use IN, not ACROSS" "a vector"))))

(defun loop-for-across (pattern type)
  "Returns the stepper for the elements of a vector."
  (loop-bind-pattern pattern type)
  (let ((vector (loop-bind (gensym) (loop-form)))
        (index (loop-bind (gensym) 0))
        (length (loop-bind (gensym) 0)))
    (stepper-with :first `((,length (loop-vector-length ,vector)))
                  :later `((,index (1+ ,index)))
                  :end `(>= ,index ,length)
                  :then `((,pattern (aref ,vector ,index))))))

;;; Counting

(define-record range-phrase
  role                                  ; :START, :LIMIT or :STEP
  word                                  ; such as :FROM or :BELOW
  value)                                ; a number, or the variable that holds it

(defun check-loop-step (size)
  "Signals an error unless SIZE, by which a loop counts towards a limit, is positive."
  (unless (plusp size)
    (wrong-type size '(real (0)) "a positive step: to count down, use DOWNTO or ABOVE")))

(defun range-role (word)
  "Returns the role of the phrase that WORD starts, or NIL if it has nothing to do with counting."
  (case word
    ((:from :upfrom :downfrom) :start)
    ((:to :upto :below :downto :above) :limit)
    (:by :step)))

(defun find-range-phrase (role phrases)
  "Returns the one of PHRASES that has ROLE, or NIL."
  (find-if (lambda (phrase) (eq (range-phrase-role phrase) role)) phrases))

(defun loop-range-phrases (variable)
  "Parses FROM, TO, BY and their kin in any order, and returns the phrases. VARIABLE counts."
  (do ((phrases '())
       (word (loop-word) (loop-word)))
      ((not (range-role word)) phrases)
    (pop *loop-source*)
    (let* ((role (range-role word))
           (form (loop-form))
           (earlier (find-range-phrase role phrases)))
      (when earlier
        (loop-error-at (last *loop-clause* (+ (length *loop-source*) 2))
                       "~a cannot be used with ~a" word (range-phrase-word earlier)))
      (push (make-range-phrase role word
                               (if (eq role :start) (loop-bind variable form) (loop-once form)))
            phrases))))

(defun counts-down-p (phrases)
  "True if PHRASES count downwards. Signals an error if they do not make sense together."
  (let* ((words (mapcar #'range-phrase-word phrases))
         (down (intersection words '(:downfrom :downto :above))))
    (when (and down (intersection words '(:upfrom :upto :below)))
      (loop-error "it counts both up and down"))
    (when (and down (not (find-range-phrase :start phrases)))
      (loop-error "counting down needs a start: add FROM"))
    down))

(defun past-limit-form (variable limit down)
  "Returns a form that is true once VARIABLE, which may count DOWN, is past the phrase LIMIT."
  (let ((comparison (case (range-phrase-word limit)
                      (:below '>=)
                      (:above '<=)
                      (t (if down '< '>)))))
    `(,comparison ,variable ,(range-phrase-value limit))))

(defun loop-for-range (pattern type)
  "Returns the stepper for a variable that counts."
  (when (consp pattern)
    (loop-variable-error "only a single variable can count" pattern))
  (loop-declare pattern nil)
  (let* ((variable (or pattern (gensym)))
         (phrases (loop-range-phrases variable))
         (down (counts-down-p phrases))
         (limit (find-range-phrase :limit phrases))
         (by (find-range-phrase :step phrases))
         (step (if by (range-phrase-value by) 1)))
    (unless (find-range-phrase :start phrases)
      (loop-bind variable (or (loop-default type) 0)))
    (stepper-with :first (and limit
                              (not (and (realp step) (plusp step)))
                              `((nil (check-loop-step ,step))))
                  :later `((,variable (,(if down '- '+) ,variable ,step)))
                  :end (and limit (past-limit-form variable limit down)))))

;;; Hash tables and packages

(defun loop-using (word)
  "Takes USING (WORD pattern) if it is there, and returns the pattern."
  (when (loop-accept :using)
    (let ((phrase (loop-form)))
      (unless (and (typep phrase '(cons symbol (cons t null))) (string= (first phrase) word))
        (loop-error "expected (~a variable) after USING" word))
      (second phrase))))

(defun loop-for-table (pattern type keys)
  "Returns the stepper for the KEYS, or else the values, of a hash table."
  (loop-expect :of :in)
  (let* ((table (loop-bind (gensym) (loop-form)))
         (other (loop-using (if keys :hash-value :hash-key)))
         (cursor (loop-bind (gensym) 0))
         (key (loop-bind (gensym) nil))
         (value (loop-bind (gensym) nil)))
    (loop-bind-pattern pattern type)
    (loop-bind-pattern other nil)
    (stepper-with :end `(not (multiple-value-setq (,cursor ,key ,value)
                               (hash-table-next ,table ,cursor)))
                  :then `((,(if keys pattern other) ,key) (,(if keys other pattern) ,value)))))

(defun loop-for-being (pattern type)
  "Returns the stepper for the contents of a hash table or a package."
  (loop-expect :the :each)
  (flet ((symbols (function &rest options)
           (loop-for-in pattern type
                        `(,function ,(if (loop-accept :of :in) (loop-form) '*package*) ,@options))))
    (ecase (loop-expect :hash-keys :hash-values :hash-key :hash-value :symbols :symbol
                        :present-symbols :present-symbol :external-symbols :external-symbol)
      ((:hash-keys :hash-key) (loop-for-table pattern type t))
      ((:hash-values :hash-value) (loop-for-table pattern type nil))
      ((:symbols :symbol) (symbols 'visible-symbols))
      ((:present-symbols :present-symbol) (symbols 'present-symbols))
      ((:external-symbols :external-symbol) (symbols 'package-symbols t)))))

;;; Whole clauses

(defun loop-stepper ()
  "Parses one variable of a FOR clause and how it steps."
  (let* ((pattern (loop-form))
         (type (loop-type)))
    (if (range-role (loop-word))
        (loop-for-range pattern type)
        ;; FROM, TO and BELOW are here only to be listed in the message.
        (ecase (loop-expect :in :on :across := :from :to :below :being)
          (:in (loop-for-in pattern type (loop-form)))
          (:on (loop-for-on pattern type))
          (:across (loop-for-across pattern type))
          (:= (loop-for-equals pattern type))
          (:being (loop-for-being pattern type))))))

(defun gather-steps (part steppers)
  "Returns the lists that the function PART gives for STEPPERS, end to end."
  (and steppers (append (funcall part (first steppers)) (gather-steps part (rest steppers)))))

(defun stepper-tests (stepper)
  "Returns a list of the form that ends the loop for STEPPER, if it has one."
  (and (stepper-end stepper) `((if ,(stepper-end stepper) (go end-loop)))))

(defun stepper-assignments (stepper)
  "Returns the forms that assign the variables of STEPPER once the loop is known to go on."
  (mapcan (lambda (pair) (and (first pair) (loop-assignment (list pair))))
          (stepper-then stepper)))

(defun loop-add-steppers (steppers)
  "Adds the forms of STEPPERS, which step in parallel, to the loop. A form that is among both the
first and the later steps is the very same list in both, by which LOOP-TAGBODY knows it."
  (let* ((first-pairs (gather-steps #'stepper-first steppers))
         (later-pairs (gather-steps #'stepper-later steppers))
         (first-forms (loop-assignment first-pairs))
         (later-forms (if (equal first-pairs later-pairs)
                          first-forms
                          (loop-assignment later-pairs)))
         (shared (append (gather-steps #'stepper-tests steppers)
                         (gather-steps #'stepper-assignments steppers))))
    (setq *loop-first-steps* (revappend (append first-forms shared) *loop-first-steps*)
          *loop-later-steps* (revappend (append later-forms shared) *loop-later-steps*))))

(defun loop-exit-test-p (form)
  "True if FORM, from the loop's body, is that of a WHILE or an UNTIL."
  (member '(go end-loop) form :test #'equal))

(defun loop-for ()
  "Parses FOR ... {AND ...}*. It steps before the body, unless that is just WHILEs and UNTILs."
  (when (every #'loop-exit-test-p *loop-body*)
    (setq *loop-first-steps* (append *loop-body* *loop-first-steps*)
          *loop-later-steps* (append *loop-body* *loop-later-steps*)
          *loop-body* '()))
  (push '() *loop-bindings*)
  (do ((steppers (list (loop-stepper)) (cons (loop-stepper) steppers)))
      ((not (loop-accept :and)) (loop-add-steppers (reverse steppers)))))

(defun loop-repeat ()
  "Parses REPEAT form."
  (push '() *loop-bindings*)
  (let ((left (loop-bind (gensym) (loop-form))))
    (loop-add-steppers (list (stepper-with :later `((,left (1- ,left))) :end `(<= ,left 0))))))

;;;; LOOP.
;;;;
;;;; Each clause is parsed by a function that adds to the variables below. The pieces then make
;;;;
;;;;   (block name
;;;;     (let ...                        ; a LET for each clause that binds variables
;;;;       (tagbody  prologue  first-steps
;;;;        next-turn  body  later-steps  (go next-turn)
;;;;        end-loop  epilogue)
;;;;       result))

(defvar *loop-source* '() "The part of the LOOP form that has not been parsed yet.")
(defvar *loop-clause* '() "The source from the start of the clause being parsed, for messages.")
(defvar *loop-name* nil "The name of the loop's block.")
(defvar *loop-variables* '() "The user's variables that the loop binds.")
(defvar *loop-bindings* '() "A list of bindings for each LET. This and the next five are reversed.")
(defvar *loop-prologue* '() "The INITIALLY forms.")
(defvar *loop-first-steps* '() "The forms that set the variables for the first turn.")
(defvar *loop-later-steps* '() "The forms that set the variables for each further turn.")
(defvar *loop-body* '() "The forms of each turn.")
(defvar *loop-epilogue* '() "The FINALLY forms.")
(defvar *loop-results* '() "A list (into kind . variables) for each value being accumulated.")
(defvar *loop-result* nil "The form for the loop's own value.")
(defvar *loop-it* nil "Where IT has a meaning, a cons whose car is its variable once it is used.")

;;; Reading the source

(defun loop-error (control &rest arguments)
  "Signals an error in the clause being parsed."
  (bad-syntax "in the loop clause ~{~s~^ ~}: ~?"
              (or (ldiff *loop-clause* *loop-source*) (list (first *loop-clause*)))
              control arguments))

(defun loop-word ()
  "Returns the next item as a keyword, if it is a symbol that might be a word of LOOP."
  (let ((item (first *loop-source*)))
    (and item (symbolp item) (values (find-symbol (symbol-name item) :keyword)))))

(defun loop-word-p (item &rest words)
  "True if ITEM is a symbol with the name of one of WORDS."
  (and (symbolp item) (member item words :test #'string=)))

(defun loop-accept (&rest words)
  "If the next item is one of WORDS, skips it and returns that keyword."
  (let ((word (first (member (loop-word) words))))
    (when word
      (pop *loop-source*))
    word))

(defun loop-expect (&rest words)
  "Like LOOP-ACCEPT, but any other item is an error."
  (or (apply #'loop-accept words)
      (loop-error "expected ~{~a~#[~; or ~:;, ~]~} but found ~:[nothing~;~s~]"
                  words *loop-source* (first *loop-source*))))

(defun loop-form ()
  "Takes the next item, which must be there."
  (if *loop-source*
      (pop *loop-source*)
      (loop-error "something must follow ~a" (first (last *loop-clause*)))))

(defun loop-value-form ()
  "Takes a form, which may be IT: the value of the test in the conditional around this clause."
  (if (and *loop-it* (loop-accept :it))
      (or (car *loop-it*) (setf (car *loop-it*) (gensym "IT")))
      (loop-form)))

(defun loop-statement-next-p ()
  "True if the next item is a form for DO. A variable counts only at the very end of the loop,
where it cannot be a misspelt word."
  (let ((item (first *loop-source*)))
    (and *loop-source*
         (or (not (symbolp item))
             (member item '(nil t))
             (and (null (rest *loop-source*)) (not (loop-word-p item :end)))))))

(defun loop-compound-forms ()
  "Takes the forms up to the next clause."
  (when (and *loop-source* (not (loop-statement-next-p)))
    (loop-error "a form in parentheses must follow, not ~s" (first *loop-source*)))
  (do ((forms '() (cons (pop *loop-source*) forms)))
      ((not (loop-statement-next-p)) (nreverse forms))))

(defun loop-type ()
  "Takes the type after a variable, if there is one, and returns it."
  (cond ((loop-accept :of-type) (loop-form))
        ((or (consp (first *loop-source*)) (member (first *loop-source*) '(fixnum float t nil)))
         (pop *loop-source*))))

;;; Variables. A pattern is a variable, NIL for none, or a cons of patterns.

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
         (loop-error "~s cannot be a variable" pattern))
        ((member pattern *loop-variables*)
         (loop-error "the loop has a variable ~s already" pattern))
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

(defun loop-with ()
  "Parses WITH pattern [= form] {AND ...}*."
  (push '() *loop-bindings*)
  (let ((parts '()))
    (do ((more t (loop-accept :and)))
        ((not more) (push parts *loop-bindings*))
      (let* ((pattern (loop-form))
             (type (loop-type)))
        (cond ((not (loop-accept :=)) (loop-bind-pattern pattern type))
              (t (loop-declare pattern nil)
                 (if (listp pattern)
                     (setq parts (append (pattern-parts pattern (loop-bind (gensym) (loop-form)))
                                         parts))
                     (loop-bind pattern (loop-form)))))))))

;;; Iteration

(defun make-stepper (&key first later end then)
  "Says what one FOR clause does before each turn. FIRST is assigned before the first turn, and
LATER before each further one. Then END is true if the loop is over, and THEN is assigned in turn
if it is not. All but END are lists of (pattern form)."
  (list first later end then))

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
    (make-stepper :end `(endp ,tail)
                  :then `((,pattern (car ,tail)) (,tail ,(loop-successor tail))))))

(defun loop-for-on (pattern type)
  "Returns the stepper for the tails of a list."
  (if (listp pattern) (loop-bind-pattern pattern type) (loop-declare pattern nil))
  (let ((tail (loop-bind (if (listp pattern) (gensym) pattern) (loop-form))))
    (make-stepper :later `((,tail ,(loop-successor tail)))
                  :end `(atom ,tail)
                  :then (and (consp pattern) `((,pattern ,tail))))))

(defun loop-for-equals (pattern type)
  "Returns the stepper for = form [THEN form]."
  (loop-bind-pattern pattern type)
  (let ((initial `((,pattern ,(loop-form)))))
    (if (loop-accept :then)
        (make-stepper :first initial :later `((,pattern ,(loop-form))))
        (make-stepper :first initial :later initial))))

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
    (make-stepper :first `((,length (loop-vector-length ,vector)))
                  :later `((,index (1+ ,index)))
                  :end `(>= ,index ,length)
                  :then `((,pattern (aref ,vector ,index))))))

(defun check-loop-step (size)
  "Signals an error unless SIZE, by which a loop counts towards a limit, is positive."
  (unless (plusp size)
    (wrong-type size '(real (0)) "a positive step: to count down, use DOWNTO or ABOVE")))

(defun loop-range-parts (variable)
  "Parses FROM, TO, BY and their kin in any order. Returns a list (role word form) for each."
  (let ((parts '()))
    (do () (nil)
      (let* ((word (or (loop-accept :from :upfrom :downfrom :to :upto :below :downto :above :by)
                       (return parts)))
             (role (case word ((:from :upfrom :downfrom) :start) (:by :step) (t :limit)))
             (form (loop-form)))
        (when (assoc role parts)
          (loop-error "~a cannot be used with ~a" word (second (assoc role parts))))
        (push (list role word (if (eq role :start) (loop-bind variable form) (loop-once form)))
              parts)))))

(defun loop-for-range (pattern type)
  "Returns the stepper for a variable that counts."
  (when (consp pattern)
    (loop-error "only a single variable can count"))
  (loop-declare pattern nil)
  (let* ((variable (or pattern (gensym)))
         (parts (loop-range-parts variable))
         (words (mapcar #'second parts))
         (down (intersection words '(:downfrom :downto :above)))
         (step (or (third (assoc :step parts)) 1))
         (limit (assoc :limit parts)))
    (when (and down (intersection words '(:upfrom :upto :below)))
      (loop-error "it counts both up and down"))
    (unless (assoc :start parts)
      (when down
        (loop-error "counting down needs a start: add FROM"))
      (loop-bind variable (or (loop-default type) 0)))
    (make-stepper :first (and limit
                              (not (and (realp step) (plusp step)))
                              `((nil (check-loop-step ,step))))
                  :later `((,variable (,(if down '- '+) ,variable ,step)))
                  :end (and limit
                            (list (case (second limit)
                                    (:below '>=)
                                    (:above '<=)
                                    (t (if down '< '>)))
                                  variable (third limit))))))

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
    (make-stepper :end `(not (multiple-value-setq (,cursor ,key ,value)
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

(defun loop-stepper ()
  "Parses one variable of a FOR clause and how it steps."
  (let* ((pattern (loop-form))
         (type (loop-type)))
    (case (loop-word)
      ((:from :upfrom :downfrom :to :upto :below :downto :above :by) (loop-for-range pattern type))
      (t (ecase (loop-expect :in :on :across := :from :to :below :being)
           (:in (loop-for-in pattern type (loop-form)))
           (:on (loop-for-on pattern type))
           (:across (loop-for-across pattern type))
           (:= (loop-for-equals pattern type))
           (:being (loop-for-being pattern type)))))))

(defun loop-add-steppers (steppers)
  "Adds the forms of STEPPERS, which step in parallel, to the loop."
  (let ((first-pairs '()) (later-pairs '()) (tests '()) (assignments '()))
    (dolist (stepper (reverse steppers))
      (destructuring-bind (first later end then) stepper
        (setq first-pairs (append first first-pairs)
              later-pairs (append later later-pairs))
        (when end
          (push `(if ,end (go end-loop)) tests))
        (dolist (pair (reverse then))
          (when (first pair)
            (setq assignments (append (loop-assignment (list pair)) assignments))))))
    (let* ((first-forms (loop-assignment first-pairs))
           (later-forms (if (equal first-pairs later-pairs)
                            first-forms
                            (loop-assignment later-pairs)))
           (shared (append tests assignments)))
      (setq *loop-first-steps* (revappend (append first-forms shared) *loop-first-steps*)
            *loop-later-steps* (revappend (append later-forms shared) *loop-later-steps*)))))

(defun loop-for ()
  "Parses FOR ... {AND ...}*. It steps before the body, unless that is just WHILEs and UNTILs."
  (when (every (lambda (form) (member '(go end-loop) form :test #'equal)) *loop-body*)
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
    (loop-add-steppers (list (make-stepper :later `((,left (1- ,left))) :end `(<= ,left 0))))))

;;; Accumulation

(defun loop-result-variables (into kind type)
  "Binds and returns the variables that accumulate a value of KIND, the first of which holds it."
  (push '() *loop-bindings*)
  (loop-declare into nil)
  (let ((variable (or into (gensym))))
    (ecase kind
      (:list (let ((head (loop-bind (gensym) '(list nil))))
               (push '() *loop-bindings*)
               (list (if into (loop-bind into nil) `(cdr ,head)) head (loop-bind (gensym) head))))
      (:sum (list (loop-bind variable (or (loop-default type) 0))))
      (:extreme (list (loop-bind variable (or (loop-default type) 0)) (loop-bind (gensym) nil)))
      (:always '(t))
      (:thereis '(nil)))))

(defun loop-accumulator (into kind &optional type)
  "Returns the variables for the value of KIND that goes INTO a variable, or is the loop's own."
  (let ((entry (or (assoc into *loop-results*)
                   (first (push (list* into kind (loop-result-variables into kind type))
                                *loop-results*)))))
    (unless (eq (second entry) kind)
      (loop-error "another clause already makes a different kind of value for ~:[the loop; ~
                   use INTO and a variable~;~:*~s~]" into))
    (unless into
      (setq *loop-result* (third entry)))
    (cddr entry)))

(defun loop-attach (tail list)
  "Makes LIST follow the cons TAIL, and returns the last cons of the whole."
  (last (rplacd tail list)))

(defun loop-collect (word)
  "Parses COLLECT, APPEND or NCONC, and returns its form."
  (let* ((form (loop-value-form))
         (into (and (loop-accept :into) (loop-form))))
    (destructuring-bind (head tail) (rest (loop-accumulator into :list))
      (let ((addition `(setq ,tail ,(ecase word
                                      (:collect `(funcall #'(setf cdr) (list ,form) ,tail))
                                      (:append `(loop-attach ,tail (copy-list ,form)))
                                      (:nconc `(loop-attach ,tail ,form))))))
        (if into `(progn ,addition (setq ,into (cdr ,head))) addition)))))

(defun loop-tally (word)
  "Parses SUM, COUNT, MAXIMIZE or MINIMIZE, and returns its form."
  (let* ((form (loop-value-form))
         (into (and (loop-accept :into) (loop-form)))
         (kind (if (member word '(:sum :count)) :sum :extreme))
         (type (and (atom (first *loop-source*)) (loop-type))))
    (destructuring-bind (total &optional started) (loop-accumulator into kind type)
      (case word
        (:sum `(setq ,total (+ ,total ,form)))
        (:count `(if ,form (setq ,total (1+ ,total))))
        (t (with-gensyms (value)
             `(let ((,value ,form))
                (if (or (not ,started) (,(if (eq word :maximize) '> '<) ,value ,total))
                    (setq ,started t ,total ,value)))))))))

;;; The body

(defun loop-branch (it)
  "Parses clause {AND clause}* and returns one form. IT is *LOOP-IT* for the first clause."
  (do ((forms (list (let ((*loop-it* it)) (loop-action)))
              (cons (let ((*loop-it* nil)) (loop-action)) forms)))
      ((not (loop-accept :and)) (if (rest forms) `(progn ,@(reverse forms)) (first forms)))))

(defun loop-conditional (negated)
  "Parses the rest of IF test clauses [ELSE clauses] [END], and returns its form."
  (let* ((test (loop-form))
         (it (list nil))
         (then (loop-branch it))
         (else (and (loop-accept :else) (loop-branch nil)))
         (branches (if negated (list else then) (list then else))))
    (loop-accept :end)
    (if (car it)
        `(let ((,(car it) ,test)) (if ,(car it) ,@branches))
        `(if ,test ,@branches))))

(defun loop-unknown-clause (item)
  "Signals that ITEM is not the start of a clause that may stand here."
  (cond ((consp item) (loop-error "a clause cannot start with a form; write DO before it"))
        ((loop-word-p item :for :as :with :repeat :while :until :always :never :thereis :initially
                      :finally)
         (loop-error "it cannot be part of WHEN, IF or UNLESS"))
        ((loop-word-p item :to :below :by :downto) (loop-error "to count, write FOR i FROM 1 TO n"))
        ((loop-word-p item :else :end) (loop-error "there is no WHEN or IF for it to belong to"))
        (t (loop-error "no clause starts that way; the usual ones are FOR, WHILE, DO, COLLECT, ~
                        SUM, WHEN, RETURN and FINALLY"))))

(defun loop-action ()
  "Parses a clause that may be part of a conditional, and returns its form."
  (let* ((word (loop-word))
         (clause *loop-source*)
         (item (loop-form))
         (*loop-clause* clause))
    (case word
      ((:do :doing) `(progn ,@(loop-compound-forms)))
      (:return `(return-from ,*loop-name* ,(loop-value-form)))
      ((:collect :collecting) (loop-collect :collect))
      ((:append :appending) (loop-collect :append))
      ((:nconc :nconcing) (loop-collect :nconc))
      ((:sum :summing) (loop-tally :sum))
      ((:count :counting) (loop-tally :count))
      ((:maximize :maximizing) (loop-tally :maximize))
      ((:minimize :minimizing) (loop-tally :minimize))
      ((:when :if) (loop-conditional nil))
      (:unless (loop-conditional t))
      (t (loop-unknown-clause item)))))

(defun loop-test (word)
  "Parses the form after WHILE, UNTIL, ALWAYS, NEVER or THEREIS, and returns the clause's form."
  (let ((form (loop-form)))
    (unless (member word '(:while :until))
      (loop-accumulator nil (if (eq word :thereis) :thereis :always)))
    (ecase word
      (:while `(if ,form nil (go end-loop)))
      (:until `(if ,form (go end-loop) nil))
      (:always `(if ,form nil (return-from ,*loop-name* nil)))
      (:never `(if ,form (return-from ,*loop-name* nil)))
      (:thereis (with-gensyms (value)
                  `(let ((,value ,form))
                     (if ,value (return-from ,*loop-name* ,value))))))))

(defun loop-parse-clause ()
  "Parses one clause and adds it to the loop."
  (setq *loop-clause* *loop-source*)
  (let ((word (loop-accept :for :as :with :repeat :initially :finally
                           :while :until :always :never :thereis)))
    (case word
      ((:for :as) (loop-for))
      (:with (loop-with))
      (:repeat (loop-repeat))
      (:initially (setq *loop-prologue* (revappend (loop-compound-forms) *loop-prologue*)))
      (:finally (setq *loop-epilogue* (revappend (if (eq (loop-word) :return)
                                                     (list (loop-action))
                                                     (loop-compound-forms))
                                                 *loop-epilogue*)))
      ((nil) (push (loop-action) *loop-body*))
      (t (push (loop-test word) *loop-body*)))))

;;; Assembly

(defun loop-end-test-p (form)
  "True if FORM is a stepper's test for the end of the loop."
  (and (eq (first form) 'if) (equal (cddr form) '((go end-loop)))))

(defun loop-tagbody ()
  "Returns the loop's TAGBODY. Steps that end both the first and the later ones appear just once,
at the top of the turn, and a test before them becomes the jump back: one jump for each turn."
  (let ((turn (reverse *loop-body*))
        (first-steps *loop-first-steps*)
        (later-steps *loop-later-steps*)
        (jump '(go next-turn)))
    (do ()
        ((not (and first-steps (eq (first first-steps) (first later-steps)))))
      (push (pop first-steps) turn)
      (pop later-steps))
    (when (and turn (loop-end-test-p (first turn)))
      (setq jump `(if ,(second (first turn)) nil (go next-turn)))
      (push (pop turn) first-steps))
    `(tagbody ,@(reverse *loop-prologue*)
              ,@(reverse first-steps)
      next-turn ,@turn
              ,@(reverse later-steps)
              ,jump
      end-loop ,@(reverse *loop-epilogue*))))

(defun expand-loop (clauses)
  "Returns the expansion of a LOOP with CLAUSES."
  (let ((*loop-source* clauses) (*loop-clause* clauses) (*loop-name* nil) (*loop-variables* '())
        (*loop-bindings* '()) (*loop-prologue* '()) (*loop-first-steps* '())
        (*loop-later-steps* '()) (*loop-body* '()) (*loop-epilogue* '()) (*loop-results* '())
        (*loop-result* nil) (*loop-it* nil))
    (when (loop-accept :named)
      (setq *loop-name* (loop-form)))
    (do () ((null *loop-source*))
      (loop-parse-clause))
    (let ((body (list (loop-tagbody) *loop-result*)))
      (dolist (bindings *loop-bindings* `(block ,*loop-name* ,@body))
        (when bindings
          (setq body `((let ,(reverse bindings) ,@body))))))))

(defmacro loop (&rest clauses)
  "Repeats. (loop form...) goes on until a RETURN. Otherwise it is made of clauses, as in
(loop for x in list for i from 0 when (evenp i) collect x). FOR steps a variable IN or ON a list,
ACROSS a vector, FROM a TO b BY c, or = a THEN b; WITH binds one; REPEAT, WHILE and UNTIL stop;
COLLECT, APPEND, SUM, COUNT, MAXIMIZE, MINIMIZE, ALWAYS, NEVER and THEREIS make the result;
DO, WHEN, UNLESS, RETURN, INITIALLY and FINALLY do the rest."
  (cond ((not (listp (first clauses))) (expand-loop clauses))
        ((and (loop-word-p (caar clauses) :for) (not (fboundp (caar clauses))))
         (bad-syntax "the clauses of loop take no parentheses: write (loop ~{~s ~}do ...)"
                     (first clauses)))
        (t `(block nil (tagbody next-turn (progn ,@clauses) (go next-turn))))))

(defmacro loop-finish ()
  "Ends the LOOP around it as if it had run out: the FINALLY forms run, and it returns its result."
  '(go end-loop))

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
;;;;
;;;; This file has the clauses that make up the body, and puts the pieces together. The others are:
;;;;
;;;;   loop-words.lisp         taking the next word or form of the source
;;;;   loop-variables.lisp     binding and assigning variables, and WITH
;;;;   loop-iteration.lisp     FOR and REPEAT
;;;;   loop-accumulation.lisp  COLLECT, SUM and their kin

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
(defvar *loop-accumulators* '() "An accumulator for each value that is being built up.")
(defvar *loop-result* nil "The form for the loop's own value.")
(defvar *loop-it* nil "Where IT has a meaning, a cons whose car is its variable once it is used.")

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
  (let ((*loop-source* clauses)
        (*loop-clause* clauses)
        (*loop-name* nil)
        (*loop-variables* '())
        (*loop-bindings* '())
        (*loop-prologue* '())
        (*loop-first-steps* '())
        (*loop-later-steps* '())
        (*loop-body* '())
        (*loop-epilogue* '())
        (*loop-accumulators* '())
        (*loop-result* nil)
        (*loop-it* nil))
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
         (bad-syntax "the clauses of loop take no parentheses: write (loop ~(~{~s ~}~)do ...)"
                     (first clauses)))
        (t `(block nil (tagbody next-turn (progn ,@clauses) (go next-turn))))))

(defmacro loop-finish ()
  "Ends the LOOP around it as if it had run out: the FINALLY forms run, and it returns its result."
  '(go end-loop))

(declare-repeatable loop)

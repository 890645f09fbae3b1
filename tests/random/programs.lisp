;;;; Makes random programs, runs them, and prints what each did: a line for each seed.
;;;;
;;;; It is portable Common Lisp with its own random numbers, so every correct Lisp prints the same.
;;;; Load it and call (run-programs first-seed count). (random-program seed) returns one program.
;;;; Every expression has an integer as its first value, and every program ends.
;;;;
;;;; Local names collide with others on purpose: variables with the specials *A* and *B*, with the
;;;; undeclared globals BOARD and DEPTH and with standard names; and functions with a global
;;;; function, a global macro, standard functions and one of tilelisp's own.

(defvar *state* 0 "The state of the random number generator.")
(defvar *names* 0 "How many names the program has used.")
(defvar *variables* '() "The variables in scope that may be assigned.")
(defvar *counters* '() "The variables in scope that may only be read.")
(defvar *functions* '() "The names of the local functions in scope.")
(defvar *closures* '() "The variables in scope that hold a function of one argument.")
(defvar *blocks* '() "The blocks that may be returned from.")
(defvar *tags* '() "The tags that may be gone to.")

;;; What the programs use

(defvar *a* 0)
(defvar *b* 0)
(defvar *trail* 0 "A digest of the values noted so far, and of their order.")

(defun note (n)
  "Adds N to the trail, and returns it."
  (setq *trail* (mod (+ (* *trail* 31) n 1) 1000000007))
  n)

(defun tame (n)
  "Keeps N within a few bits of the fixnum boundary."
  (rem n (+ (expt 2 66) 9)))

(defun nonzero (n)
  "Returns N, or 7 for 0."
  (if (zerop n) 7 n))

(defun digest (&rest values)
  "Returns a number that depends on all of VALUES and their order."
  (let ((sum 0))
    (dolist (value values sum)
      (setq sum (tame (+ (* sum 3) (or value -1) 1))))))

(defun throw-if-odd (tag n)
  "Returns N if it is even, and otherwise throws two values."
  (if (oddp n) (throw tag (values n *a*)) n))

(defun twice (n)
  "Returns N doubled, unless a local function has this name."
  (tame (* 2 n)))

(defmacro bump (place)
  "Adds 1 to PLACE and returns it, unless a local function has this name."
  `(setf ,place (note (1+ ,place))))

(defun start ()
  "Gives the global variables their first values."
  (setq *a* 1 *b* 2 *trail* 0)
  (set 'board 3)
  (set 'depth 4))

(defun outcome (started result)
  "Returns a list of a program's RESULT and of all that it has done since it STARTED."
  (declare (ignore started))
  (list result *a* *b* (symbol-value 'board) (symbol-value 'depth) *trail*))

(defun show-outcome (seed outcome)
  "Prints a line with SEED and the OUTCOME of its program."
  (let ((*print-pretty* nil))
    (format t "~&~d ~s~%" seed outcome))
  (values))

;;; Choosing

(defun below (limit)
  "Returns a random natural number below LIMIT."
  (setq *state* (mod (+ (* *state* 6364136223846793005) 1442695040888963407) (expt 2 64)))
  (mod (ash *state* -33) limit))

(defun pick (list)
  "Returns a random element of LIST."
  (nth (below (length list)) list))

(defmacro one-of (&rest forms)
  "Evaluates one of FORMS, at random."
  `(case (below ,(length forms))
     ,@(loop for form in forms for i from 0 collect (list i form))))

(defun new-name ()
  "Returns a symbol that the program has not used."
  (intern (format nil "V~d" (incf *names*))))

(defun local-name ()
  "Returns a name for a new variable, which is likely to mean something else already."
  (one-of (new-name) (variable-name) (pick '(board depth list count first max))))

(defun local-function-name ()
  "Returns a name for a new function, likewise."
  (one-of (new-name) (pick '(twice bump union third manhattan))))

;;; Expressions

(defun constant ()
  "Returns a small integer, or one near a boundary of the representation."
  (if (< (below 4) 3)
      (- (below 12) 3)
      (* (pick '(1 -1)) (+ (expt 2 (pick '(15 31 32 61 62 63))) (- (below 3) 1)))))

(defun variable-name ()
  "Returns a variable that may be assigned."
  (pick (append *variables* *variables* '(*a* *b* board depth))))

(defun leaf ()
  "Returns a constant or a variable."
  (one-of (constant) (variable-name) (pick (cons (variable-name) *counters*))))

(defun expression (depth)
  "Returns an expression that nests at most DEPTH deep."
  (if (or (<= depth 0) (zerop (below 8)))
      (leaf)
      (funcall (pick '(arithmetic arithmetic branch binding binding assignment several-values
                       local-function function-call function-call closure exit-point way-out
                       repetition))
               (1- depth))))

(defun expressions (count depth)
  "Returns a list of COUNT expressions."
  (loop repeat count collect (expression depth)))

(defun scoped (names depth)
  "Returns an expression in which the variables NAMES are in scope."
  (let ((*variables* (append names *variables*)))
    (expression depth)))

(defun arithmetic (depth)
  "Returns a numeric operation."
  (one-of `(,(pick '(+ - min max logand logxor)) ,@(expressions (1+ (below 3)) depth))
          `(tame (* ,@(expressions 2 depth)))
          `(,(pick '(1+ 1- abs - note note)) ,(expression depth))
          `(,(pick '(floor mod rem truncate ceiling round))
            ,(expression depth) ,(one-of (nonzero (constant)) `(nonzero ,(expression depth))))
          `(car (,(pick '(list cons)) ,@(expressions 2 depth)))
          `(twice ,(expression depth))))

(defun test (depth)
  "Returns a form that is true or false."
  (one-of `(,(pick '(< <= = /= > >=)) ,@(expressions (+ 2 (below 2)) depth))
          `(,(pick '(eql equal < >)) ,@(expressions 2 depth))
          `(,(pick '(zerop plusp minusp evenp)) ,(expression depth))
          `(not ,(test (1- depth)))
          (if (plusp depth) `(,(pick '(and or)) ,(test (1- depth)) ,(test (1- depth))) t)))

(defun branch (depth)
  "Returns a conditional."
  (one-of `(if ,(test depth) ,@(expressions 2 depth))
          `(or (and ,(test depth) ,(expression depth)) ,(expression depth))
          `(case (mod ,(expression depth) 4)
             (0 ,(expression depth)) ((1 2) ,(expression depth)) (t ,(expression depth)))))

(defun binding (depth)
  "Returns a form that binds new, shadowing or special variables."
  (let ((one (local-name))
        (other (new-name)))
    (one-of `(let ((,one ,(expression depth)) (,other ,(expression depth)))
               ,(scoped (list one other) depth) ,(scoped (list one other) depth))
            `(let* ((,one ,(expression depth)) (,other ,(scoped (list one) depth)))
               ,(scoped (list one other) depth))
            `(progv '(*b*) (list ,(expression depth)) ,(expression depth)))))

(defun assignment (depth)
  "Returns a form that assigns to variables."
  (one-of `(setq ,(variable-name) ,(expression depth))
          `(,(pick '(incf decf)) ,(variable-name) ,(expression depth))
          `(bump ,(variable-name))
          `(macrolet ((again (form) (list 'progn form form))) (again ,(expression depth)))
          `(progn (rotatef ,(variable-name) ,(variable-name)) ,(expression depth))
          `(,(pick '(progn prog1 prog2)) ,@(expressions 3 depth))))

(defun several-values (depth)
  "Returns a form that makes or takes multiple values."
  (let ((one (local-name))
        (other (new-name)))
    (one-of `(values ,@(expressions (1+ (below 3)) depth))
            `(multiple-value-call #'digest ,@(expressions 2 depth))
            `(apply #'digest (multiple-value-list ,(expression depth)))
            `(multiple-value-prog1 ,@(expressions 2 depth))
            `(multiple-value-bind (,one ,other) ,(expression depth)
               (note (digest ,other))
               ,(scoped (list one) depth)))))

(defun local-function (depth)
  "Returns a form that defines a function, with optional and keyword parameters or recursive."
  (destructuring-bind (counter required keyword supplied) (loop repeat 4 collect (new-name))
    (let ((name (local-function-name))
          (recursive (new-name))
          (optional (local-name)))
      (one-of `(flet ((,name (,required &optional (,optional ,(scoped (list required) 1))
                              &key ((:k ,keyword) ,(scoped (list optional) 1) ,supplied))
                        (when ,supplied (note ,keyword))
                        ,(scoped (list required optional keyword) depth)))
                 ,(let ((*functions* (cons name *functions*)))
                    `(+ ,(function-call depth) ,(expression depth))))
              `(labels ((,recursive (,counter ,optional)
                          (if (zerop ,counter)
                              ,(scoped (list optional) depth)
                              (,(pick '(progn note))
                               (,recursive (1- ,counter) ,(scoped (list optional) depth))))))
                 (,recursive ,(below 4) ,(expression depth)))))))

(defun function-call (depth)
  "Returns a call of a function that is in scope."
  (cond ((and *closures* (zerop (below 2))) `(funcall ,(pick *closures*) ,(expression depth)))
        ((null *functions*) `(note ,(expression depth)))
        (t (let ((name (pick *functions*))
                 (arguments (one-of (expressions (1+ (below 2)) depth)
                                    `(,@(expressions 2 depth) :k ,(expression depth)))))
             (one-of `(,name ,@arguments) `(apply #',name (list ,@arguments)))))))

(defun closure (depth)
  "Returns a form in which a function captures variables, and may outlive them."
  (destructuring-bind (name captured parameter) (list (new-name) (local-name) (local-name))
    (flet ((body () (scoped (list captured parameter) depth)))
      (one-of `(let ((,name (let ((,captured ,(expression depth))) (lambda (,parameter) ,(body)))))
                 ,(let ((*closures* (cons name *closures*)))
                    `(+ (funcall ,name 1) ,(expression depth))))
              `(apply #'digest
                      (mapcar (lambda (,name) (funcall ,name 2))
                              (mapcar (lambda (,captured) (lambda (,parameter) ,(body)))
                                      (list ,@(expressions 2 depth)))))))))

(defun exit-point (depth)
  "Returns a form that can be left early, or that must clean up when it is."
  (let ((name (new-name)))
    (one-of `(block ,name ,(let ((*blocks* (cons name *blocks*))) (expression depth)))
            `(catch ',(pick '(red green)) ,(expression depth))
            `(progn (tagbody ,(let ((*tags* (cons name *tags*))) `(note ,(expression depth))) ,name)
                    ,(expression depth))
            `(handler-case ,(expression depth) (simple-error () ,(expression depth)))
            `(unwind-protect ,(expression depth)
               (note (+ *a* ,(leaf)))
               (setq ,(variable-name) ,(leaf))))))

(defun way-out (depth)
  "Returns a form that may exit non-locally."
  `(if ,(test 0)
       ,(one-of (if *blocks* `(return-from ,(pick *blocks*) ,(expression depth)) (leaf))
                (if *tags* `(go ,(pick *tags*)) (leaf))
                `(throw-if-odd ',(pick '(red green)) ,(expression depth))
                (one-of '(error "stop") (leaf)))
       ,(expression depth)))

(defun repetition (depth)
  "Returns a loop."
  (let* ((name (one-of (new-name) (pick '(position length))))
         (body (let ((*counters* (cons name *counters*))) (expression depth))))
    (one-of `(dotimes (,name ,(below 4) ,(leaf)) (note ,body))
            `(loop for ,name in (list ,@(expressions 2 depth)) sum ,body)
            `(do ((,name 2 (1- ,name))) ((zerop ,name) ,(leaf)) (note ,body)))))

;;; Formulas: the plain code that a program makes and hands to EVAL, which has a short cut for it

(defun formula (depth)
  "Returns an expression of calls, conditionals and LETs alone, nested at most DEPTH deep."
  (flet ((part (&rest names)
           (let ((*variables* (append names *variables*)))
             (formula (1- depth)))))
    (if (<= depth 0)
        (leaf)
        (let ((name (local-name)))
          (one-of `(,(pick '(+ - min logxor digest)) ,(part) ,(part))
                  `(,(pick '(note twice 1+ abs)) ,(part))
                  `(if (,(pick '(< eql)) ,(part) ,(part)) ,(part) ,(part))
                  `(cond ((evenp ,(part)) ,(part)) ((and (plusp ,(part)) ,(part))) (t ,(part)))
                  `(progn (set ',(pick '(board *a*)) ,(part)) ,(part))
                  `(floor ,(part) (nonzero ,(part)))
                  `(,(pick '(let let*)) ((,name ,(part))) (note ,name) ,(part name)))))))

;;; Programs

(defun guarded-expressions ()
  "Returns a form with any kind of expression, and a catch for each way out of them."
  `(let ((x ,(constant)) (y ,(constant)))
     (list (multiple-value-list
            (catch 'red
              (catch 'green
                (handler-case ,(let ((*variables* '(x y)))
                                 `(progn ,@(expressions 3 (+ 2 (below 4)))))
                  (simple-error () 'stopped)))))
           x y)))

(defun random-program (seed)
  "Returns the program for SEED."
  (let ((*state* (* seed 2654435761))
        (*names* 0))
    `(outcome (start)
              ,(if (zerop (mod seed 4)) (formula (+ 2 (below 3))) (guarded-expressions)))))

(defun run-programs (first-seed count)
  "Runs COUNT programs, and prints the seed and the outcome of each."
  (loop for seed from first-seed
        repeat count
        do (show-outcome seed (handler-case (eval (random-program seed))
                                (error (condition)
                                  (list 'unexpected (princ-to-string condition)))))))

(defun write-programs (file first-seed count control)
  "Writes a line to FILE for each of COUNT programs: the format string CONTROL, given the seed and
the program."
  (with-open-file (stream file :direction :output)
    (loop with *print-pretty* = nil
          for seed from first-seed
          repeat count
          do (format stream "~?~%" control (list seed (random-program seed))))))

;;;; What a user defines replaces a standard name for the user's code, and for nothing else.

(defmacro quietly (&body body)
  `(let ((*error-output* (make-broadcast-stream))) ,@body))

(defun earlier-reverse (list) (reverse list))
(defun earlier-second (list) (second list))
(defmacro users-macro (list) `(when t (append ,list)))

;;; One warning, however often it is defined
(defun warnings-from-redefining ()
  (with-output-to-string (*error-output*)
    (eval '(defun reverse (list) (declare (ignore list)) 'mine))))
(and (search "warning: REVERSE is standard" (warnings-from-redefining)) t) ;=> T
(warnings-from-redefining) ;=> ""

(quietly
  (eval '(defun second (list) (declare (ignore list)) 'my-second))
  (eval '(defun append (list) (list 'my-append list)))
  (eval '(defun nreverse (a b c) (list a b c)))
  (eval '(defun abs (n) (if (< n 0) (abs (- n)) (list 'my-abs n)))))

;;; Callers defined earlier see it, even of a function that has an instruction of its own
(list (earlier-reverse '(1 2)) (earlier-second '(1 2))) ;=> (MINE MY-SECOND)
(abs -3) ;=> (MY-ABS 3)
(users-macro 1) ;=> (MY-APPEND 1)
(mapcar #'second '((1 2))) ;=> (MY-SECOND)

;;; So does the code after a comma, wherever in the backquote that is
(defun in-vectors (x) `(#(,(reverse x)) . #(,(second x))))
(in-vectors '(1 2)) ;=> (#(MINE) . #(MY-SECOND))
(funcall (eval '(lambda (x) `(',(reverse x) #(,(second x))))) '(1 2)) ;=> ('MINE #(MY-SECOND))
(flet ((length (list) list)) `#(,(length '(a)))) ;=> #((A))

;;; And so does a name that is given to a macro of the library, which writes the call
(with-accessors ((backwards reverse)) '(1 2) backwards) ;=> MINE
(flet ((list () '(mine)))
  (restart-case (invoke-restart-interactively 'ask)
    (ask (&optional answer) :interactive list answer))) ;=> MINE
(flet ((list (object stream) (format stream "my ~a" (type-of object))))
  (defstruct (shown (:print-object list))))
(prin1-to-string (make-shown)) ;=> "my SHOWN"

;;; So does code that a program has made, where it only looks like quoted data
(eval '(case 'quote (quote (reverse '(1 2))))) ;=> MINE
(eval '(case 'quote (quote (list (reverse '(1 2)))))) ;=> (MINE)
(eval '(case 'quote (quote (when t (reverse '(1 2)))))) ;=> MINE
(funcall (eval '(lambda (x) (case x (quote (list x) (reverse x))))) 'quote) ;=> MINE
(funcall (eval '(lambda (x) (case x (quote (list (second x)))))) 'quote) ;=> (MY-SECOND)
(eval '(dolist (x '(1)) (let ((quote (list (reverse x)))) (return quote)))) ;=> (MINE)

;;; So does the user's method combination, and not a standard one
(define-method-combination backwards :operator reverse)
(defgeneric short-combined (x) (:method-combination backwards) (:method backwards (x) (list x)))
(define-method-combination seconded () ((all ()))
  `(list (second (call-method ,(first all)))))
(defgeneric long-combined (x) (:method-combination seconded) (:method (x) (list x x)))
(defgeneric appended (x)
  (:method-combination append)
  (:method append (x) (list x))
  (:method append ((x integer)) (list 'integer)))
(list (short-combined 1) (long-combined 1) (appended 1)) ;=> (MINE (MY-SECOND) (INTEGER 1))

;;; The user's compiler macro is shown no call that the library has written
(define-compiler-macro rplacd (&rest forms) (declare (ignore forms)) ''my-rplacd)
(loop for x in '(1 2) nconc (list x)) ;=> (1 2)
(funcall (lambda (x) (rplacd x 1)) (list 1)) ;=> MY-RPLACD

;;; The library and its macros do not
(let ((xs '(1 2))) `(,@xs ,@xs)) ;=> (1 2 1 2)
(loop for x in '((1) (2 3)) append x) ;=> (1 2 3)
(loop for x in '(1 2) collect (append x)) ;=> ((MY-APPEND 1) (MY-APPEND 2))
(flet ((car (x) (declare (ignore x)) 'local)) (let (all) (dolist (x '(1 2) all) (push x all))))
;=> (2 1)
(flet ((car (x) (declare (ignore x)) 'local)) (car '(1))) ;=> LOCAL
(length (tilelisp:all-solutions '(1 0 2 3 4 5 6 7 8))) ;=> 1

;;; Macros and special operators can be replaced too
(defun earlier-pop (stack) (pop stack))
(quietly
  (eval '(defun pop (stack) (list 'my-pop stack)))
  (eval '(defun go (place) (list 'went place))))
(list (earlier-pop 1) (go 'home)) ;=> ((MY-POP 1) (WENT HOME))
(let ((n 0)) (dotimes (i 3 n) (incf n i))) ;=> 3

;;; A macro defined after its use
(defun uses-later (x) (later x))
(defmacro later (form) `(list ',form ,form))
(uses-later 5) ;=> (X 5)
(defun (setf sets-later) (x) (much-later x))
(defun traces-later (x) (much-later x))
(trace traces-later)
(defmacro much-later (form) `(list ',form ,form))
(setf (sets-later) 6) ;=> (X 6)
(traces-later 7) ;=> (X 7)
;>>   0: (TRACES-LATER 7)
;>>   0: TRACES-LATER returned (X 7)
(untrace)

;;; Choosing a method uses none of the user's definitions, but EVAL does
(quietly
  (eval '(defun cdr (list) (declare (ignore list)) 'my-cdr))
  (eval '(defmacro or (&rest forms) (declare (ignore forms)) ''my-or)))
(defmethod kind-of ((n integer)) 'integer)
(list (kind-of 1) (eval '(cdr nil)) (eval '(or 1 2))) ;=> (INTEGER MY-CDR MY-OR)

;;; Closures, methods and functions within a LET get the change too, and keep their variables
(let ((count 0))
  (defun counted-root (n) (list (incf count) (isqrt n))))
(defmethod method-root ((n integer)) (isqrt n))
(defun root-adder (k) (lambda (n) (list k (isqrt n))))
(defparameter *closure* (root-adder 5))
(list (counted-root 9) (method-root 9) (funcall *closure* 9)) ;=> ((1 3) 3 (5 3))
(defun evens (list) (mapcar (lambda (n) (1+ n)) list))
(quietly
  (eval '(defun isqrt (n) (declare (ignore n)) 'my-root))
  (eval '(defun 1+ (n) (list n '+ 1))))
(list (counted-root 9) (method-root 9) (funcall *closure* 9)) ;=> ((2 MY-ROOT) MY-ROOT (5 MY-ROOT))
(evens '(2)) ;=> ((2 + 1))

;;; The user's code is still that when SETF or DEFSTRUCT puts it into another form
(defsetf root-place (cell) (n) `(setf (car ,cell) (isqrt ,n)))
(defsetf short-root-place isqrt)
(define-setf-expander root-variable (name) (values '() '() '(new) `(setq ,name (isqrt new)) name))
(let (x)
  (list (setf (root-place (list 0)) 9) (setf (short-root-place) 9) (setf (root-variable x) 9)))
;=> (MY-ROOT MY-ROOT MY-ROOT)
(defstruct plant (root (isqrt 9)))
(defstruct (shrub (:include plant)))
(plant-root (make-shrub)) ;=> MY-ROOT

;;; A caller gets that one change: its other macros are not run again
(defvar *expansions* 0)
(defmacro first-version () (incf *expansions*) 1)
(defun uses-both (x) (let ((lexical 1)) (if x (second-macro (first-version)) (peek lexical))))
(defun peek (x) (list x (boundp 'lexical)))
(defmacro first-version () 2)
(defvar lexical)
(defmacro second-macro (form) `(list ,form))
(list (uses-both t) (uses-both nil) *expansions*) ;=> ((1) (1 NIL) 1)
(defmacro second-macro (form) form)
(uses-both t) ;=> (1)

;;; A late macro may be a place, and may assign a variable that functions share
(defun sets-place (cell) (setf (late-place cell) 1) cell)
(defmacro late-place (cell) `(car ,cell))
(sets-place (list 0)) ;=> (1)
(let ((total 0))
  (defun add-one () (late-increment total))
  (defun total () total))
(defmacro late-increment (variable) `(incf ,variable))
(list (add-one) (add-one) (total)) ;=> (1 2 2)

;;; A function that is running when it is compiled again goes on, and its next call has the change
(defun redefines-midway (n)
  (when (= n 1) (quietly (eval '(defun minusp (n) (declare (ignore n)) 'my-minusp))))
  (if (= n 0) (minusp n) (list (redefines-midway (- n 1)))))
(redefines-midway 2) ;=> ((MY-MINUSP))

;;; A variable or a key named QUOTE hides nothing
(defun quote-key (x) (case x (quote (isqrt 4))))
(quote-key 'quote) ;=> MY-ROOT

;;; A macro's helper may come after the macro, and after its callers

(defun early-caller (x) (late-macro x))
(defmacro late-macro (x) (later-helper x))
(defun later-helper (x) (list 'list x x))
(early-caller 1)                        ;=> (1 1)

;;; Code that a new macro for a standard name cannot expand goes on working

(defun counts-down (n) (prog2 nil n nil))
(defmacro prog2 (only) only)
(counts-down 3)                         ;=> 3

;;; That holds too when another change has it compiled again, and the library's macro is run anew

(defun counts-up (n) (prog1 (last-of-all n) nil))
(quietly (eval '(defmacro prog1 (only) only)))
(defmacro last-of-all (n) `(+ ,n 1))
(counts-up 3)                           ;=> 4

;;; The user's macros within the library's are not run again, nor is a hook

(defmacro counted (form) (incf *expansions*) form)
(defun collects (list) (loop for x in list when (counted x) collect (within-loop x)))
(let ((*macroexpand-hook* (lambda (expander form environment)
                            (if (eq (first form) 'unless)
                                ''hooked
                                (funcall expander form environment)))))
  (eval '(defun hooked (x) (list (unless x 1) (within-loop x)))))
(setq *expansions* 0)
(defmacro within-loop (form) `(list ',form ,form))
(list (collects '(1 nil 2)) (hooked 3) *expansions*) ;=> (((X 1) (X 2)) (HOOKED (X 3)) 0)

;;; A closure that is compiled again still knows the blocks and tags round it

(defun leaves-by (how hook)
  (loop for leave = (lambda () (if (eq how :tag) (loop-finish) (return (way-out how))))
        do (funcall hook)
           (funcall leave)
        finally (return :tag)))
(leaves-by :block (lambda () (eval '(defmacro way-out (form) `(list ',form ,form)))))
;=> (HOW :BLOCK)
(leaves-by :tag #'list)                 ;=> :TAG

;;; And it keeps the positions of its forms and variables, though other forms have been read since

(defun failing-column (function)
  (block caught
    (handler-bind ((error (lambda (condition)
                            (declare (ignore condition))
                            (return-from caught
                              (sys::position-column
                               (sys::frame-position (cadr (sys::backtrace 2))))))))
      (funcall function))))
(defun fails-in-form () (when t (placed-later (error "here"))))
(defun fails-in-variable () (if (placed-later t) *never-bound*))
(defmacro placed-later (form) form)
(mapcar #'failing-column '(fails-in-form fails-in-variable)) ;=> (47 50)

;;;; Where tilelisp allows what SBCL or CLISP does not.

;;; SETQ of an undeclared variable makes a global that is not special
(setq undeclared 1)
(defun read-undeclared () undeclared)
(let ((undeclared 2)) (list undeclared (read-undeclared))) ;=> (2 1)

;;; Standard names serve as variables
(defvar list '(1 2))
(defun total (count pi) (+ count pi (length list)))
(total 1 3) ;=> 6
(let ((t 1)) t) ;!! constant

;;; A constant can be defined again
(defconstant +size+ 3)
(defun size () +size+)
(defconstant +size+ 4)
(size) ;=> 4
(setq +size+ 5) ;!! constant

;;; A fault in a function is an error only when it is reached
(defun faulty (which)
  (case which
    (1 (no-such-function))
    (2 (size 1 2))
    (3 (return-from no-such-block))
    (4 (let ((a 1 2)) a))
    (5 (if 1 2 3 4))
    (6 (dolist x))
    (7 (1 2 3))
    (t 'fine)))
(faulty 0) ;=> FINE
(faulty 1) ;!! no-such-function is undefined
(faulty 2) ;!! takes 0 arguments
(faulty 3) ;!! no block named no-such-block
(faulty 4) ;!! each binding of a let
(faulty 5) ;!! (if test then [else])
(faulty 6) ;!! dolist
(faulty 7) ;!! not the name of a function
(handler-case (faulty 5) (program-error () 'caught)) ;=> CAUGHT

;;; Calls in tail position use no stack
(defun count-down (n) (cond ((zerop n) 'done) (t (count-down-too (1- n)))))
(defun count-down-too (n &optional (step 0)) (and t (apply #'count-down (list (- n step)))))
(count-down 6000000) ;=> DONE

;;; Other recursion goes a million calls deep, and then fails cleanly
(defun depth (n) (if (zerop n) 0 (1+ (depth (1- n)))))
(depth 1000000) ;=> 1000000
(depth -1) ;!! stack overflow
(depth 10) ;=> 10
(defvar *level* 0)
(defun bind-for-ever () (let ((*level* (1+ *level*))) (bind-for-ever)))
(handler-case (bind-for-ever) (storage-condition () *level*)) ;=> 0

;;; An exit to a block that has been left
(funcall (block gone (lambda () (return-from gone 1)))) ;!! has been left

;;; An undefined operator is blamed before arguments that were never meant as forms
(no-such-macro (a b) c) ;!! no-such-macro is undefined
(no-such-macro ((a 1)) 2) ;!! no-such-macro is undefined

;;; As in CLISP, a clause of COND is a fault only when it is reached
(defun sign-name (n) (cond ((plusp n) 'positive) () (t 'other)))
(sign-name 1) ;=> POSITIVE
(sign-name 0) ;!! each clause of cond is a list

;;; Other Lisps' extensions
(declaim (sb-ext:muffle-conditions style-warning))
(defun save (&optional really) (and really (ext:saveinitmem "image")))
(save) ;=> NIL
(save t) ;!! SAVEINITMEM is undefined
(list (gc) (sb-ext:gc :full t) (rest sb-ext:*posix-argv*)) ;=> (NIL NIL NIL)

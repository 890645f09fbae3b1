;;;; Seeded small functions that call each other, of the kind that machine code does in line
;;;; (src/native/guests.c). Some have effects, and their arguments often do not suit them. The output
;;;; must be the same with machine code as without. Load it after programs.lisp.

(defstruct twig leaf)

(defparameter *guest-arguments*
  '(nil 'x 0 1 -3 most-positive-fixnum (expt 2 63) 1.5 2d0 1/2 #\a (list 1 2) (list (list 'x) 2d0)
    (cons 1 2) (vector 1 'x) (make-array 4 :fill-pointer 0) (make-twig :leaf 1)))

(defparameter *guest-operators*
  '((car 1) (cdr 1) (second 1) (consp 1) (null 1) (listp 1) (endp 1) (numberp 1) (1+ 1) (abs 1)
    (length 1) (twig-leaf 1) (oddp 1) (values 1) (cons 2) (eq-symbols 2) (eql 2) (< 2) (= 2) (+ 2)
    (* 2) (max 2) (floor 2) (logand 2) (nth 2) (aref 2) (member 2) (and 2) (or 2) (if 3)
    (vector-push 2) (rplaca 2))
  "Each is an operator and its number of arguments.")

(defparameter *tally* 0)
(defparameter *tally-cons* (list 0))
(defparameter *tally-twig* (make-twig :leaf 0))
(defparameter *tally-array* (make-array '(1 1) :initial-element 0))
(defparameter *tally-vector* (vector 0))
(defparameter *tally-stack* (make-array 100000 :fill-pointer 0))

(defparameter *effects*
  '((incf *tally*) (incf (car *tally-cons*)) (rplaca *tally-cons* (1+ (car *tally-cons*)))
    (incf (twig-leaf *tally-twig*)) (incf (aref *tally-array* 0 0)) (incf (svref *tally-vector* 0))
    (vector-push 1 *tally-stack*) (vector-push-extend 1 *tally-stack*))
  "Each adds one to the tally, so that it shows if it is done twice.")

(defun tally ()
  (+ *tally* (car *tally-cons*) (twig-leaf *tally-twig*) (aref *tally-array* 0 0)
     (svref *tally-vector* 0) (length *tally-stack*)))

(defun eq-symbols (a b) (and (symbolp a) (eq a b)))

(defun guest-form (depth earlier)
  "Returns a form in A and B, which may call the functions EARLIER."
  (if (or (zerop depth) (zerop (below 5)))
      (pick '(a a a b b b 1 2d0 'x nil))
      (destructuring-bind (operator count)
          (if (and earlier (zerop (below 4))) (list (pick earlier) 2) (pick *guest-operators*))
        (cons operator (loop repeat count collect (guest-form (1- depth) earlier))))))

(defun host-form (name)
  "Returns a use of the function NAME, beside a number that is unboxed or a variable that is live."
  (pick `((,name a b)
          (list (,name a b) a b)
          (if (,name a b) (,name b a) b)
          (let ((half (* 0.5d0 (length *guest-operators*))))
            (list (multiple-value-list (,name b a)) (+ half 1))))))

(defun show-guest-outcome (function)
  "Prints what FUNCTION gives for two arguments, the tally, and what becomes of them."
  (let ((arguments (list (eval (pick *guest-arguments*)) (eval (pick *guest-arguments*)))))
    (print (handler-case (multiple-value-list (apply function arguments))
             (error (condition) (princ-to-string condition))))
    (prin1 (cons (tally) arguments))))

(defun run-guests (seed count)
  (let ((*state* seed) (*print-circle* t) (names '()))
    (handler-bind ((warning #'muffle-warning))
      (dotimes (index count)
        (let ((name (intern (format nil "GUEST-~d" index))))
          (eval `(defun ,name (a b)
                   ,(and (zerop (below 8)) (pick *effects*))
                   ,(guest-form 2 names)))
          (setq names (cons name (subseq names 0 (min 3 (length names)))))
          (let ((host (eval `(lambda (a b) ,(host-form name)))))
            (loop repeat 12 do (show-guest-outcome host))))))))
